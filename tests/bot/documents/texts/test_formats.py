import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.documents.bundle import MAX_FILES
from bot.documents.model import Cause, Kind, Unreadable
from bot.documents.read import read_document
from bot.notes.extract import material_of
from tests.bot.documents.files import PROSE, outline, paragraph, pdf, texts, zipped

SRT = """1
00:00:00,000 --> 00:00:03,500
A <i>méandre</i> is a bend, named in

2
00:00:04,000 --> 00:00:07,500
1599
by a poet.

3
00:00:20,000 --> 00:00:23,500
[Music]
It holds if a < b.
"""
VTT = """WEBVTT

NOTE ask about this

intro-7f3a
00:00.000 --> 00:03.500 align:start
<v Teacher>A<00:00:01.000><c> méandre</c> is a bend,

intro-7f3b
00:03.500 --> 00:07.500
A méandre is a bend,
named in 1599 by a poet.

00:20.000 --> 00:23.500
It holds if a &lt; b.
"""
RIVERS = "# Rivers\n\nA **meander** is a wide bend in the course of a river.\n"


def book(**more):
    page = '<?xml version="1.0"?><html><head><title/></head><body>{}</body></html>'
    files = {
        "mimetype": "application/epub+zip",
        "META-INF/container.xml": '<container><rootfile full-path="OPS/book.opf"/></container>',
        "OPS/book.opf": '<package xmlns:dc="urn:dc"><dc:title>Flüsse</dc:title><item id="b" href="a.xhtml"/>'
        '<item id="a" href="text/the%20first.xhtml"/><item id="c" href="lost.xhtml"/>'
        '<itemref idref="a"/><itemref idref="b"/><itemref idref="c"/></package>',
        "OPS/style.css": ".term { font-weight: bold }",
        "OPS/a.xhtml": page.format("<h1>Deltas</h1><p>They are <s/>fans.</p>"),
        "OPS/text/the first.xhtml": page.format(
            '<h1>Bends</h1><p>A <span class="term">méandre</span> winds.</p>'
        ),
    }
    return zipped(files | more)


def material(files):
    return material_of(zipped(files), lambda *_: None, name="Geography.zip")


@pytest.mark.parametrize("name", ["notes.ipynb", "notes.json"])
def test_a_notebook_gives_its_text_and_code(name):
    cells = [
        {"cell_type": "markdown", "source": RIVERS.splitlines(keepends=True)},
        {"cell_type": "code", "source": "print(1)", "outputs": [{"output_type": "stream", "text": "1"}]},
    ]
    document = read_document(name, json.dumps({"cells": cells, "nbformat": 4}).encode())
    assert texts(document) == ["Rivers", "A meander is a wide bend in the course of a river.", "print(1)"]
    assert document.elements[-1].kind is Kind.CODE
    assert document.left_out == ("What the code printed or drew.",)


@pytest.mark.parametrize(
    ("name", "text"), [("a.srt", SRT), ("a.vtt", VTT), ("a.txt", SRT), ("b.txt", VTT)], ids=range(4)
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_subtitles_give_the_sentences_that_were_spoken(name, text, encoding):
    document = read_document(name, text.replace("\n", "\r\n").encode(encoding))
    assert texts(document) == ["A méandre is a bend, named in 1599 by a poet.", "It holds if a < b."]


def test_an_epub_is_read_in_its_own_order():
    document = read_document("a.epub", book())
    assert (document.title, outline(document)) == ("Flüsse", [(1, "Bends"), (1, "Deltas")])
    assert texts(document, Kind.PARAGRAPH) == ["A méandre winds.", "They are fans."]
    assert document.elements[1].bold == ("méandre",)
    assert document.left_out[0] == "lost.xhtml: it is missing from the book."


def test_an_epub_with_drm_says_so():
    locked = book(**{"META-INF/encryption.xml": '<e><CipherReference URI="OPS/a.xhtml"/></e>'})
    with pytest.raises(Unreadable, match="DRM"):
        read_document("a.epub", locked)


async def test_each_file_of_a_zip_goes_to_its_own_reader(ada):
    files = {
        "week 10.txt": "Osmosis - the movement of water across a membrane",
        "week 2.md": RIVERS,
        "capitals.csv": "question,answer\nCapital of Peru,Lima\nCapital of Kenya,Nairobi\n",
        "water.pdf": pdf(paragraph(PROSE, 300)),
        "cut.pdf": b"%PDF-1.4",
        "cards.json": "[]",
        "plot.py": "# One\n# Two\n",
        "Pasted image.png": b"\x89PNG",
        ".trash/old.md": "A meander is a fish.",
        "__MACOSX/._week 2.md": b"\0\5",
    }
    made = material(files)
    assert made.topics == ("Water", "Rivers", "Week 10", "Capitals")
    assert {"Meander", "Capital of Peru"} <= {card.front for card in made.cards}
    assert {passage.page for passage in made.passages} == {None}
    reply = await ada.say("/learn", {"Geography.zip": zipped(files)})
    named = [part.partition(":")[0] for part in reply.data["left_out"]]
    assert named == ["cards.json", "cut.pdf", "plot.py", "Pasted image.png", ".trash"]


def test_a_latex_project_is_read_as_one_text():
    made = material(
        {
            "main.tex": "\\documentclass{a}\\usepackage{own}\\begin{document}\\input{parts/one}%\\input{x}",
            "own.sty": r"\newcommand{\R}{\mathbb{R}}",
            "parts/one.tex": r"The reals are written $\R$.",
        }
    )
    assert ([one.text for one in made.passages], made.left_out) == (
        [r"The reals are written $\mathbb{R}$."],
        (),
    )


def test_a_zip_that_only_wraps_another_is_opened_once():
    inner = zipped({"Rivers.md": RIVERS})
    assert material({"Export-Part-1.zip": inner}).topics == ("Rivers",)
    with pytest.raises(Unreadable, match="zip within the zip"):
        material({"outer.zip": zipped({"inner.zip": inner})})


def test_a_zip_is_refused_with_the_limit_that_it_passed():
    with pytest.raises(Unreadable, match="1,001 files of notes, and the limit is 1,000"):
        material({f"{number}.md": "a" for number in range(MAX_FILES + 1)})
    with pytest.raises(Unreadable, match="26 MB, and the limit is 25 MB"):
        material({"a.txt": bytes(13 << 20), "b.txt": bytes(13 << 20)})


PIECES = [
    *(
        "\n",
        "\n\n",
        " ",
        "é",
        "{",
        "}",
        "[",
        "]",
        "$",
        "$$",
        "&",
        "\\\\",
        "\\",
        "#1",
        "%%",
        "::",
        "?",
        "> ",
        "- ",
    ),
    *(
        r"\item",
        r"\def\a",
        r"\section",
        r"\footnote",
        r"\begin{tabular}",
        r"\end{tabular}",
        r"\'",
        r"\newcommand",
    ),
    *(
        "[!note]",
        "==",
        "#flashcards ",
        "#card",
        "[[",
        "]]",
        "<details>",
        "<summary>",
        "<sup>",
        "<math>",
        "<dd>",
    ),
]


@given(st.sampled_from(["a.tex", "a.md", "a.html"]), st.lists(st.sampled_from(PIECES), max_size=20))
def test_no_markup_is_taken_for_damage(name, pieces):
    cause = None
    try:
        read_document(name, ("Cell\n\n" + "".join(pieces)).encode())
    except Unreadable as error:
        cause = error.cause
    assert cause is not Cause.BROKEN
