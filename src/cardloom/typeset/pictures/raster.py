"""Reads and writes raster files, decoding only those that need it."""

from __future__ import annotations

from cardloom.deck.colors import WHITE
from cardloom.typeset.pictures.art import JpegArt, PictureError, RasterArt
from cardloom.typeset.pictures.png import PNG_SIGNATURE, CheckCache, PngArt, read_png


def is_markup(data: bytes) -> bool:
    """Whether the file opens with `<`, after any byte order mark and spaces."""
    return data[:1024].lstrip(b"\xef\xbb\xbf\xff\xfe\0 \t\r\n").startswith(b"<")


def read_raster(data: bytes, checked: CheckCache | None = None) -> RasterArt:
    """Ordinary JPEG and PNG files load without being decoded."""
    if data.startswith(PNG_SIGNATURE):
        return read_png(data, checked)
    if data.startswith(b"\xff\xd8\xff"):
        from cardloom.typeset.pictures.jpeg import read_jpeg

        if jpeg := read_jpeg(data):
            return jpeg
    from cardloom.typeset.pictures.pixels import read_by_decoding

    return read_by_decoding(data)


def srgb_file(
    art: RasterArt, within: tuple[int, int], tint: str = WHITE, *, rgb: bool = False
) -> tuple[str, bytes]:
    """The MIME type and bytes of a file that looks the same in any renderer.

    With `rgb`, it is never grey.
    """
    fits = art.pixels[0] <= within[0] and art.pixels[1] <= within[1]
    plain = fits and tint == WHITE and art.orientation == 1 and not art.profile
    if plain and isinstance(art, JpegArt | PngArt) and art.channels in ((3,) if rgb else (1, 3)):
        return "image/jpeg" if isinstance(art, JpegArt) else "image/png", art.decodable()
    from cardloom.typeset.pictures.pixels import encode, render

    if not isinstance(art, JpegArt):
        return "image/png", encode(render(art, within, tint), "PNG", compress_level=3)
    try:
        return "image/jpeg", encode(render(art, within, tint), "JPEG", quality=92, subsampling=0)
    except PictureError:
        # Damage inside a JPEG's compressed data shows only now. Renderers draw what they can.
        return "image/jpeg", art.decodable()
