import io
import re
import subprocess
import sys
from decimal import Decimal
from importlib.resources import files
from xml.etree import ElementTree

import numpy as np
import pikepdf
import pytest
from PIL import Image, ImageCms

import cardloom
from tests.export.plates import Plates
from tests.support import page_images, page_texts, picture, run, script, shape, stripes, write

FOGRA = (files("cardloom") / "export/press/FOGRA39L_coated.icc").read_bytes()
BOTH = pytest.mark.parametrize("pdfx", ["x1a", "x4"])
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">{}</svg>'


def block(color, x=0, y=0, width="full", height="full", **more):
    return shape("Rectangle", x=x, y=y, width=width, height=height, color=color, **more)


def text(words="HHH", x=10, y=10, size=8, **more):
    return shape("Text", x=x, y=y, size=size, text=f'"{words}"', **more)


def image(name, x=10, y=10, width=40, height=40, **more):
    return shape("Image", x=x, y=y, width=width, height=height, src=f'"asset:{name}"', **more)


def project(folder, *shapes, back=(), poker=False, **others):
    source = script(*shapes, back=back)
    if poker:
        source = source.replace("mm: 60", "mm: 63.5").replace("mm: 80", "mm: 88.9")
        source = source.replace("y_units: 80", "y_units: auto")
    named = {f"assets/{name.replace('_', '.')}": data for name, data in others.items()}
    return cardloom.load(write(folder, {"deck.goblin": source, **named}))


def plates(folder, pdfx, *shapes, **assets):
    return Plates(project(folder, *shapes, **assets).build(pdfx=pdfx).path)


def near(*inks):
    return pytest.approx(inks, abs=1.3)


def fading_disc():
    ramp = Image.radial_gradient("L").point(lambda level: max(0, 255 - 2 * level))
    disc = Image.new("RGB", ramp.size, "#102060")
    disc.putalpha(ramp)
    return picture(disc.resize((600, 600)))


def everything(folder):
    """All that PDF/X-1a forbids, over and under text."""
    gradient = '<linearGradient id="g"><stop stop-color="red"/><stop offset="1"/></linearGradient>'
    return project(
        folder,
        block("#f4e4c0", gradient_to="#101030", gradient_angle=90),
        text("Under", 8, 8),
        block("#20c0a0", 5, 12, 50, 14, opacity=0.5, stroke="navy", stroke_width=1, dash=2),
        image("disc", 25, 3, 30, 30),
        image("fade", 5, 40, 20, 20, rotate=20),
        image("night", 32, 40, 22, 22, shadow="black", shadow_x=1, shadow_y=1, shadow_blur=2),
        text("Over 🎲", 8, 28, shadow="gray", shadow_x=0.4, shadow_y=0.4),
        text("Faint", 8, 64, color="white", opacity=0.6),
        disc_png=fading_disc(),
        fade_svg=SVG.format(f'{gradient}<circle cx="5" cy="5" r="5" fill="url(#g)" opacity=".8"/>'),
        night_jpg=picture(Image.open(io.BytesIO(stripes("black", "#000040", "#300"))), "JPEG"),
    )


def streams(pdf):
    """Every page and form, with its operations."""
    forms = [
        o for o in pdf.objects if isinstance(o, pikepdf.Stream) and o.get("/Subtype") == "/Form"
    ]
    return [list(pikepdf.parse_content_stream(each)) for each in (*pdf.pages, *forms)]


def dictionaries(item, seen):
    if isinstance(item, pikepdf.Array | pikepdf.Dictionary | pikepdf.Stream):
        if item.is_indirect and item.objgen in seen:
            return
        seen.add(item.objgen)
        is_array = isinstance(item, pikepdf.Array)
        if not is_array:
            yield item
        for inner in item if is_array else [value for _, value in item.items()]:
            yield from dictionaries(inner, seen)


# The plates.


@BOTH
def test_black_text_is_black_ink_alone_and_overprints(tmp_path, pdfx):
    made = plates(tmp_path, pdfx, block("cmyk(20, 0, 60, 0)"), text(), text(y=30, color="#1a1a1a"))
    assert made.colors_in(5, 5, 50, 16) == {(20, 0, 60, 0), (20, 0, 60, 100)}
    assert made.colors_in(5, 25, 50, 16) == {(20, 0, 60, 0), (20, 0, 60, 100)}


@BOTH
def test_black_text_knocks_out_where_overprinting_would_pass_the_limit(tmp_path, pdfx):
    shapes = block("cmyk(80, 100, 60, 0)", height=25), text(), image("art", 0, 30, 60, 40)
    inks = Image.new("CMYK", (600, 400), (0, 0, 64, 0))
    inks.paste((200, 200, 200, 0), (400, 0, 600, 400))
    art = picture(inks, "JPEG")
    made = plates(tmp_path, pdfx, *shapes, text("H", 15, 40), text("H", 43, 40), art_jpg=art)
    assert made.colors_in(5, 5, 50, 16) == {(80, 100, 60, 0), (0, 0, 0, 100)}
    assert made.within(14, 38, 10, 12, "Yellow").min() > 15
    assert (0, 0, 0, 100) in made.colors_in(42, 38, 7, 12)
    assert made.most_ink <= 300


def test_only_black_overprints_and_grey_text_is_a_tint_of_it(tmp_path):
    shapes = block("cmyk(50, 0, 0, 0)"), text(color="white"), text(y=30, color="gray")
    made = plates(tmp_path, "x1a", *shapes)
    assert made.colors_in(5, 5, 50, 16) == {(50, 0, 0, 0), (0, 0, 0, 0)}
    ((*colors, black),) = made.colors_in(5, 25, 50, 16) - {(50, 0, 0, 0)}
    assert colors == [0, 0, 0]
    assert 50 < black < 70


def test_a_black_ground_is_rich_but_lines_icons_and_codes_are_not(tmp_path):
    made = plates(
        tmp_path,
        "x1a",
        block("black", height=15),
        block("black", 5, 20, 50, 0.5),
        shape("Qr", x=5, y=25, size=25, data='"a"'),
        image("vector", 35, 25, 8, 8),
        image("cutout", 35, 40, 8, 8),
        vector_svg=SVG.format('<path d="M0 0h10v1H1v9H0z m3 3h5v5H3z"/>'),
        cutout_png=picture(Image.new("RGBA", (200, 200), (0, 0, 0, 200))),
    )
    assert min(made.at(30, 5)) > 30
    assert made.within(0, 17, 60, 60)[..., :3].max() == 0
    for place in [(30, 20.25), (39.5, 29.5)]:
        assert made.at(*place) == (0, 0, 0, 100)
    assert made.at(39, 44) == near(0, 0, 0, 78.4)


@BOTH
@pytest.mark.parametrize("limit", [200, 240, 300])
def test_no_point_has_more_ink_than_the_limit(tmp_path, pdfx, limit):
    made = Plates(everything(tmp_path).build(pdfx=pdfx, ink_limit=limit).path)
    assert limit - 5 < made.most_ink <= limit + 0.01


def test_a_picture_and_a_shape_of_one_colour_get_the_profiles_inks(tmp_path):
    made = plates(
        tmp_path, "x1a", block("#c86432"), image("art"), art_png=stripes("#c86432", "white")
    )
    pixel, flags = Image.new("RGB", (1, 1), "#c86432"), ImageCms.Flags.BLACKPOINTCOMPENSATION
    screen = ImageCms.createProfile("sRGB")
    wanted = ImageCms.profileToProfile(pixel, screen, io.BytesIO(FOGRA), 1, "CMYK", flags=flags)
    assert made.at(5, 5) == near(*(level / 2.55 for level in wanted.getpixel((0, 0))))
    assert made.at(20, 30) == near(*made.at(5, 5))
    assert made.at(40, 30) == (0, 0, 0, 0)


def test_a_cmyk_picture_keeps_its_inks(tmp_path):
    art = picture(Image.new("CMYK", (600, 600), (0, 128, 255, 0)), "JPEG")
    assert plates(tmp_path, "x1a", image("art"), art_jpg=art).at(30, 30) == near(0, 50, 100, 0)


@BOTH
def test_exact_inks_reach_the_plates_and_blend_as_inks(tmp_path, pdfx):
    made = plates(
        tmp_path,
        pdfx,
        block("cmyk(100, 0, 0, 0)", height=20, gradient_to="cmyk(0, 0, 100, 0)", gradient_angle=90),
        block("mix(cmyk(0, 80, 0, 0), cmyk(0, 0, 0, 40), 0.25)", y=20, height=40),
        block("cmyk(0, 0, 100, 0)", 10, 25, 10, 10, opacity=0.5),
        block("cmyk(0, 0, 100, 0)", 30, 50, 10, 20, opacity=0.5),
        text("{color:cmyk(10, 20, 30, 40)}H{/color}", 10, 65),
    )
    assert made.at(30, 10) == near(50, 0, 50, 0)
    assert made.at(5, 30) == near(0, 60, 0, 10)
    assert made.at(15, 30) == near(0, 30, 50, 5)
    assert made.at(35, 55) == near(0, 30, 50, 5)
    assert made.at(35, 65) == near(0, 0, 50, 0)
    assert made.colors_in(8, 63, 12, 12) == {(0, 0, 0, 0), (10, 20, 30, 40)}


def test_exact_inks_are_told_from_the_colour_that_they_look_like(tmp_path):
    shapes = block("cmyk(0, 100, 0, 0)", height=40), block("#ec008c", y=40, height=40)
    loaded = project(tmp_path, *shapes)
    screen = page_images(loaded.build(paper="card").path)[0]
    assert {screen.getpixel((20, y)) for y in (20, screen.height - 20)} == {(0xEC, 0, 0x8C)}
    made = Plates(loaded.build(pdfx="x1a").path)
    assert made.at(30, 20) == (0, 100, 0, 0) != made.at(30, 60)


def test_exact_inks_over_the_limit_are_reduced_aloud_and_bad_ones_refused(tmp_path):
    built = project(tmp_path, block("cmyk(100, 100, 100, 100)")).build(pdfx="x1a")
    assert "cmyk(100, 100, 100, 100) is over the ink limit of 300%" in " ".join(built.notes)
    assert Plates(built.path).most_ink <= 300
    (problem,) = project(tmp_path, block("cmyk(0, 255, 0, 0)")).problems
    assert "from 0 to 100" in problem.fix


def test_cmyk_is_no_reserved_word(tmp_path):
    source = "let cmyk: #008080\n" + script(block("[cmyk]"))
    assert cardloom.load(write(tmp_path, {"deck.goblin": source})).problems == ()


def test_flattening_prints_what_live_transparency_prints(tmp_path):
    loaded = everything(tmp_path)
    flat, live = (Plates(loaded.build(pdfx=each).path).process for each in ("x1a", "x4"))
    error = np.abs(flat - live).max(axis=-1)
    assert error.mean() < 1.2
    # Only along edges, which are pixels in one and outlines in the other.
    assert (error > 10).mean() < 0.015


def test_a_faded_group_is_flattened_as_one(tmp_path):
    inside = block("cmyk(100, 0, 0, 0)", 0, 0, 20, 20), block("cmyk(0, 100, 0, 0)", 10, 10, 20, 20)
    group = shape("Group", *inside, x=10, y=10, opacity=0.5)
    made = plates(tmp_path, "x1a", block("cmyk(0, 0, 80, 0)"), group)
    assert made.at(15, 15) == near(50, 0, 40, 0)
    assert made.at(25, 25) == near(0, 50, 40, 0)


def test_text_has_vector_edges_over_and_under_what_is_flattened(tmp_path):
    veil = block("cmyk(0, 100, 0, 0)", 5, 5, 50, 60, opacity=0.5)
    shapes = block("cmyk(0, 0, 40, 0)"), text("Sog"), veil, text("Bog", y=40)
    built = project(tmp_path, *shapes).build(pdfx="x1a")
    made = Plates(built.path)
    # Pixels would have left shades between the letters and their ground.
    assert len(made.colors_in(6, 6, 48, 20)) == 2
    assert made.within(6, 6, 48, 20, "Black").max() == pytest.approx(50, abs=1)
    assert made.colors_in(6, 36, 48, 20) == {(0, 50, 20, 0), (0, 50, 20, 100)}
    assert page_texts(built.path)[0].split() == ["Sog", "Bog"]


def test_a_plain_svg_stays_vector_and_each_picture_is_stored_once(tmp_path):
    shapes = image("logo", 5, 5, 20, 20), image("art", 5, 30, 20, 20), image("art", 30, 30, 25, 25)
    logo = SVG.format(
        '<circle cx="5" cy="5" r="4" fill="teal" stroke="gold" stroke-dasharray="1 2"/>'
    )
    built = project(tmp_path, *shapes, back=shapes, logo_svg=logo, art_png=stripes("red", "tan"))
    with pikepdf.open(path := built.build(pdfx="x1a").path) as pdf:
        assert sum(d.get("/Subtype") == "/Image" for d in dictionaries(pdf.Root, set())) == 1
    assert Plates(path).at(15, 15)[0] > 70


@BOTH
def test_a_see_through_path_of_an_svg_blends_with_what_is_under_it(tmp_path, pdfx):
    art = SVG.format('<path d="M0 0h5v10H0z" fill="white" fill-opacity=".25" stroke="white"/>')
    made = plates(tmp_path, pdfx, block("cmyk(80, 0, 0, 0)"), image("art"), art_svg=art)
    assert [made.at(x, 30) for x in (20, 30, 40)] == [near(c, 0, 0, 0) for c in (60, 0, 80)]


def shaped(folder, cut):
    source = script(block("cmyk(0, 40, 80, 0)")).replace("  x_units", f"  cut: {cut}\n  x_units")
    return cardloom.load(write(folder, {"deck.goblin": source}))


@BOTH
def test_a_die_line_is_a_spot_colour_that_leaves_the_art_whole(tmp_path, pdfx):
    path = shaped(tmp_path, "circle").build(pdfx=pdfx).path
    front = Plates(path)
    assert front.within(-0.2, 39.9, 0.4, 0.2, "die-cut").max() == 100
    assert front.within(1, 39.9, 58, 0.2, "die-cut").max() == 0
    assert front.colors_in(-2.5, 39.9, 65, 0.2) == {(0, 40, 80, 0)}
    assert front.at(0, 0) == (0, 0, 0, 0)
    assert "die-cut" not in Plates(path, 2).inks


@pytest.mark.parametrize("paper", ["card", "a4", "100x100"])
def test_a_box_has_plates_for_its_cuts_and_creases(tmp_path, paper):
    loaded = project(tmp_path, text(), back=[block("cmyk(50, 0, 0, 0)")])
    made = Plates(loaded.box(pdfx="x1a", paper=paper, count=50).path)
    for name in ("die-cut", "crease"):
        cyan, _, _, black = np.median(made.process[made.inks[name] > 50], axis=0)
        assert (cyan > 40, black) == (True, 0)


def test_a_sheet_of_tokens_has_die_lines_and_drivethru_refuses_them(tmp_path):
    loaded = shaped(tmp_path, "hexagon")
    assert Plates(loaded.build(pdfx="x4", paper="a4").path).inks["die-cut"].max() == 100
    with pytest.raises(cardloom.ExportError, match="have a `cut`"):
        loaded.build(shop="drivethru")


# The standard.


@BOTH
def test_the_rules_that_both_standards_share(tmp_path, pdfx):
    with pikepdf.open(everything(tmp_path).build(pdfx=pdfx).path) as pdf:
        assert not pdf.is_encrypted
        assert len(pdf.trailer.ID) == 2
        info = pdf.docinfo
        assert str(info.Title)
        assert info.Trapped == pikepdf.Name("/False")
        for date in (info.CreationDate, info.ModDate):
            assert re.fullmatch(r"D:\d{14}Z", str(date))
        (intent,) = pdf.Root.OutputIntents
        assert (intent.S, intent.OutputConditionIdentifier) == ("/GTS_PDFX", "FOGRA39")
        assert (intent.DestOutputProfile.read_bytes(), intent.DestOutputProfile.N) == (FOGRA, 4)
        for page in pdf.pages:
            media, bleed, trim = (list(page.obj[f"/{b}Box"]) for b in ("Media", "Bleed", "Trim"))
            assert "/ArtBox" not in page.obj
            assert media == bleed
            margins = [abs(a - b) / 72 * Decimal("25.4") for a, b in zip(trim, bleed, strict=True)]
            assert [round(margin, 3) for margin in margins] == [3] * 4
        found = list(dictionaries(pdf.Root, set()))
        for each in found:
            assert not {"/JS", "/AA", "/OpenAction", "/Annots", "/TR", "/HT", "/OPI"} & {
                *each.keys()
            }
            assert each.get("/Filter", "/FlateDecode") == "/FlateDecode"
            assert each.get("/ColorSpace", "/DeviceCMYK") in ("/DeviceCMYK", "/DeviceGray")
        fonts = [each for each in found if each.get("/Type") == "/FontDescriptor"]
        assert fonts
        assert all("/FontFile2" in font or "/FontFile3" in font for font in fonts)
        operators = {str(step.operator) for steps in streams(pdf) for step in steps}
        assert "k" in operators
        assert not operators & {"rg", "RG", "sc", "SC", "BI"}


def test_x1a_is_pdf_1_4_with_no_transparency(tmp_path):
    path = everything(tmp_path).build(pdfx="x1a").path
    assert path.read_bytes().startswith(b"%PDF-1.4")
    assert not re.search(rb"/Type\s*/(ObjStm|XRef)", path.read_bytes())
    with pikepdf.open(path) as pdf:
        assert pdf.docinfo.GTS_PDFXVersion == "PDF/X-1a:2003"
        for each in dictionaries(pdf.Root, set()):
            assert not {"/SMask", "/Group", "/ca", "/CA", "/BM", "/Duplex"} & {*each.keys()}
    assert {"Under", "Over", "Faint"} <= set(re.findall(r"[A-Z][a-z]+", page_texts(path)[0]))


def test_x4_is_pdf_1_6_with_xmp_that_agrees_with_its_info(tmp_path):
    write(tmp_path, {"cardloom.toml": 'version = 1\ntitle = "Żółw <&> 龍"\n'})
    with pikepdf.open(everything(tmp_path).build(pdfx="x4").path) as pdf:
        assert pdf.pdf_version == "1.6"
        assert "/Filter" not in pdf.Root.Metadata
        root = ElementTree.fromstring(pdf.Root.Metadata.read_bytes())
        xmp = {element.tag.partition("}")[2]: element.text for element in root.iter()}
        assert root.find(".//{http://www.npes.org/pdfx/ns/id/}GTS_PDFXVersion").text == "PDF/X-4"
        assert xmp["li"] == str(pdf.docinfo.Title) == "Żółw <&> 龍"
        assert xmp["Trapped"] == "False"
        for name in ("CreateDate", "ModifyDate", "MetadataDate"):
            assert re.sub(r"\D", "", xmp[name]) == re.sub(r"\D", "", str(pdf.docinfo.ModDate))
        assert all(xmp[name] for name in ("DocumentID", "VersionID", "RenditionClass"))
        groups = [d for d in dictionaries(pdf.Root, set()) if d.get("/S") == "/Transparency"]
        assert len(groups) > len(pdf.pages)
        assert all(group.CS == "/DeviceCMYK" for group in groups)


@BOTH
def test_equal_input_gives_equal_bytes_in_another_process(tmp_path, pdfx):
    here = everything(tmp_path).build(pdfx=pdfx).path
    command = [sys.executable, "-m", "cardloom", "build", "--pdfx", pdfx, "-o", "again.pdf"]
    subprocess.run(command, cwd=tmp_path, check=True, capture_output=True)
    assert (tmp_path / "again.pdf").read_bytes() == here.read_bytes()


def test_sheets_for_a_press_have_cmyk_marks(tmp_path):
    built = project(tmp_path, block("tan")).build(pdfx="x1a", paper="a4", cut_lines="bold")
    margin = Plates(built.path, bleed=0).colors_in(0, 0, 210, 4)
    assert margin == {(0, 0, 0, 0), (0, 0, 0, 100)}


def test_an_rgb_build_and_its_check_import_nothing_of_the_press(tmp_path):
    project(tmp_path, block("cmyk(0, 50, 0, 0)"), text())
    code = (
        "import cardloom, sys; p = cardloom.load(); p.build(); p.check();"
        "print(*[m for m in sys.modules if 'export.press' in m or m in ('numpy', 'coloraide')])"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, check=True, capture_output=True
    )
    assert done.stdout.strip() == b""


# Profiles and the shop.


def renamed(name):
    """The bundled profile under a name of the same length, as another press's."""
    assert len(name) == len("FOGRA39L Coated")
    return FOGRA.replace(b"FOGRA39L Coated", name.encode())


def intent_of(path):
    with pikepdf.open(path) as pdf:
        intent = pdf.Root.OutputIntents[0]
        return str(intent.OutputConditionIdentifier), intent.DestOutputProfile.read_bytes()


def test_a_profile_is_named_by_a_flag_or_within_the_project(tmp_path):
    own, folder = renamed("Our Heidelberg!"), tmp_path / "game"
    write(tmp_path, {"press.icc": own})
    built = project(folder, text()).build(icc=tmp_path / "press.icc")
    assert (built.path.name, intent_of(built.path)) == ("game-x4.pdf", ("Custom", own))
    write(folder, {"cardloom.toml": 'version = 1\n[print]\npdfx = "x1a"\nicc = "../press.icc"'})
    with pytest.raises(cardloom.ExportError, match="outside the project's folder"):
        cardloom.load(folder).build()
    assert intent_of(cardloom.load(folder, allow_folders=[tmp_path]).build().path)[1] == own


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (
            ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes(),
            "RGB colours, not CMYK",
        ),
        (FOGRA[:60_000], "damaged or cut short"),
        (FOGRA[:128] + bytes(len(FOGRA) - 128), "damaged or cut short"),
        (FOGRA[:40_000] + bytes(len(FOGRA) - 40_000), "damaged or cut short"),
        (FOGRA[:8] + b"\4" + FOGRA[9:], "use `pdfx` x4"),
        (b"PK\3\4 and so on", "unpack it"),
        (b"", "not an ICC profile"),
        (None, "check its name"),
    ],
    ids=["rgb", "short", "blank", "half blank", "version 4", "zip", "empty", "missing"],
)
def test_a_bad_profile_names_the_cure_and_leaves_the_earlier_file(tmp_path, data, message):
    project(tmp_path, text())
    write(tmp_path, {"out.pdf": b"earlier"} | ({} if data is None else {"p.icc": data}))
    flags = "--pdfx", "x1a", "--icc", tmp_path / "p.icc", "-o", tmp_path / "out.pdf"
    result = run("build", tmp_path, *flags)
    assert (result.exit_code, message in " ".join(result.output.split())) == (2, True)
    assert (tmp_path / "out.pdf").read_bytes() == b"earlier"


def test_drivethru_gets_x1a_at_its_size_and_limit_with_each_back_first(tmp_path):
    loaded = project(tmp_path, block("black"), back=[block("cmyk(0, 0, 90, 0)")], poker=True)
    built = loaded.build(shop="drivethru")
    assert "each back, then its front" in built.summary
    with pikepdf.open(built.path) as pdf:
        assert pdf.docinfo.GTS_PDFXVersion == "PDF/X-1a:2003"
        assert [list(page.MediaBox) for page in pdf.pages] == [[0, 0, 198, 270]] * 2
        assert list(pdf.pages[0].TrimBox) == [9, 9, 189, 261]
    assert Plates(built.path, 1, bleed=0).colors_in(0.1, 0.1, 69.6, 95) == {(0, 0, 90, 0)}
    assert 235 < Plates(built.path, 2).most_ink <= 240


@pytest.mark.skipif(sys.platform != "linux", reason="other systems' folders cannot be chosen")
def test_drivethru_uses_the_systems_swop_or_says_that_it_has_none(tmp_path, monkeypatch):
    for name in ("XDG_DATA_HOME", "XDG_DATA_DIRS"):
        monkeypatch.setenv(name, str(tmp_path / "system"))
    loaded = project(tmp_path / "game", text(), poker=True)
    built = loaded.build(shop="drivethru")
    assert intent_of(built.path) == ("FOGRA39", FOGRA)
    assert "which this computer lacks, so FOGRA39L Coated was used" in " ".join(built.notes)

    swop = renamed("Web (SWOP) v2  ")
    write(tmp_path / "system/color/icc", {"a.icc": FOGRA[:999], "b.icc": FOGRA, "c/d.ICM": swop})
    built = loaded.build(shop="drivethru")
    assert intent_of(built.path) == ("CGATS TR 001", swop)
    assert "lacks" not in " ".join(built.notes)


@pytest.mark.parametrize("command", ["build", "check"])
def test_a_size_that_drivethru_does_not_make_is_refused(tmp_path, command):
    project(tmp_path, text())
    earlier = write(tmp_path, {f"{tmp_path.name}-drivethru.pdf": b"earlier"}).glob("*.pdf")
    result = run(command, tmp_path, "--shop", "drivethru")
    assert result.exit_code == 2
    assert re.search(r"60 x 80 mm.*US Poker \(63.5 x 88.9 mm\)", " ".join(result.output.split()))
    assert [each.read_bytes() for each in earlier] == [b"earlier"]


def test_colours_out_of_gamut_are_warned_of_only_for_a_press(tmp_path):
    colors = "lime", "tan", "black", "white", "firebrick", "cmyk(100, 0, 0, 0)"
    blocks = (block(color, 10, 10 + 5 * n, 20, 5) for n, color in enumerate(colors))
    loaded = project(tmp_path, *blocks, text("a {color:blue}b{/color}", y=60))
    assert loaded.check() == ()
    lime, blue = loaded.check(pdfx="x4")
    assert (lime.code, lime.message[:7], blue.message[:7]) == ("P013", "#00ff00", "#0000ff")
    saved = cardloom.load(write(tmp_path, {"cardloom.toml": 'version = 1\n[print]\npdfx = "x4"\n'}))
    assert saved.check() == (lime, blue)
    offered = re.search(r"use (#\w{6})", lime.fix)[1]
    assert project(tmp_path, block(offered)).check(pdfx="x4") == ()


@BOTH
def test_an_svgs_black_text_is_vector_and_black_ink_alone(tmp_path, pdfx):
    words = (
        '<text x="1" y="4" font-size="2.5">Hé jo</text><text x="1" y="8" font-size="2">B8</text>'
    )
    loaded = project(
        tmp_path, block("cmyk(0, 0, 40, 0)"), image("logo"), logo_svg=SVG.format(words)
    )
    path = loaded.build(pdfx=pdfx).path
    with pikepdf.open(path) as pdf:
        assert not any(d.get("/Subtype") == "/Image" for d in dictionaries(pdf.Root, set()))
    made = Plates(path)
    assert made.colors_in(10, 10, 40, 40) == {(0, 0, 40, 0), (0, 0, 40, 100)}
    [rgb, _] = page_images(loaded.build(paper="card").path, 10)
    inked = made.within(10, 10, 40, 40, "Black") > 50
    drawn = np.asarray(rgb.crop((100, 100, 500, 500)))[..., 0] < 128
    assert (inked & drawn).sum() > 0.75 * (inked | drawn).sum()


def test_text_that_becomes_pixels_is_said_to(tmp_path):
    art = SVG.format('<g opacity=".5"><text y="8">A</text><circle r="4"/></g>')
    notes = project(tmp_path, image("logo"), logo_svg=art).build(pdfx="x4").notes
    assert any("the text of 1 SVG" in note for note in notes)


@pytest.mark.parametrize("backs", ["none", "separate"])
def test_drivethru_gets_its_pairs_of_pages_whatever_is_saved_for_home(tmp_path, backs):
    write(tmp_path, {"cardloom.toml": f'version = 1\n[print]\nbacks = "{backs}"\n'})
    loaded = project(tmp_path, text("Face"), back=[text("Rear")], poker=True)
    assert [each.strip() for each in page_texts(loaded.build(shop="drivethru").path)] == [
        "Rear",
        "Face",
    ]
    assert any("in pairs" in note for note in loaded.build(shop="drivethru", backs=backs).notes)
