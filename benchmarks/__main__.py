"""Run every benchmark, or the named ones. The peers are installed in .peers on first use."""

import subprocess
import sys
from pathlib import Path

PEERS = Path(__file__).parents[1] / ".peers"

# Each has an environment of its own: protograf needs Python 3.13, and has AGPL parts.
PROTOGRAF = "protograf", "3.13", ("protograf==0.6.0",)
ENGINES = "engines", sys.executable, ("rlcard", "open_spiel", "setuptools")
BENCHMARKS = {
    "pdf": PROTOGRAF,
    "png": PROTOGRAF,
    "art": PROTOGRAF,
    "press": None,
    "lookups": None,
    "studio": None,
    "playouts": ENGINES,
    "durak": None,
    "learner": None,
    "rooms": None,
    "tabletop": None,
    "playtest": None,
    "sentences": None,
    "lab": None,
    "refusals": None,
    "instrument": None,
}


def peer_python(name, python, packages):
    program, done = PEERS / name / "bin" / "python", PEERS / name / "installed"
    if not done.exists():
        uv = [sys.executable, "-m", "uv", "--quiet"]
        subprocess.run([*uv, "venv", "--clear", "--python", python, PEERS / name], check=True)
        subprocess.run([*uv, "pip", "install", "--python", program, *packages], check=True)
        done.touch()
    return program


def main():
    names = sys.argv[1:] or list(BENCHMARKS)
    if not set(names) <= set(BENCHMARKS):
        sys.exit(f"{__doc__}\nThey are {', '.join(BENCHMARKS)}.")
    missed = False
    for name in names:
        print(f"\n{name}", flush=True)
        peer = [peer_python(*BENCHMARKS[name])] if BENCHMARKS[name] else []
        command = [sys.executable, "-m", f"benchmarks.{name}", *peer]
        missed |= subprocess.run(command, check=False).returncode != 0
    sys.exit(missed)


if __name__ == "__main__":
    main()
