"""A worker: reads PDFs and their shots, and writes each file after its length."""

import pickle
import sys

from cardloom.export.raster.pixels import shoot

if __name__ == "__main__":
    while sys.stdin.buffer.peek(1):  # type: ignore[union-attr]
        for file in shoot(*pickle.load(sys.stdin.buffer)):
            sys.stdout.buffer.writelines([len(file).to_bytes(8), file])
            sys.stdout.buffer.flush()
