"""Projects that pass a limit, most of them only after as much work as the other limits allow."""

import io
import json
import struct
import textwrap
import zipfile
import zlib

MIB = 2**20
BOX = "Rectangle:\n  x: {}\n  y: 1\n  width: 5\n  height: 5\n  color: red\n"
TEXT = "TextBox:\n  x: 1\n  y: 1\n  width: 50\n  height: 70\n  size: 3\n  text: {}\n"
IMAGE = 'Image:\n  x: 1\n  y: 1\n  width: 50\n  height: 50\n  src: "asset:art"\n'
ROW = "Repeat: 499 as i\n"
DDD = "deck { name: Many }\n"
_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'


def inside(text):
    return textwrap.indent(text, "  ")


def each(form, count):
    return "".join(form.format(n=n, next=n + 1) for n in range(count))


def card(name="Deck", more=""):
    sizes = "width_mm: 60\nheight_mm: 80\nx_units: 60\ny_units: 80\n"
    return f"Card: {name}\n" + inside(f"sheet: Cards\n{sizes}Front: Face\n{more}\n")


def deck(face=None, *, before="", more="", rows=1):
    face = inside(face or BOX.format(1))
    script = f"Sheet: Cards\n  column name: Text\n{before}Template: Face\n{face}{card(more=more)}"
    return {"deck.goblin": script, "Cards.csv": "name\n" + each("Ox {n}\n", rows)}


def copies(face, before=""):
    return deck(face, before=before, more="count: 2000")


def sheet(suffix, data):
    return {"deck.goblin": deck()["deck.goblin"], f"Cards.{suffix}": data}


def zipped(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in parts.items():
            archive.writestr(name, text)
    return out.getvalue()


def xlsx(rows, strings="", after=""):
    def links(**targets):
        form = '<Relationship Id="{0}" Type="{2}/{0}" Target="{1}"/>'
        inner = "".join(form.format(*target, _OFFICE) for target in targets.items())
        space = "http://schemas.openxmlformats.org/package/2006/relationships"
        return f'<Relationships xmlns="{space}">{inner}</Relationships>'

    tab = '<sheets><sheet name="Cards" sheetId="1" r:id="worksheet"/></sheets>'
    parts = {
        "xl/workbook.xml": f'<workbook {_MAIN} xmlns:r="{_OFFICE}">{tab}</workbook>',
        "xl/_rels/workbook.xml.rels": links(worksheet="tab.xml", sharedStrings="strings.xml"),
        "xl/strings.xml": f"<sst {_MAIN}>{strings}</sst>",
        "xl/tab.xml": f"<worksheet {_MAIN}><sheetData>{rows}</sheetData>{after}</worksheet>",
    }
    return sheet("xlsx", zipped(parts))


def ods(rows):
    spaces = " ".join(
        f'xmlns:{short}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for short, name in (("o", "office"), ("t", "table"), ("x", "text"))
    )
    body = f'<o:body><o:spreadsheet><t:table t:name="Cards">{rows}</t:table></o:spreadsheet>'
    content = f"<o:document-content {spaces}>{body}</o:body></o:document-content>"
    mimetype = "application/vnd.oasis.opendocument.spreadsheet"
    return sheet("ods", zipped({"mimetype": mimetype, "content.xml": content}))


def png(side, rows):
    def chunk(kind, data):
        return struct.pack(f">I{len(data) + 4}sI", len(data), kind + data, zlib.crc32(kind + data))

    packer = zlib.compressobj(1)
    pixels = b"".join(packer.compress(bytes(1 + 4 * side)) for _ in range(rows)) + packer.flush()
    header = chunk(b"IHDR", struct.pack(">2I5B", side, side, 8, 6, 0, 0, 0))
    return deck(IMAGE) | {"assets/art.png": b"\x89PNG\r\n\x1a\n" + header + chunk(b"IDAT", pixels)}


def svg(inner, project=None):
    text = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{inner}</svg>'
    return (project or deck(IMAGE)) | {"assets/art.svg": text}


def cut(inner):
    return svg(inner, deck(more='cut: "asset:art"'))


def web_font(size):
    table = zlib.compress(bytes(size), 1)
    header = struct.pack(">4sIIHHI24x", b"wOFF", 0x10000, 64 + len(table), 1, 0, size + 28)
    font = header + struct.pack(">4s4I", b"glyf", 64, len(table), size, 0) + table
    return deck(TEXT.format("[name]") + '  font: "Big"\n') | {"fonts/Big.woff": font}


def settings(text):
    return deck() | {"cardloom.toml": text}


def kit(texts, glossary="", files=None):
    rows = "".join(f'Ox {n},Spell,1,,,"{text}"\n' for n, text in enumerate(texts))
    rules = settings(f'[rules]\nkit = "battler"\n[rules.glossary]\n{glossary}')
    return rules | {"Cards.csv": "name,kind,cost,attack,health,rules\n" + rows} | (files or {})


def deck_lists(text):
    return kit(["Draw a card."] * 500, files={f"decks/{n}.txt": text for n in range(100)})


def ddd(text):
    return {"deck.ddd": DDD + text}


def bundle(rows):
    sheets = {"Cards": {"rows": rows, "editedRows": []}}
    document = {"version": 1, "code": deck()["deck.goblin"], "sheets": sheets}
    return {"deck.cardgoblin.json": json.dumps(document)}


_SUM = " + ".join(["[card]"] * 200)
_MARKERS = '"' + each("{{A{n}}}", 9_000) + '"'
_LOOPS = "Enum: Many\n" + each("  case c{n}\n", 100)
_STRAY = '<row r="200000"><c r="A200000"><v>1</v></c></row>'
_NUMBERS = "<row>{}</row>".format(
    "".join(f'<c r="{at}{{next}}"><v>{{n}}.{ord(at)}</v></c>' for at in "ABCDEFGHIJ")
)
_FAR_RIGHT = '<row><c r="XFD950{n:02}"><v>1</v></c></row>'
_ODS_CELL = "<t:table-cell{}><x:p>a</x:p></t:table-cell>"
_WIDE = _ODS_CELL.format(' t:number-columns-repeated="1000"')
_DOUBLING = each('<g id="g{next}"><use href="#g{n}"/><use href="#g{n}"/></g>', 30)
_NOISE = '<filter id="f"><feTurbulence baseFrequency=".1" numOctaves="99999999"/></filter>'
_CLAUSES = ", then ".join(["deal 1 damage to a random enemy creature or player"] * 12)

INPUTS = {
    "script: too large": lambda: {"deck.goblin": "#\n" * (2 * MIB + 1)},
    "script: unreadable lines": lambda: {"deck.goblin": "a b\n" * MIB},
    "script: one long line": lambda: deck(BOX.format("1+" * (2 * MIB - 200) + "1")),
    "script: brackets": lambda: deck(BOX.format("(" * (4 * MIB - 400))),
    "script: chain of lets": lambda: deck(
        BOX.format("[a0]"), before=each("let a{n}: [a{next}] + 1\n", 150_000)
    ),
    "script: nodes": lambda: deck(BOX.format("1+1+1+1") * 45_000),
    "script: most lets": lambda: deck(
        BOX.format("[a0]"), before=each("let a{n}: [a{next}]\n", 59_000)
    ),
    "script: most nodes": lambda: deck(
        BOX.format("1+1+1+1") * 9_000, before="".join(card(f"D{n}") for n in range(9))
    ),
    "script: lets for each deck": lambda: deck(
        before=each("let a{n}: 1\n", 5_000) + "".join(card(f"D{n}") for n in range(101))
    ),
    "script: markers": lambda: deck(
        "T: [row]\n" * 9_000,
        before="Template: T\n" + inside("param n: Number\n" + TEXT.format(_MARKERS)),
    ),
    "script: one file included": lambda: (
        deck(before='Include: "a.goblin"\n' * 70_000 + "?\n") | {"a.goblin": "#" * 4 * MIB}
    ),
    "script: calls that double": lambda: deck(
        "T0:\n", before=each("Template: T{n}\n  T{next}:\n  T{next}:\n", 60) + "Template: T60\n"
    ),
    "script: includes": lambda: (
        deck(before=each('Include: "{n}.goblin"\n', 201))
        | {f"{n}.goblin": each(f"let a{n}_{{n}}: 1\n", 500) for n in range(201)}
    ),
    "cards: in a deck": lambda: deck(more="count: 999999999"),
    "cards: in all decks": lambda: deck(
        before="".join(card(f"D{n}", "count: 2000") for n in range(101))
    ),
    "cards: all different": lambda: deck(
        before="".join(card(f"D{n}") for n in range(101)), rows=2_000
    ),
    "cards: counts of 0": lambda: deck(
        before=_LOOPS, more=each("loop: Many as v{n}\n", 4) + "count: 0"
    ),
    "work: operators": lambda: copies(ROW + inside(f"If: {_SUM} < 0\n" + inside(BOX.format(1)))),
    "work: functions": lambda: copies(
        ROW + inside(f"If: {'abs(' * 200}[card]{')' * 200} < 0\n" + inside(BOX.format(1)))
    ),
    "work: equal shapes": lambda: copies(ROW + inside(BOX.format("[card] * 0") * 10)),
    "work: new shapes": lambda: copies(ROW + inside(BOX.format("[card] / 99 + [i] / 50000"))),
    "work: cards that fit": lambda: deck(
        ROW + inside(BOX.format("[row] / 99 + [i] / 50000")), rows=2_000
    ),
    "work: new texts": lambda: copies(ROW + inside(TEXT.format('"[card] of [i]"'))),
    "work: long texts": lambda: copies(TEXT.format('"' + "[card] ox " * 5_000 + '"')),
    "work: passes": lambda: copies("Repeat: 501 + [card] as i\n" + inside(BOX.format("[i]"))),
    "text: doubling": lambda: copies(
        TEXT.format("[a40]"), 'let a0: "[card]"\n' + each('let a{next}: "[a{n}][a{n}]"\n', 40)
    ),
    "csv: file": lambda: sheet("csv", b"x" * (256 * MIB + 1)),
    "csv: text": lambda: sheet("csv", "name\n😀" + "x" * (255 * MIB)),
    "csv: rows": lambda: sheet("csv", 'name\n"a"b\n' + "ab,cd,ef,gh,ij,kl,mn,op,qr\n" * 100_001),
    "csv: cells": lambda: sheet("csv", "name," + ("ab," * 99 + "c\n") * 99_000),
    "csv: a card for each row": lambda: deck(rows=99_000),
    "xlsx: unpacked": lambda: xlsx("<row/>" + " " * (65 * MIB)),
    "xlsx: empty rows": lambda: xlsx('<row r="1" ht="9"/>' * (27 * MIB)),
    "xlsx: tags": lambda: xlsx("<row><c/></row>" * 1_400_000),
    "xlsx: last row": lambda: xlsx(("<row>" + "<c><v>1</v></c>" * 10 + "</row>") * 94_000 + _STRAY),
    "xlsx: different numbers": lambda: xlsx(each(_NUMBERS, 94_000) + _STRAY),
    "xlsx: most cells": lambda: xlsx(each(_NUMBERS, 94_000) + each(_FAR_RIGHT, 99)),
    "xlsx: empty cells": lambda: xlsx(("<row>" + '<c s="0"/>' * 99 + "</row>") * 39_000 + _STRAY),
    "xlsx: sparse": lambda: xlsx(each('<row><c r="XFD{next}"><v>1</v></c></row>', 90_000)),
    "xlsx: text": lambda: xlsx(
        '<row><c t="s"><v>0</v></c></row>' * 9_000, f"<si><t>{'x' * 30_000}</t></si>"
    ),
    "xlsx: rich strings": lambda: xlsx(_STRAY, "<si><r><rPr><b/></rPr><t>a</t></r></si>" * 400_000),
    "ods: repeats": lambda: ods(
        f'<t:table-row t:number-rows-repeated="9999">{_WIDE}</t:table-row>'
    ),
    "ods: last row": lambda: ods(
        f"<t:table-row>{_ODS_CELL.format('') * 9}</t:table-row>" * 100_001
    ),
    "png: pixels": lambda: png(12_300, 1),
    "png: cut short": lambda: png(12_000, 11_000),
    "svg: file": lambda: svg(" " * (64 * MIB)),
    "svg: elements": lambda: svg('<g a="1"/>' * (6 * MIB)),
    "svg: reuse": lambda: svg('<rect id="g0" width="9" height="9"/>' + _DOUBLING),
    "svg: depth": lambda: svg("<g>" * (9 * MIB) + "</g>" * (9 * MIB)),
    "svg: endless filter": lambda: svg(_NOISE + '<rect width="99" height="99" filter="url(#f)"/>'),
    "cut: nodes": lambda: cut(f'<path d="M0 0{each("L{n}e-4 1 {n}e-4 99", 500_000)}Z"/>'),
    "cut: separate shapes": lambda: cut(
        "".join(f'<path d="M{n % 35 * 2} {n // 35 * 2}h1v1z"/>' for n in range(1_200))
    ),
    "cut: loose lines": lambda: cut(
        "".join(f'<path d="M{n % 49 * 2} {n // 49 * 2}h1" stroke="red"/>' for n in range(2_400))
    ),
    "cut: crossings": lambda: cut(
        f'<path d="M0 0{"".join(f"L{n * 37 % 101} {n * n % 97}" for n in range(4_900))}Z"/>'
    ),
    "font: unpacked": lambda: web_font(257 * MIB),
    "font: damaged": lambda: web_font(255 * MIB),
    "ddd: records": lambda: ddd(each("c{n} {{ name: A; text: B }}\n", 120_000)),
    "ddd: copies": lambda: ddd(each("c{n} {{ count: 2 }}\n", 49_000)),
    "ddd: doubling": lambda: ddd(
        "c0 { text: ab }\n" + each("c{next} {{ parent: c{n}; text: ^^ }}\n", 40)
    ),
    "ddd: work": lambda: ddd(
        f"c {{ text: {'<b>a</b> ' * 1_900} }}\n" + each("c{n} {{ parent: c; text: ^{n} }}\n", 9_000)
    ),
    "ddd: parents": lambda: ddd(
        "c0 { }\n" + each("c{next} {{ parent: c{n}; x-{n}: b }}\n", 40_000)
    ),
    "bundle: rows": lambda: bundle([{"name": "a"}] * 3_000_000),
    "bundle: most rows": lambda: bundle(
        [{f"c{n}": "ab" for n in range(10)} | {"name": "a"}] * 190_000
    ),
    "bundle: brackets": lambda: bundle([[]] * 15_000_000),
    "settings: length": lambda: settings("#\n" * 50_001),
    "settings: dotted keys": lambda: settings("a." * 49_000 + "a = 1"),
    "settings: piles": lambda: settings(each('[[table.piles]]\nname = "P{n}"\n', 3_000)),
    "deck lists: copies": lambda: deck_lists("Ox 1\n" * 200_000),
    "deck lists: notes": lambda: deck_lists(each("# note {n}\n", 1_990) + "1001 Ox 1\n"),
    "deck lists: names": lambda: deck_lists(each("2 Oxen and {n}\n", 60)),
    "sentences: long": lambda: kit(f"Draw {n} cards. " * 300 for n in range(2_000)),
    "sentences: unread": lambda: kit(f"Draw {n} cards, then {_CLAUSES} zz." for n in range(2_000)),
    "glossary: doubling": lambda: kit(
        (f"Draw {n} cards. Zap{'a' * 9}." for n in range(2_000)),
        'zap = "draw a card"\n'
        + "".join(f'zap{"a" * n}a = "zap{"a" * n}, zap{"a" * n}"\n' for n in range(200)),
    ),
}


def write_input(name, folder):
    for file, content in INPUTS[name]().items():
        (folder / file).parent.mkdir(parents=True, exist_ok=True)
        (folder / file).write_bytes(content if isinstance(content, bytes) else content.encode())
