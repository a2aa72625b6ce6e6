"""The check for wheels, run by the real uv on a folder of made-up packages."""

import zipfile

import pytest

from tests.support import write
from tools import wheels

PROJECT = """
build-system.requires = ["builder"]
project = { name = "example", version = "1", dependencies = ["library"] }
tool.uv.pip = { no-index = true, find-links = ["wheels"] }
"""


def make_wheel(folder, name, platform):
    folder.mkdir(exist_ok=True)
    with zipfile.ZipFile(folder / f"{name}-1-py3-none-{platform}.whl", "w") as wheel:
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n"
        wheel.writestr(f"{name}-1.dist-info/METADATA", metadata)


@pytest.mark.parametrize("name", ["library", "builder"])
def test_a_wheel_for_too_new_a_mac_fails_the_check(tmp_path, capsys, name):
    write(tmp_path, {"pyproject.toml": PROJECT, "requirements.lock": "library==1"})
    for each in ("library", "builder"):
        make_wheel(tmp_path / "wheels", each, "macosx_14_0_arm64" if each == name else "any")
    old, new = (wheels.Target("aarch64-apple-darwin", "3.12", mac) for mac in ("13.0", "14.0"))
    assert wheels.main(tmp_path, [old, new]) == 1
    said = capsys.readouterr().out
    assert f"{new}: ok" in said
    assert f"{old}: ok" not in said
    assert name in said
