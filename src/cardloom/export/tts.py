"""Decks for Tabletop Simulator: sprite sheets of faces, and a saved object that indexes them."""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import count
from typing import Any, NamedTuple
from urllib.parse import quote

from cardloom.export.drawn import DrawnCard
from cardloom.export.job import Job
from cardloom.export.names import slug
from cardloom.export.options import MM_PER_INCH
from cardloom.export.raster.rendering import render
from cardloom.export.raster.scenes import Scene
from cardloom.typeset.drawing import Drawing
from cardloom.typeset.geometry import Box

_COLUMNS, _ROWS = range(2, 11), range(2, 8)
_MAX_SLOTS = _COLUMNS[-1] * _ROWS[-1]
_MAX_SIDE = 4096
_POKER_HEIGHT = 88.9
"""The height in mm that a card of scale 1 stands for."""
_MM_PER_UNIT = 28.0

_Faces = tuple[Drawing, Drawing]
_Object = dict[str, Any]


class _SpriteSheet(NamedTuple):
    deck: int
    slots: Sequence[_Faces]
    grid: tuple[int, int]
    front: Scene
    back: Scene
    unique_backs: bool


def write_tts(job: Job) -> Iterator[tuple[str, bytes]]:
    decks = [deck for deck in job.decks if deck]
    sheets = [s for index, deck in enumerate(decks) for s in _sheets(index, deck, job.options.dpi)]
    stems: dict[Scene, tuple[str, str]] = {}
    for number, sheet in enumerate(sheets, 1):
        stem = f"{slug(decks[sheet.deck][0].card.deck, 'deck')}-{number}"
        stems.setdefault(sheet.front, (stem, "front"))
        stems.setdefault(sheet.back, (stem, "back"))

    addresses = {}
    files = render(list(stems), jpeg=job.options.jpeg)
    for (scene, (stem, side)), file in zip(stems.items(), files, strict=True):
        # The game keeps a download for good, so a changed sheet needs a new name.
        digest = hashlib.sha256(file).hexdigest()[:10]
        name = f"{stem}-{digest}-{side}.{'jpg' if job.options.jpeg else 'png'}"
        addresses[scene] = _address(job, name)
        yield name, file
        job.progress("Writing", len(addresses), len(stems))

    saved = {"SaveName": job.title, "ObjectStates": _objects(decks, sheets, addresses)}
    name = f"{slug(job.title, 'deck')}-cards.json"
    yield name, json.dumps(saved, indent=2).encode()
    job.notes.extend(_notes(job, name, sheets))


def _sheets(index: int, deck: Sequence[DrawnCard], dpi: int) -> Iterator[_SpriteSheet]:
    """Copies share a slot, and all of a deck's slots are one size."""
    slots = list(dict.fromkeys((drawn.front, drawn.back) for drawn in deck))
    card = deck[0].front.extent

    def density(grid: tuple[int, int]) -> float:
        across, down = (_MAX_SIDE // places for places in grid)
        return min(dpi / MM_PER_INCH, across / card.width, down / card.height)

    def grids(cards: int) -> list[tuple[int, int]]:
        """Those with room for so many cards, the smallest first."""
        large_enough = [(x, y) for y in _ROWS for x in _COLUMNS if x * y >= min(cards, _MAX_SLOTS)]
        return sorted(large_enough, key=math.prod)

    pixels_per_mm = max(map(density, grids(len(slots))))
    width, height = (max(1, round(side * pixels_per_mm)) for side in (card.width, card.height))

    def scene(faces: Sequence[Drawing], columns: int, rows: int) -> Scene:
        boxes = (Box(x * width, y * height, width, height) for y in count() for x in range(columns))
        placed = tuple(zip(faces, boxes, strict=False))
        return Scene((columns * width, rows * height), round(pixels_per_mm * MM_PER_INCH), placed)

    for start in range(0, len(slots), _MAX_SLOTS):
        batch = slots[start : start + _MAX_SLOTS]
        grid = next(each for each in grids(len(batch)) if density(each) >= pixels_per_mm)
        fronts, backs = zip(*batch, strict=True)
        unique = len(set(backs)) > 1
        back = scene(backs, *grid) if unique else scene(backs[:1], 1, 1)
        yield _SpriteSheet(index, batch, grid, scene(fronts, *grid), back, unique)


def _address(job: Job, name: str) -> str:
    if job.options.base_url:
        return job.options.base_url + quote(name)
    # As the game itself saves a local file: the system's own path, with nothing escaped.
    return "file:///" + str((job.out / name).resolve()).removeprefix("/")


def _objects(
    decks: Sequence[Sequence[DrawnCard]],
    sheets: Sequence[_SpriteSheet],
    addresses: Mapping[Scene, str],
) -> list[_Object]:
    """The decks, face down in a row."""
    places: dict[tuple[int, _Faces], _Object] = {}
    for number, sheet in enumerate(sheets, 1):
        custom_deck = {
            "FaceURL": addresses[sheet.front],
            "BackURL": addresses[sheet.back],
            "NumWidth": sheet.grid[0],
            "NumHeight": sheet.grid[1],
            # Otherwise the game would take the last slot for a card in another player's hand.
            "BackIsHidden": True,
            "UniqueBack": sheet.unique_backs,
        }
        for slot, faces in enumerate(sheet.slots):
            place = {"CardID": 100 * number + slot, "CustomDeck": {str(number): custom_deck}}
            places[sheet.deck, faces] = place

    objects = []
    serials = count(1)
    left = 0.0

    def saved_object(kind: str, name: str, face: Drawing) -> _Object:
        transform = _transform(left + face.width / 2, face.height)
        guid = f"{next(serials):06x}"
        return {"Name": kind, "GUID": guid, "Nickname": name, "Transform": transform}

    for index, deck in enumerate(decks):
        cards = [
            saved_object("Card", card.name, front) | places[index, (front, back)]
            for card, front, back in deck
        ]
        contents = {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": dict(item for card in cards for item in card["CustomDeck"].items()),
            "ContainedObjects": cards,
        }
        first = deck[0]
        pile = saved_object("DeckCustom", first.card.deck, first.front) | contents
        objects.append(pile if len(cards) > 1 else cards[0])
        left += first.front.width + _MM_PER_UNIT
    return objects


def _transform(x_mm: float, height_mm: float) -> dict[str, float]:
    scale = round(height_mm / _POKER_HEIGHT, 3)
    return {
        "posX": round(x_mm / _MM_PER_UNIT, 3),
        "posY": 1.0,
        "posZ": 0.0,
        "rotX": 0.0,
        "rotY": 180.0,
        "rotZ": 180.0,
        "scaleX": scale,
        "scaleY": 1.0,
        "scaleZ": scale,
    }


def _notes(job: Job, saved_object: str, sheets: Sequence[_SpriteSheet]) -> Iterator[str]:
    yield f"copy `{saved_object}` into Tabletop Simulator's `Saves/Saved Objects` folder"
    if job.options.base_url:
        yield f"upload the pictures to {job.options.base_url} under their own names"
    else:
        yield "only this computer sees the pictures; to play online, host them and give --base-url"
    if (least := min(sheet.front.dpi for sheet in sheets)) < job.options.dpi:
        yield f"cards were reduced to {least:g} dpi to fit sheets of {_MAX_SIDE} pixels"
