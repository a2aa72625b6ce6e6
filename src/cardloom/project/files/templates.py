"""The projects that `cardloom new` starts from."""

from __future__ import annotations

from pathlib import Path

TEMPLATES_FOLDER = Path(__file__).parents[2] / "templates"


def template_names() -> list[str]:
    return sorted(path.name for path in TEMPLATES_FOLDER.iterdir() if path.is_dir())


def template_files(name: str) -> dict[str, bytes]:
    root = TEMPLATES_FOLDER / name
    return {
        path.relative_to(root).as_posix(): path.read_bytes()
        for path in sorted(root.rglob("*"))
        if path.is_file() and "__pycache__" not in path.parts
    }
