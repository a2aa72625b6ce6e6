"""Makes picture files, puts them in real PDFs and renders those."""

import io
import struct
import zlib

import pikepdf
import pypdfium2
from PIL import Image, ImageChops, ImageCms, ImageStat

from cardloom.export.cache import NO_CACHE
from cardloom.export.job import no_progress
from cardloom.export.pdf.images import PictureStore, spool_images
from cardloom.export.pdf.spool import Spool
from cardloom.typeset.drawing import Picture
from cardloom.typeset.geometry import Box
from cardloom.typeset.pictures import load_art

PAPER = (40, 160, 90)
QUARTERS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (204, 204, 51)]


def quarters(size=(96, 64), alphas=None):
    image = Image.new("RGBA" if alphas else "RGB", (2, 2))
    pairs = zip(QUARTERS, alphas or [255] * 4, strict=True)
    image.putdata([(*color, alpha) for color, alpha in pairs])
    return image.resize(size, Image.Resampling.NEAREST)


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def exif(orientation):
    tags = Image.Exif()
    tags[0x0112] = orientation
    return tags


def swapped_profile():
    """sRGB with its red and blue primaries exchanged."""
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    return profile.replace(b"rXYZ", b"?XYZ").replace(b"bXYZ", b"rXYZ").replace(b"?XYZ", b"bXYZ")


def png(size, depth, kind, rows, interlaced=0, **extra):
    """A PNG of a kind that Pillow does not write. `rows` lack their filter bytes."""
    header = struct.pack(">IIBBBBB", *size, depth, kind, 0, 0, interlaced)
    data = zlib.compress(b"".join(b"\0" + row for row in rows))
    chunks = {"IHDR": header, **extra, "IDAT": data, "IEND": b""}
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        len(body).to_bytes(4) + name.encode() + body + zlib.crc32(name.encode() + body).to_bytes(4)
        for name, body in chunks.items()
    )


def interlaced_png(image):
    passes = [(0, 0, 8, 8), (4, 0, 8, 8), (0, 4, 4, 8), (2, 0, 4, 4), (0, 2, 2, 4), (1, 0, 2, 2)]
    rows = [
        b"".join(bytes(image.getpixel((x, y))) for x in range(left, image.width, across))
        for left, top, across, down in [*passes, (0, 1, 1, 2)]
        for y in range(top, image.height, down)
    ]
    return png(image.size, 8, 2, rows, interlaced=1)


def svg(body, attributes='viewBox="0 0 100 100"', prologue=""):
    namespaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f"{prologue}<svg {namespaces} {attributes}>{body}</svg>".encode()


def pdf_of(data, tint="#ffffff", sizes_mm=((60, 60),)):
    """One page of coloured paper, covered by the picture."""
    pictures = [Picture(load_art(data), Box(0, 0, *size), tint) for size in sizes_mm]
    with Spool() as spool:
        images = spool_images([pictures], spool, NO_CACHE, no_progress)
        with spool.open() as pdf:
            return _covered_page(pdf, PictureStore(pdf, images).xobject(load_art(data), tint))


def _covered_page(pdf, xobject):
    page = pdf.add_blank_page(page_size=(200, 200))
    page.Resources = pikepdf.Dictionary(XObject=pikepdf.Dictionary(P0=xobject))
    paper = " ".join(str(level / 255) for level in PAPER)
    page.Contents = pdf.make_stream(
        f"q {paper} rg 0 0 200 200 re f Q 200 0 0 200 0 0 cm /P0 Do".encode()
    )
    file = io.BytesIO()
    pdf.save(file, deterministic_id=True)
    return file.getvalue()


def rendered(pdf):
    with pypdfium2.PdfDocument(pdf) as document:
        return document[0].render().to_pil().convert("RGB")


def stored_images(pdf):
    """(width, height, raw data) of each image in the file."""
    with pikepdf.open(io.BytesIO(pdf)) as document:
        return [
            (item.Width, item.Height, item.read_raw_bytes())
            for item in document.objects
            if isinstance(item, pikepdf.Stream) and item.get("/Subtype") == "/Image"
        ]


def on_paper(image, tint="#ffffff"):
    image = ImageChops.multiply(image.convert("RGBA"), Image.new("RGBA", image.size, tint))
    return Image.alpha_composite(Image.new("RGBA", image.size, PAPER), image).convert("RGB")


def samples(image):
    """The channels at the middle of each quarter."""
    points = [(image.width * x // 4, image.height * y // 4) for y in (1, 3) for x in (1, 3)]
    return [level for point in points for level in image.getpixel(point)]


def difference(first, second):
    return max(ImageStat.Stat(ImageChops.difference(first, second)).mean)
