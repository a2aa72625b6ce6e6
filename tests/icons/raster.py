"""Icons as pictures, drawn by PDFium. Run this module to remake the manual's contact sheet."""

import io
from pathlib import Path

import pikepdf
import pypdfium2

from cardloom.deck.shapes import ICON_STYLES
from cardloom.typeset.icons import draw_icon

OPERATORS = {"M": "m", "L": "l", "C": "c", "Z": "h"}
SAMPLES = """
5 D6 D20 17_ON_D20 3_ON_D4 YES_BUT WATER QUEEN_HEARTS JOKER HEARTS DIAMONDS CLUBS SPADES CUPS CROWN
HEADS SHIN icon:broadsword 3_6
"""


def contact_sheet(rows, size, gap=0.0):
    """Rows of (code, style) in black on white, `size` pixels to the em, `gap` ems apart."""
    content, width = [], 0
    for number, row in enumerate(rows):
        x = gap
        for code, style in row:
            icon = draw_icon(code, style, "#000000")
            content.append(f"q 1 0 0 -1 {x} {(len(rows) - number) * (1 + gap)} cm")
            for item in icon.items:
                content += [
                    " ".join([*(f"{n:.5f}" for n in numbers), OPERATORS[command]])
                    for command, numbers in item.outline.segments
                ]
                content.append("f*" if item.even_odd else "f")
            content.append("Q")
            x += icon.advance + gap
        width = max(width, x)
    pdf, saved = pikepdf.new(), io.BytesIO()
    page = pdf.add_blank_page(page_size=(width * size, (len(rows) * (1 + gap) + gap) * size))
    page.Contents = pdf.make_stream("\n".join([f"{size} 0 0 {size} 0 0 cm", *content]).encode())
    pdf.save(saved, compress_streams=False)
    return pypdfium2.PdfDocument(saved.getvalue())[0].render().to_pil().convert("L")


if __name__ == "__main__":
    samples = [[(code, style) for code in SAMPLES.split()] for style in ICON_STYLES]
    target = Path(__file__).parents[2] / "docs" / "images" / "icons.png"
    contact_sheet(samples, 48, 0.3).quantize(16).save(target, optimize=True)
