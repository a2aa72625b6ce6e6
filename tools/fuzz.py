"""Damage real samples at random and give them to cardloom's readers.

    python -m tools.fuzz goblin --seconds 60 --seed 1

A reader may accept or refuse. An input that makes it raise anything else, or take over five
seconds, is kept in the folder that is printed. After a crash or a hang, it is `last` there.
"""

import argparse
import io
import json
import random
import re
import tempfile
import time
import traceback
import zipfile
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import cardloom
from cardloom.deck.problems import ProblemError
from cardloom.deck.rows import Schema, SheetColumn
from cardloom.export.options import ExportError
from cardloom.games.klondike import Klondike
from cardloom.project.files.writing import write_new_files
from cardloom.project.importing.importer import import_file
from cardloom.sheets import read_sheet
from cardloom.table import SaveError, Table

ROOT = Path(__file__).parents[1]
TEMPLATES, TESTS = ROOT / "src/cardloom/templates", ROOT / "tests"
SLOW = 5.0
MAX_GROWN = 200_000
"""A longer text is not made longer, since repeats compound."""
PLAIN = "Sheet: Cards\nTemplate: Face\n{}\nCard: Deck\n  sheet: Cards\n  size: poker\n"
PLAIN += "  x_units: 20\n  y_units: auto\n  Front: Face\n"
PICTURE = '  Image:\n    x: 1\n    y: 1\n    width: 9\n    height: 9\n    src: "asset:art"'
NUMBERS = f"0 -1 0.5 1e9 1e999 nan 65536 999999 4294967296 {'9' * 30} {'9' * 5000}".split()
NUMBERS += ["0." + "0" * 12 + "1", "0." + "0" * 320 + "1", "٣", "²"]
MARKS = [*"\0\t\r\n\x0b\x1b\x85\u2028\ufeff\u202eİß😀\u0301אก\"'\\/[]{}()<>^#&%;,:=.-|", "../"]
VALUES = [None, True, 0, -1, 1.5, 10**30, float("nan"), "", "x", "\ud800", "\0", [], {}, [[]], [1]]
_TOKEN = re.compile(r"\d+|\w+|\s+|.", re.DOTALL)


def damage_text(rng: random.Random, data: bytes) -> bytes:
    text = data.decode(errors="replace")
    by_line = rng.random() < 0.25
    parts = (text.splitlines(keepends=True) if by_line else _TOKEN.findall(text)) or [""]
    at = rng.randrange(len(parts))
    numbers = [n for n, part in enumerate(parts) if part.isdigit()]
    match rng.randrange(7):
        case 0:
            del parts[at : at + rng.choice((1, 1, 2, 5))]
        case 1:
            parts[at] = rng.choice(parts)
        case 2:
            parts.insert(at, rng.choice(parts))
        case 3:
            parts[at] *= rng.choice((2, 3, 200)) if len(text) < MAX_GROWN else 1
        case 4 | 5 if numbers:
            parts[rng.choice(numbers)] = rng.choice(NUMBERS)
        case _:
            parts.insert(at, rng.choice(MARKS))
    return "".join(parts).encode()


def damage_bytes(rng: random.Random, data: bytes) -> bytes:
    at = rng.randrange(min(len(data), rng.choice((300, len(data)))) + 1)
    new = rng.choice((rng.randbytes(1), rng.randbytes(2), b"\xff" * 4, b"\x7f\xff", b"\0\0"))
    return data[:at] if rng.random() < 0.03 else data[:at] + new + data[at + len(new) :]


def damage_json(rng: random.Random, data: bytes) -> bytes:
    def places(value):
        if isinstance(value, dict | list):
            for key in list(value) if isinstance(value, dict) else range(len(value)):
                yield value, key
                yield from places(value[key])

    document = json.loads(data)
    everywhere = list(places(document))
    (holder, key), (other, other_key) = rng.choice(everywhere), rng.choice(everywhere)
    match rng.randrange(5):
        case 0:
            del holder[key]
        case 1:
            holder[key] = json.loads(json.dumps(other[other_key]))
        case 2 if isinstance(holder[key], str):
            holder[key] = damage_text(rng, holder[key].encode(errors="replace")).decode()
        case 3 if isinstance(holder, dict):
            holder[key + rng.choice([*MARKS, "\ud800"])] = holder[key]
        case _:
            holder[key] = rng.choice(VALUES)
    return json.dumps(document).encode()


def damage_workbook(rng: random.Random, data: bytes) -> bytes:
    out = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(out, "w") as new:
        read = [n for n in old.namelist() if re.search("sheet|content|workbook|styles|Strings", n)]
        chosen = rng.choice(read)
        for name in old.namelist():
            new.writestr(
                name, damage_text(rng, old.read(name)) if name == chosen else old.read(name)
            )
    return out.getvalue()


def build(path: Path) -> None:
    project = cardloom.load(path, offline=True)
    "".join(map(str, project.problems))
    with suppress(ProblemError, ExportError):
        project.build(path.parent / "out.pdf", cards=range(1, min(len(project.cards), 3) + 1))


def as_file(name: str, beside: dict[str, bytes], data: bytes, folder: Path) -> None:
    write_new_files(folder / "deck", {**beside, name: data})
    build(folder / "deck")


def as_import(name: str, data: bytes, folder: Path) -> None:
    write_new_files(folder, {name: data})
    if name.endswith(".json"):
        build(folder / name)
    with suppress(ProblemError):
        write_new_files(folder / "deck", import_file(folder / name).files)
        build(folder / "deck")


def as_sheet(data: bytes, _: Path) -> None:
    columns = SheetColumn("name", "text"), SheetColumn("cost", "number")
    with suppress(ProblemError):
        read_sheet(data, "Cards", Schema("Cards", columns))


def as_saved_game(data: bytes, _: Path) -> None:
    try:
        table = Table.load(data, Klondike)
    except SaveError:
        return
    table.view(0)
    for move in table.legal(0)[:1]:
        table.apply(0, move)
    Table.load(table.save(), Klondike)


class Target(NamedTuple):
    samples: list[bytes]
    damage: Callable[[random.Random, bytes], bytes]
    read: Callable[[bytes, Path], None]


def files(folder: Path, *patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(folder.glob(pattern))]


def targets() -> dict[str, Target]:
    starter = {path.name: path.read_bytes() for path in (TEMPLATES / "starter").glob("*.*")}
    bundles = files(TESTS, "conformance/cases/*.cardgoblin.json")
    scripts = [json.loads(bundle)["code"].encode() for bundle in bundles]
    art = {"deck.goblin": PLAIN.format(PICTURE).encode()}
    return {
        "goblin": Target(
            [starter["deck.goblin"]] * len(scripts) + scripts,
            damage_text,
            partial(as_file, "deck.goblin", starter),
        ),
        "cells": Target(
            [starter["Cards.csv"]], damage_text, partial(as_file, "Cards.csv", starter)
        ),
        "toml": Target(
            files(TEMPLATES, "*/cardloom.toml") + files(TESTS, "project/samples/*/cardloom.toml"),
            damage_text,
            partial(as_file, "cardloom.toml", starter),
        ),
        "ddd": Target(
            files(TESTS, "dvorak/samples/*.ddd"), damage_text, partial(as_file, "deck.ddd", {})
        ),
        "import": Target(
            files(TESTS, "dvorak/samples/*.txt"), damage_text, partial(as_import, "cards.txt")
        ),
        "bundle": Target(
            files(TESTS, "project/samples/*.json") * len(bundles) + bundles,
            damage_json,
            partial(as_import, "deck.cardgoblin.json"),
        ),
        "workbook": Target(
            files(TESTS, "sheets/samples/*.xlsx", "*/*/*.ods"), damage_workbook, as_sheet
        ),
        "workbook-bytes": Target(files(TESTS, "sheets/samples/*"), damage_bytes, as_sheet),
        "svg": Target(
            files(TEMPLATES, "dvorak/assets/*.svg"),
            damage_text,
            partial(as_file, "assets/art.svg", art),
        ),
        "game": Target(files(TESTS, "table/samples/*.json"), damage_json, as_saved_game),
    }


def damaged(target: Target, rng: random.Random) -> bytes:
    data = rng.choice(target.samples)
    for _ in range(rng.choice((1, 1, 2, 4))):
        data = target.damage(rng, data)
    return data


def fuzz(target: Target, seconds: float, seed: int) -> int:
    """Return how many distinct faults were found."""
    rng, kept = random.Random(seed), Path(tempfile.mkdtemp(prefix="fuzz-"))
    print(kept, flush=True)
    faults: set[str] = set()
    runs, end = 0, time.monotonic() + seconds
    while time.monotonic() < end:
        data = damaged(target, rng)
        (kept / "last").write_bytes(data)
        runs, started = runs + 1, time.process_time()
        try:
            with tempfile.TemporaryDirectory() as folder:
                target.read(data, Path(folder))
            fault, detail = "slow" if time.process_time() - started > SLOW else "", ""
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"{type(error).__name__} at {place.filename}:{place.lineno}"
            detail = traceback.format_exc()
        if fault and fault not in faults:
            faults.add(fault)
            (kept / str(runs)).write_bytes(data)
            (kept / f"{runs}.txt").write_text(detail, "utf-8", "backslashreplace")
            print(f"{runs}: {fault}", flush=True)
    print(f"{runs} inputs, {len(faults)} faults")
    return len(faults)


if __name__ == "__main__":
    known = targets()
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("reader", choices=known)
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    raise SystemExit(bool(fuzz(known[given.reader], given.seconds, given.seed)))
