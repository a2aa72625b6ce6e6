"""Card images and the memory that edits leave behind."""

import asyncio
import gc
import gzip
import weakref
from pathlib import PurePosixPath

from cardloom.images import cache
from cardloom.images.cache import ImageCache
from tests.free.projects import SPELLS, project, save_rows


def test_saving_again_and_again_keeps_no_earlier_deck_in_memory(venue, tmp_path, request):
    folder = project(tmp_path / "deck")
    host = venue.serve(folder)
    gc.disable()  # As good as so in a server, which seldom collects old objects.
    request.addfinalizer(gc.enable)
    versions = []
    for cost in range(8):
        save_rows(folder, [*SPELLS, f"Extra,Spell,{cost}"])
        host.wait_for_log("edited")
        assert "<svg" in host.face("hand0", 0)
        versions.append([weakref.ref(card) for card in venue.room.hosted.entry.project.cards])
    assert [any(card() for card in cards) for cards in versions[:6]] == [False] * 6


def test_the_least_recently_used_image_is_evicted(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 25)
    images = ImageCache()
    first, second = images.put("a" * 10), images.put("b" * 10)
    assert images.put("a" * 10) == first
    third = images.put("c" * 10)
    assert [images.get(each) for each in (first, second, third)] == [b"a" * 10, None, b"c" * 10]


def test_a_secret_image_is_drawn_once_and_again_after_eviction(monkeypatch):
    monkeypatch.setattr(cache, "MAX_BYTES", 1)
    images, drawn = ImageCache(), []

    def draw():
        drawn.append(1)
        return "<svg/>"

    async def fetch(address):
        data = await images.gzipped(PurePosixPath(address).stem)
        return data and gzip.decompress(data)

    async def visit():
        one, twin = images.put_secret(draw), images.put_secret(draw)
        assert one != twin
        assert await asyncio.gather(fetch(one), fetch(one)) == [b"<svg/>"] * 2
        assert (await fetch(one), len(drawn)) == (b"<svg/>", 1)
        assert (await fetch(twin), await fetch(one), len(drawn)) == (b"<svg/>", b"<svg/>", 3)
        images.remove(one)
        assert await fetch(one) is None

    asyncio.run(visit())
