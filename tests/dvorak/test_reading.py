import pytest
from hypothesis import given
from hypothesis import strategies as st

from cardloom.dvorak import DddRecord, as_markup, as_plain, decode_ddd, read_deck, write_ddd
from tests.dvorak.reading import SAMPLES, cards, read, value

HARBOUR = (SAMPLES / "harbour.ddd").read_text("utf-8")


def test_the_sample_deck():
    deck, problems = read(HARBOUR)
    assert problems == []
    assert (deck.title, deck.metadata) == ("Harbour", {"players": "2-4", "x-cost": "0"})
    assert [(c.tag, c.count, c.category, c.family, c.plays_as) for c in deck.cards] == [
        ("tug", 2, "Thing", "Harbour", "thing"),
        ("barge", 1, "Thing", "Harbour", "thing"),
        ("squall", 1, "Action", "Harbour", "action"),
        ("curfew", 1, "Harbour", "", "rule"),
    ]
    tug, barge, squall, _ = (card.attributes for card in deck.cards)
    assert tug["text"] == 'Say "toot"; tow a <b>Thing</b>.'
    assert tug["acknowledgement"] == "Game: cardloom; art: public domain"
    assert (tug["corner"], barge["corner"], barge["flavour"]) == ("2", "5", "Afloat, mostly.")
    assert squall["bar-background-colour"] == "#660000"


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_files_as_editors_save_them(codec, line_end):
    saved = HARBOUR.replace("\n", line_end).encode(codec)
    assert cards(decode_ddd(saved)) == cards(HARBOUR)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (';; TEXT : Action: say "hi" ;;', 'Action: say "hi"'),
        ("text: a/* ; } */b", "a b"),
        ('text: /* c */ "a; } /* b */" /* c */', "a; } /* b */"),
        ("text: one\n   Action: two", "one Action: two"),
        ("text: one /*\n name: x */", "one"),
        ("text: ", ""),
        ('text: ""', ""),
        ("text: ^ and ^", "up and up"),
        (r'text: "\^ \$ \${name} \\ \n &#94; $5 ${"', r"^ $ ${name} \ \n ^ $5 ${"),
        ("text: Stop! important things", "Stop! important things"),
        ("text: a ! IMPORTANT", "a"),
        ('text: "${parent.text}|${parent.parent.name}|${x-unset}|${NAME}"', "up|||a"),
        ("text: first } A { text: second", "second"),
    ],
)
def test_values(body, expected):
    assert value(body, above="text: up") == expected


def test_a_caret_is_expanded_once_and_references_for_each_card():
    found = cards("""a { parent: kind } b { parent: kind; text: ^! }
        kind { text: "^ kind ${name}"; count: 3 } deck { text: top } Empty {}""")
    assert {tag: (card.attributes["text"], card.count) for tag, card in found.items()} == {
        "a": ("top kind a", 3),
        "b": ("top kind b!", 3),
        "empty": ("top", 1),
    }
    assert found["empty"].attributes["name"] == "Empty"


def test_roles_override_and_are_not_inherited():
    text = "deck{} thing{} a{role:card} b{parent:a} c{role:category} d{parent:c} e{role:category}"
    assert list(cards(text)) == ["a", "b", "d"]


def test_the_nearest_important_setting_wins():
    text = "deck{text:1!important} a{text:2!important} b{parent:a;text:3} c{text:4!important}"
    assert [card.attributes["text"] for card in cards(text).values()] == ["2", "4"]


@given(st.lists(st.lists(st.integers(0, 9), min_size=1, max_size=3), max_size=7), st.data())
def test_several_parents_are_ordered_as_python_orders_classes(choices, data):
    classes, text = [type("deck", (), {"text": "deck"})], "deck { text: deck }"
    for n, picks in enumerate(choices):
        bases = tuple(dict.fromkeys(classes[pick % len(classes)] for pick in picks))
        own = {"text": f"r{n}"} if data.draw(st.booleans()) else {}
        parents = ", ".join(base.__name__ for base in bases)
        text += f"r{n} {{ role: card; parent: {parents}; {f'text: r{n}' * bool(own)} }}"
        try:
            classes.append(type(f"r{n}", bases, own))
        except TypeError:
            assert [problem.code for problem in read(text)[1]] == ["V005"]
            return
    assert [c.attributes["text"] for c in cards(text).values()] == [c.text for c in classes[1:]]


def test_depth_is_unlimited():
    chain = "".join(f"r{n + 1} {{ parent: r{n} }}" for n in range(5000))
    assert cards("deck {} r0 { text: deep }" + chain)["r5000"].attributes["text"] == "deep"


def test_imports_come_first_and_once_with_paths_from_their_own_folder():
    files = {
        "lib/a.ddd": 'include: ../b.ddd; one { picture: p.png; text: <img src="i.png">; name: A }',
        "b.ddd": "deck { name: B } zero {}",
    }
    found = cards('two {} one { name: Mine } @import "lib\\a.ddd"; deck {include: b.ddd}', **files)
    assert list(found) == ["zero", "one", "two"]
    one = found["one"].attributes
    assert [one["name"], one["picture"], one["text"]] == [
        "Mine",
        "lib/p.png",
        '<img src="lib/i.png">',
    ]
    assert read_deck('@import "b.ddd";', "deck.ddd")[1][0].code == "V007"


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("Navy", "#000080"),
        ("#F00", "#ff0000"),
        ("rgb(100%, 0%, 50%)", "#ff0080"),
        ("hsl(120deg 100% 25%)", "#008000"),
        ("hwb(0 20% 20%)", "#cc3333"),
        ("rgba(255 255 255 / 50%)", "#808080"),
        ("transparent", "#000000"),
        ("", "#666666"),
    ],
)
def test_colours(written, expected):
    name = "bar-background-colour"
    assert value(f"{name}: {written}", name, above="card-background-colour: black") == expected


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("a<script>x('<b>')</script><style>b{}</style>b", "ab"),
        ("<B onclick='x()'>open", "<b>open</b>"),
        ("<img src='javascript:x()' onerror=x()>", "<img>"),
        ("<a href=' JavaScript:x()'>a</a>", '<a rel="noopener noreferrer">a</a>'),
        ("<p style='position:fixed;color:red'>a</div>", '<p style="color:red">a</p>'),
        (
            "1 < 2, a<b, <you> R&D &notice &copy;",
            "1 &lt; 2, a&lt;b, &lt;you&gt; R&amp;D &amp;notice ©",
        ),
        ("<marquee>words</marquee><!-- <b>no</b> --><textarea>kept", "wordskept"),
    ],
)
def test_html_is_cleaned(written, expected):
    assert value(f'text: "{written}"') == expected


_AWKWARD = st.lists(
    st.sampled_from([*'ab "\\^${};:<>&é\n', "/*", "*/", "${name}", "!important", "&amp;", "<b>"])
).map("".join)


@given(_AWKWARD)
def test_plain_text_survives_writing_and_reading(text):
    records = (
        DddRecord.of("deck", {}),
        DddRecord.of("a", {"text": as_markup(text), "x-raw": text}),
    )
    deck, problems = read(write_ddd(records))
    assert (deck.records, problems) == (records, [])
    assert as_plain(deck.cards[0].attributes["text"]) == " ".join(text.split())


def test_a_deck_is_written_back_with_its_carets_and_references():
    records = read(HARBOUR)[0].records
    assert read(write_ddd(records))[0].records == records
