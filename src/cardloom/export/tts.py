"""Decks for Tabletop Simulator: sprite sheets of faces, and a saved object that indexes them."""

from __future__ import annotations

import hashlib
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, count
from typing import Any, NamedTuple
from urllib.parse import quote

from cardloom.deck.cards import printed_name
from cardloom.export.drawn import DrawnCard
from cardloom.export.job import Job
from cardloom.export.names import slug
from cardloom.export.options import MM_PER_INCH
from cardloom.export.raster.rendering import render
from cardloom.export.raster.scenes import Scene
from cardloom.export.tts_pieces import (
    MAX_SIDE,
    MM_PER_UNIT,
    ROUND_CARD,
    ObjectKind,
    custom_image,
    object_kind,
    piece_scale,
    piece_scenes,
)
from cardloom.typeset.drawing import Drawing, is_blank

_COLUMNS, _ROWS = range(2, 11), range(2, 8)
_MAX_SLOTS = _COLUMNS[-1] * _ROWS[-1]
_POKER_HEIGHT = 88.9
"""The height in mm that a card of scale 1 stands for."""
_BAG_WIDTH = 70.0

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
    dpi, kinds = job.options.dpi, [object_kind(deck) for deck in decks]
    sheets = [
        s for n, deck in enumerate(decks) if kinds[n] == "Card" for s in _sheets(n, deck, dpi)
    ]
    stems: dict[Scene, tuple[str, str]] = {}
    for number, sheet in enumerate(sheets, 1):
        stem = f"{job.deck_stem(decks[sheet.deck][0].card)}-{number}"
        stems.setdefault(sheet.front, (stem, "front"))
        stems.setdefault(sheet.back, (stem, "back"))
    pieces: dict[_Faces, tuple[Scene, ...]] = {}
    tokens: set[Scene] = set()
    for deck, kind in zip(decks, kinds, strict=True):
        for drawn in deck if kind != "Card" else ():
            if (faces := (drawn.front, drawn.back)) not in pieces:
                pieces[faces] = scenes = piece_scenes(drawn, kind, dpi)
                stem = f"{job.deck_stem(drawn.card)}-{drawn.card.deck_card}"
                stems.update(zip(scenes, ((stem, "front"), (stem, "back")), strict=False))
                tokens.update(scenes if kind == "Custom_Token" else ())

    job.progress("Writing", 0, len(stems))
    addresses: dict[Scene, str] = {}
    names: dict[str, str] = {}
    # A token is cut from its picture's transparency, which JPEG has not.
    as_jpeg = [scene for scene in stems if job.options.jpeg and scene not in tokens]
    as_png = [scene for scene in stems if not job.options.jpeg or scene in tokens]
    files = chain(render(as_jpeg, jpeg=True, cache=job.cache), render(as_png, cache=job.cache))
    for scene, file in zip([*as_jpeg, *as_png], files, strict=True):
        stem, side = stems[scene]
        # The game keeps a download for good, so a changed sheet needs a new name.
        digest = hashlib.sha256(file).hexdigest()[:10]
        name = f"{stem}-{digest}-{side}.{'jpg' if len(addresses) < len(as_jpeg) else 'png'}"
        # Pieces often share a back.
        if scene.see_through and digest in names:
            name = names[digest]
        else:
            names[digest] = name
            yield name, file
        addresses[scene] = _address(job, name)
        job.progress("Writing", len(addresses), len(stems))

    saved = {"SaveName": job.title, "ObjectStates": _objects(decks, sheets, pieces, addresses)}
    name = f"{slug(job.title, 'deck')}{job.variant}-cards.json"
    yield name, json.dumps(saved, indent=2).encode()
    job.notes.extend(_notes(job, name, sheets, pieces))
    job.notes.extend(_piece_notes(decks))


def _sheets(index: int, deck: Sequence[DrawnCard], dpi: int) -> Iterator[_SpriteSheet]:
    """Copies share a slot, and all of a deck's slots are one size."""
    slots = list(dict.fromkeys((drawn.front, drawn.back) for drawn in deck))
    card = deck[0].front.extent

    def density(grid: tuple[int, int]) -> float:
        across, down = (MAX_SIDE // places for places in grid)
        return min(dpi / MM_PER_INCH, across / card.width, down / card.height)

    def grids(cards: int) -> list[tuple[int, int]]:
        """Those with room for so many cards, the smallest first."""
        large_enough = [(x, y) for y in _ROWS for x in _COLUMNS if x * y >= min(cards, _MAX_SLOTS)]
        return sorted(large_enough, key=math.prod)

    pixels_per_mm = max(map(density, grids(len(slots))))
    width, height = (max(1, round(side * pixels_per_mm)) for side in (card.width, card.height))
    cell, sheet_dpi = (width, height), round(pixels_per_mm * MM_PER_INCH)
    for start in range(0, len(slots), _MAX_SLOTS):
        batch = slots[start : start + _MAX_SLOTS]
        grid = next(each for each in grids(len(batch)) if density(each) >= pixels_per_mm)
        fronts, backs = zip(*batch, strict=True)
        unique = len(set(backs)) > 1
        front = Scene.sheet(fronts, cell, grid, sheet_dpi)
        if unique:
            back = Scene.sheet(backs, cell, grid, sheet_dpi)
        else:
            back = Scene.of(backs[0], cell, sheet_dpi)
        yield _SpriteSheet(index, batch, grid, front, back, unique)


def _address(job: Job, name: str) -> str:
    if job.options.base_url:
        return job.options.base_url + quote(name)
    # As the game itself saves a local file: the system's own path, with nothing escaped.
    return "file:///" + str((job.out / name).resolve()).removeprefix("/")


def _objects(
    decks: Sequence[Sequence[DrawnCard]],
    sheets: Sequence[_SpriteSheet],
    pieces: Mapping[_Faces, Sequence[Scene]],
    addresses: Mapping[Scene, str],
) -> list[_Object]:
    """The decks in a row: cards face down, and several tiles or tokens in a bag."""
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
        if (cut := decks[sheet.deck][0].card.cut) and cut.kind == "circle":
            custom_deck["Type"] = ROUND_CARD
        for slot, faces in enumerate(sheet.slots):
            place = {"CardID": 100 * number + slot, "CustomDeck": {str(number): custom_deck}}
            places[sheet.deck, faces] = place

    objects = []
    serials = count(1)
    left = 0.0

    def saved_object(kind: str, name: str, face: Drawing, scale: float = 0.0) -> _Object:
        transform = _transform(left + face.width / 2, scale or face.height / _POKER_HEIGHT)
        if scale:
            transform["rotZ"] = 0.0
        guid = f"{next(serials):06x}"
        return {"Name": kind, "GUID": guid, "Nickname": name, "Transform": transform}

    def piece(drawn: DrawnCard, kind: ObjectKind) -> _Object:
        pictures = [addresses[scene] for scene in pieces[drawn.front, drawn.back]]
        saved = saved_object(kind, printed_name(drawn.card), drawn.front, piece_scale(drawn, kind))
        return saved | custom_image(drawn, kind, pictures)

    for index, deck in enumerate(decks):
        first, kind = deck[0], object_kind(deck)
        if kind != "Card":
            is_bag = len(deck) > 1 and kind != "Custom_Board"
            for drawn in deck[:1] if is_bag else deck:
                if is_bag:
                    bag = saved_object("Bag", first.card.deck, first.front, 1.0)
                    objects.append(bag | {"ContainedObjects": [piece(d, kind) for d in deck]})
                else:
                    objects.append(piece(drawn, kind))
                left += max(first.front.width, _BAG_WIDTH) + MM_PER_UNIT
            continue
        cards = [
            saved_object("Card", printed_name(card), front) | places[index, (front, back)]
            for card, front, back in deck
        ]
        contents = {
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": dict(item for card in cards for item in card["CustomDeck"].items()),
            "ContainedObjects": cards,
        }
        pile = saved_object("DeckCustom", first.card.deck, first.front) | contents
        objects.append(pile if len(cards) > 1 else cards[0])
        left += first.front.width + MM_PER_UNIT
    return objects


def _transform(x_mm: float, scale: float) -> dict[str, float]:
    scale = round(scale, 3)
    return {
        "posX": round(x_mm / MM_PER_UNIT, 3),
        "posY": 1.0,
        "posZ": 0.0,
        "rotX": 0.0,
        "rotY": 180.0,
        "rotZ": 180.0,
        "scaleX": scale,
        "scaleY": 1.0,
        "scaleZ": scale,
    }


def _notes(
    job: Job,
    saved_object: str,
    sheets: Sequence[_SpriteSheet],
    pieces: Mapping[_Faces, Sequence[Scene]],
) -> Iterator[str]:
    yield f"copy `{saved_object}` into Tabletop Simulator's `Saves/Saved Objects` folder"
    if job.options.base_url:
        yield f"upload the pictures to {job.options.base_url} under their own names"
    else:
        yield "only this computer sees the pictures; to play online, host them and give --base-url"
    dpi = job.options.dpi
    if (least := min((sheet.front.dpi for sheet in sheets), default=math.inf)) < dpi:
        yield f"cards were reduced to {least:g} dpi to fit sheets of {MAX_SIDE} pixels"
    if (least := min((front.dpi for front, *_ in pieces.values()), default=math.inf)) < dpi:
        yield f"large pieces were reduced to {least:g} dpi to fit {MAX_SIDE} pixels"


def _piece_notes(decks: Sequence[Sequence[DrawnCard]]) -> Iterator[str]:
    for deck in decks:
        noun = {"Custom_Token": "token", "Custom_Board": "board"}.get(object_kind(deck))
        if noun and not all(is_blank(drawn.back.items) for drawn in deck):
            name = deck[0].card.deck
            yield f"the game gives a {noun} one picture, so the backs of `{name}` are left out"
