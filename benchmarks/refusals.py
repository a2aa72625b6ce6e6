"""What it costs to refuse the worst inputs. Arguments choose those whose names start so."""

import sys
import tempfile
from pathlib import Path

from benchmarks.measure import CARDLOOM, measure, report
from benchmarks.worst_inputs import INPUTS, write_input
from cardloom.workers import Worker

MAX_SECONDS, MAX_MEBIBYTES = 5, 500e6 / 2**20


def is_quick(name):
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary)
        # A command's peak memory starts from that of the process that starts it.
        with Worker() as worker:
            worker.call(write_input, name, folder)
        project = next(folder.glob("*.json"), folder)
        costs = {
            command: measure([*CARDLOOM, command, project], cwd=folder, codes=(0, 1))
            for command in ("check", "build")
        }
    figures = [f"{to} {cost.cpu:.1f} s, {cost.mebibytes:.0f} MiB" for to, cost in costs.items()]
    met = all(c.cpu <= MAX_SECONDS and c.mebibytes <= MAX_MEBIBYTES for c in costs.values())
    return report(name, "; ".join(figures), f"{MAX_SECONDS} s, 500 MB", met)


def main():
    measure([*CARDLOOM, "check", "--help"])
    chosen = [name for name in INPUTS if name.startswith(tuple(sys.argv[1:]) or "")]
    sys.exit(not all([is_quick(name) for name in chosen]))  # noqa: C419


if __name__ == "__main__":
    main()
