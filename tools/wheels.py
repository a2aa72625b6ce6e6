"""Check that the lock and the build requirements have wheels wherever the README says they do.

python -m tools.wheels
"""

import os
import subprocess
import sys
import tomllib
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
PYTHONS = ("3.11", "3.12", "3.13", "3.14")


class Target(NamedTuple):
    platform: str
    """As uv's --python-platform names it."""
    python: str
    macos: str = ""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.platform, self.macos, "with Python", self.python)))


# Windows on Arm runs the x64 Python.
TARGETS = (
    *(Target("x86_64-pc-windows-msvc", python) for python in PYTHONS),
    *(Target("x86_64-manylinux_2_28", python) for python in PYTHONS),
    *(Target("aarch64-manylinux_2_28", python) for python in PYTHONS),
    *(Target("x86_64-apple-darwin", python, "13.0") for python in PYTHONS),
    *(Target("aarch64-apple-darwin", python, "13.0") for python in PYTHONS[:2]),
    *(Target("aarch64-apple-darwin", python, "14.0") for python in PYTHONS[2:]),
)


def why_unresolved(project: Path, target: Target) -> str:
    """uv's reason why the project cannot be set up from wheels alone; empty if it can."""
    pyproject = tomllib.loads((project / "pyproject.toml").read_text(encoding="utf-8"))
    command = [
        *(sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--only-binary", ":all:"),
        *("--python-platform", target.platform, "--python-version", target.python),
        *("pyproject.toml", "requirements.lock", "-"),
    ]
    result = subprocess.run(
        command,
        input="\n".join(pyproject["build-system"]["requires"]),
        cwd=project,
        env=os.environ | ({"MACOSX_DEPLOYMENT_TARGET": target.macos} if target.macos else {}),
        capture_output=True,
        encoding="utf-8",
        check=False,
    )
    return (result.stderr or "uv failed") if result.returncode else ""


def main(project: Path = ROOT, targets: Sequence[Target] = TARGETS) -> int:
    with ThreadPoolExecutor(4) as pool:
        reasons = list(pool.map(lambda target: why_unresolved(project, target), targets))
    for target, reason in zip(targets, reasons, strict=True):
        print(f"{target}: {reason or 'ok'}")
    return 1 if any(reasons) else 0


if __name__ == "__main__":
    sys.exit(main())
