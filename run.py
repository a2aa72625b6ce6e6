"""Try, test or lint cardloom from a clone, with nothing installed but Python.

python run.py example     build the example deck to example.pdf
python run.py test        run all tests; further arguments go to pytest
python run.py lint        check format, lint, types and import rules
python run.py lock        pin the dependencies afresh in requirements.lock

Each first sets up .venv, if that is missing or out of date.
"""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
LOCK = "requirements.lock"
BUILD_INPUTS = ("pyproject.toml", LOCK, "hatch_build.py", "web/package-lock.json")


def run(*command):
    status = subprocess.run([str(part) for part in command], cwd=ROOT, check=False).returncode
    if status:
        sys.exit(status)


def python(*arguments):
    run(PROGRAMS / "python", *arguments)


def set_up():
    inputs = b"".join((ROOT / name).read_bytes() for name in BUILD_INPUTS)
    wanted = hashlib.sha256(inputs).hexdigest()
    stamp = VENV / "cardloom-stamp"
    bundled = ROOT / "src" / "cardloom" / "_bundled"
    if stamp.is_file() and stamp.read_text(encoding="ascii") == wanted and bundled.is_dir():
        return
    print("Setting up .venv; this takes a minute the first time.", file=sys.stderr)
    run(sys.executable, "-m", "venv", VENV)
    python("-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r", LOCK, "-e", ".")
    stamp.write_text(wanted, encoding="ascii")


def example():
    python("-m", "cardloom", "build", "src/cardloom/templates/duel", "-o", "example.pdf")


def test(*arguments):
    python("-m", "pytest", "-n", "auto", *arguments)


def lint():
    python("-m", "ruff", "format", "--check")
    python("-m", "ruff", "check")
    python("-m", "mypy")
    run(PROGRAMS / "lint-imports")


def lock():
    python("-m", "pip", "install", "--quiet", "uv")
    python(
        *("-m", "uv", "pip", "compile", "pyproject.toml", "--group", "dev", "--all-extras"),
        *("--universal", "--python-version", "3.11", "--no-annotate", "--quiet", "-o", LOCK),
        *("--custom-compile-command", "python run.py lock"),
    )


def main():
    tasks = {task.__name__: task for task in (example, test, lint, lock)}
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("cardloom needs Python 3.11 or later.")
    name, *arguments = sys.argv[1:] or [""]
    if name not in tasks or (arguments and name != "test"):
        sys.exit(__doc__)
    set_up()
    tasks[name](*arguments)


if __name__ == "__main__":
    main()
