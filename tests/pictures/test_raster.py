import struct
import subprocess
import sys

import pikepdf
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from cardloom.typeset.pictures import PictureError, load_art
from cardloom.typeset.pictures.pixels import render
from tests.pictures.making import (
    exif,
    interlaced_png,
    on_paper,
    pdf_of,
    png,
    quarters,
    rendered,
    samples,
    saved,
    stored_images,
    swapped_profile,
)

RGB, RGBA = quarters(), quarters(alphas=[255, 128, 0, 255])
GREY = RGB.convert("L")
DEEP_GREY = GREY.convert("I").point(lambda level: level * 257)
SWAPPED = Image.merge("RGB", RGB.split()[::-1])
TINY = ((1, 1),)


def deep_png(image, kind, **extra):
    data, length = bytes(b for b in image.tobytes() for _ in "hl"), image.width * 2
    length *= len(image.getbands())
    rows = [data[start : start + length] for start in range(0, len(data), length)]
    return png(image.size, 16, kind, rows, **extra)


def keyed(image, level):
    return Image.merge("LA", [image, image.point(lambda other: 255 * (other != level))])


FILES = {
    "jpeg": (saved(RGB, "JPEG", quality=95), RGB),
    "progressive jpeg": (saved(RGB, "JPEG", quality=95, progressive=True), RGB),
    "grey jpeg": (saved(GREY, "JPEG"), GREY),
    "jpeg with profile": (saved(SWAPPED, "JPEG", quality=95, icc_profile=swapped_profile()), RGB),
    "jpeg with broken profile": (saved(RGB, "JPEG", quality=95, icc_profile=b"junk" * 50), RGB),
    "jpeg with trailing data": (saved(RGB, "JPEG", quality=95) + b"\xff\xd8video", RGB),
    "png": (saved(RGB, "PNG"), RGB),
    "png with alpha": (saved(RGBA, "PNG"), RGBA),
    "png with profile": (saved(SWAPPED, "PNG", icc_profile=swapped_profile()), RGB),
    "grey png with alpha": (saved(RGBA.convert("LA"), "PNG"), RGBA.convert("LA")),
    "1-bit png": (saved(GREY.convert("1", dither=0), "PNG"), GREY.convert("1", dither=0)),
    "palette png": (saved(RGB.quantize(4), "PNG"), RGB),
    "palette png with alpha": (saved(RGBA.quantize(4), "PNG"), RGBA),
    "png with a clear colour": (
        saved(RGB, "PNG", transparency=(0, 0, 255)),
        quarters(alphas=[255, 255, 0, 255]),
    ),
    "16-bit png": (deep_png(RGB, 2), RGB),
    "16-bit png with alpha": (deep_png(RGBA, 6), RGBA),
    "16-bit grey png": (deep_png(GREY, 0), GREY),
    "16-bit grey png with a clear level": (
        deep_png(GREY, 0, tRNS=bytes([76, 76])),
        keyed(GREY, 76),
    ),
    "interlaced png": (interlaced_png(RGB), RGB),
    "webp": (saved(RGBA, "WEBP", lossless=True), RGBA),
    "webp with profile": (
        saved(SWAPPED, "WEBP", lossless=True, icc_profile=swapped_profile()),
        RGB,
    ),
    "gif": (saved(RGB, "GIF"), RGB),
    "bmp": (saved(RGB, "BMP"), RGB),
    "tiff": (saved(RGBA, "TIFF"), RGBA),
    "float tiff": (saved(GREY.convert("F").point(lambda level: level / 255), "TIFF"), GREY),
    "float tiff to 255": (saved(GREY.convert("F"), "TIFF"), GREY),
    "16-bit tiff": (saved(DEEP_GREY.convert("I;16"), "TIFF"), GREY),
    "big-endian 16-bit tiff": (saved(DEEP_GREY.convert("I;16B"), "TIFF"), GREY),
    "32-bit tiff": (saved(DEEP_GREY, "TIFF"), GREY),
}


@pytest.mark.parametrize("tint", ["#ffffff", "#ff8040"])
@pytest.mark.parametrize("sizes", [((60, 60),), TINY], ids=["whole", "reduced"])
@pytest.mark.parametrize("name", FILES)
def test_every_kind_prints_its_colours(name, sizes, tint):
    data, looks = FILES[name]
    printed = rendered(pdf_of(data, tint, sizes))
    assert samples(printed) == pytest.approx(samples(on_paper(looks, tint)), abs=6)


@pytest.mark.parametrize("sizes", [((60, 60),), TINY], ids=["whole", "reduced"])
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_exif_orientation(orientation, kind, sizes):
    data = saved(RGB, kind, exif=exif(orientation), quality=95 if kind != "TIFF" else None)
    tagged = RGB.copy()
    tagged.info["exif"] = exif(orientation).tobytes()
    upright, art = ImageOps.exif_transpose(tagged), load_art(data)
    assert (art.pixels, art.aspect) == (upright.size, upright.width / upright.height)
    assert samples(rendered(pdf_of(data, sizes_mm=sizes))) == pytest.approx(samples(upright), abs=6)


@pytest.mark.parametrize("sizes", [((60, 60),), TINY], ids=["whole", "reduced"])
def test_cmyk_jpeg_prints_as_inks(sizes):
    data = saved(Image.new("CMYK", (64, 64), (0, 255, 255, 0)), "JPEG")
    for tint, red in ("#ffffff", 245), ("#80ffff", 125):
        color = rendered(pdf_of(data, tint, sizes)).getpixel((100, 100))
        assert color == pytest.approx((red, 18, 18), abs=20)


@pytest.mark.parametrize(
    "data",
    [data for name, (data, _) in FILES.items() if "jpeg" in name]
    + [saved(RGB, "JPEG", exif=exif(6)), saved(RGB.convert("CMYK"), "JPEG")],
    ids=len,
)
def test_jpeg_bytes_pass_through_once(data):
    assert stored_images(pdf_of(data, sizes_mm=[(60, 60), (1, 1), (30, 30)])) == [(96, 64, data)]


@pytest.mark.parametrize("name", ["png", "palette png", "16-bit png", "1-bit png"])
def test_png_rows_pass_through(name):
    data = FILES[name][0]
    [(_, _, rows)] = stored_images(pdf_of(data))
    assert rows in data


def test_a_jpeg_with_broken_tables_is_refused():
    data = FILES["jpeg"][0]
    counts = data.index(b"\xff\xc4") + 5
    with pytest.raises(PictureError, match="damaged"):
        load_art(data[:counts] + b"\xff" * 16 + data[counts + 16 :])


def test_a_jpeg_reaches_a_browser_without_its_metadata():
    data = saved(RGB, "JPEG", exif=exif(1), comment="taken at home")
    assert load_art(data).decodable() == saved(RGB, "JPEG")


def test_only_pictures_above_600_dpi_are_reduced():
    data = saved(quarters((600, 300)), "JPEG", exif=exif(6))
    assert stored_images(pdf_of(data, sizes_mm=[(12.7, 25.4)])) == [(600, 300, data)]
    [(width, height, _)] = stored_images(pdf_of(data, sizes_mm=[(6.35, 5), (2, 12.7)]))
    assert (width, height) == (150, 300)


def test_a_huge_photograph_is_reduced():
    data = saved(Image.new("L", (8000, 8000), 99), "JPEG")
    assert stored_images(pdf_of(data, sizes_mm=[(25.4, 25.4)]))[0][:2] == (600, 600)


def test_render_is_upright_srgb_tinted_and_never_enlarged():
    art = load_art(saved(SWAPPED, "PNG", exif=exif(6), icc_profile=swapped_profile()))
    image = render(art, (32, 500), "#808080")
    assert image.size == (32, 96)
    assert samples(image) == pytest.approx(samples(on_paper(RGB.rotate(-90), "#808080")), abs=3)


def test_art_is_compared_by_content():
    data = FILES["png"][0]
    assert len({load_art(data), load_art(bytes(bytearray(data))), load_art(FILES["gif"][0])}) == 2


@pytest.mark.parametrize("name", ["jpeg with profile", "webp with profile", "png with alpha"])
def test_equal_input_gives_equal_bytes(name):
    assert pdf_of(FILES[name][0], "#ff8040", TINY) == pdf_of(FILES[name][0], "#ff8040", TINY)


@pytest.mark.parametrize("name", FILES)
def test_truncated_files_are_refused(name):
    data = FILES[name][0]
    with pytest.raises(PictureError, match="damaged"):
        load_art(data[: len(data) - 30])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "empty"),
        (b"name,cost\n", "not a PNG, JPEG"),
        (saved(RGB, "PPM"), "not a PNG, JPEG"),
        (b"<!DOCTYPE html><html><br></html>", "web page"),
        (png((4, 4), 8, 0, [b"abcd"] * 3), "damaged"),
        (png((20_000, 20_000), 8, 0, []), "150 million"),
        (FILES["jpeg"][0].replace(struct.pack(">HH", 64, 96), b"\x70\0\x70\0"), "150 million"),
        (FILES["gif"][0].replace(struct.pack("<HH", 96, 64), b"\0\x70\0\x70"), "150 million"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_say_why(data, message):
    with pytest.raises(PictureError, match=message):
        load_art(data)


@settings(max_examples=300)
@given(
    st.sampled_from(list(FILES)),
    st.lists(st.tuples(st.integers(0, 900), st.integers(0, 255)), min_size=1, max_size=3),
)
def test_what_loads_can_be_written(name, changes):
    data = bytearray(FILES[name][0])
    for place, value in changes:
        data[place % len(data)] = value
    try:
        load_art(bytes(data))
    except PictureError:
        return
    assert stored_images(pdf_of(bytes(data), "#ff8040", TINY))


@pytest.mark.parametrize(("name", "loaded"), [("png", "[]"), ("jpeg", "['PIL']")])
@pytest.mark.skipif(int(pikepdf.__version__.split(".")[0]) < 10, reason="it loads Pillow itself")
def test_plain_pictures_load_few_libraries(name, loaded):
    script = """
import sys
from cardloom.export.pages import Page
from cardloom.export.pdf import write_pdf
from cardloom.typeset.drawing import Picture
from cardloom.typeset.geometry import Box
from cardloom.typeset.pictures import load_art
write_pdf([Page(60, 60, marks=(Picture(load_art(sys.stdin.buffer.read()), Box(0, 0, 60, 60)),))])
print(sorted({"PIL", "typst", "coloraide", "tinycss2"} & sys.modules.keys()))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], input=FILES[name][0], capture_output=True, check=True
    )
    assert done.stdout.decode().strip() == loaded
