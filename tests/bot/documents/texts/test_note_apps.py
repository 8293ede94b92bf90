import pytest

from bot.documents.model import Kind, Unreadable
from bot.documents.read import read_document
from tests.bot.documents.files import cards, items, outline, rows, texts

OBSIDIAN = """---
tags: [geo, rivers]
---
# Rivers

A [[delta]] is built from ==sediment== at the mouth of a [[River systems|river]]. ^a1b2c3

> [!note] Definition
> A **tributary** flows into a larger river. #exam

A **levee** is a raised bank %%check this

later%% along a channel.

![[Pasted image 20261002.png]]

An estuary is part of a [[geo/water/River#^f00ba4]], and `5 %% 2 %% 1` is code.
"""
DECK = """#flashcards

Capital of Peru::Lima
la mer:::the sea
What is `std::vector`?::An array that grows

Name the two purines
?
Adenine and guanine

Water boils at ==100 °C==.
"""
LOGSEQ = """title:: Cells

- ## Organelles
  id:: 650c1f2e-1111-2222-3333-444455556666
\t- What builds proteins? #card
\t  card-repeats:: 4
\t\t- The ribosome
\t- DONE The {{cloze nucleus}} holds the genes
\t  :LOGBOOK:
\t  CLOCK: [2026-10-02 Fri 10:00:00]
\t  :END:
\t- It is larger than ((650c1f2e-1111-2222-3333-444455556666))
"""


def read(name, text):
    return read_document(name, text.encode())


def toggle(summary, body):
    return f'<ul class="toggle"><li><details open=""><summary>{summary}</summary>{body}</details></li></ul>'


def test_an_obsidian_note_reads_as_obsidian_shows_it():
    document = read("note.md", OBSIDIAN)
    assert texts(document) == [
        "Rivers",
        "A delta is built from sediment at the mouth of a river.",
        "Definition",
        "A tributary flows into a larger river.",
        "A levee is a raised bank along a channel.",
        "An estuary is part of a River, and 5 %% 2 %% 1 is code.",
    ]
    assert [part.split()[0].strip(",.") for part in document.left_out] == [
        "Pictures",
        "Comments",
        "Properties",
    ]


async def test_obsidian_cards_become_cards(ada):
    assert cards(read("deck.md", DECK)) == [
        ("Capital of Peru", "Lima"),
        ("la mer", "the sea"),
        ("the sea", "la mer"),
        ("What is std::vector?", "An array that grows"),
        ("Name the two purines", "Adenine and guanine"),
        ("Water boils at _____.", "100 °C"),
    ]
    assert (await ada.say("/learn", {"deck.md": DECK})).data["cards"] == 6


def test_two_colons_make_no_card_in_other_notes():
    assert texts(read("c.md", "Use std::vector for a List<String>.")) == [
        "Use std::vector for a List<String>."
    ]


def test_logseq_cards_come_without_their_properties():
    document = read("page.md", LOGSEQ)
    assert (document.title, outline(document)) == ("Cells", [(2, "Organelles")])
    assert cards(document) == [
        ("What builds proteins?", "The ribosome"),
        ("The _____ holds the genes", "nucleus"),
    ]
    assert len(document.elements) == 3
    assert "It is larger than …" in document.left_out[0]


def test_notion_toggles_become_cards():
    page = (
        '<article class="page sans"><header><h1>Cells</h1>'
        '<table class="properties"><tr><th>Status<td>Done</table>'
        f'</header><div class="page-body">{toggle("Osmosis", "<p>The movement of water</p>")}'
        + toggle(
            "Organelles", toggle("Where is DNA kept?", "<p>In the nucleus</p>") + "<p>There are more.</p>"
        )
    )
    assert texts(read("a.html", page)) == [
        "Cells",
        "Osmosis — The movement of water",
        "Organelles",
        "Where is DNA kept? — In the nucleus",
        "There are more.",
    ]
    exported = read(
        "Cells 2cd7ab29a11e80bea100ed002a880884.md", "- Osmosis\n    \n    The movement of water\n"
    )
    assert (exported.title, cards(exported)) == ("Cells", [("Osmosis", "The movement of water")])


def test_elsewhere_only_a_toggle_that_asks_is_a_card():
    folded = "> [!question]- What is a delta?\n> Sediment at a mouth\n\n> [!tip]- Why?\n> It slows.\n"
    assert cards(read("a.md", folded)) == [("What is a delta?", "Sediment at a mouth")]
    assert cards(read("a.html", toggle("Show more", "<p>Rivers flow.</p>"))) == []


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.md", "A ~~straight~~ wide bend.\n\n~~A **levee** is a pool.~~"),
        ("a.html", "<p>A <del>straight</del> wide bend.<s><p>A levee is a pool.</p></s>"),
        ("b.html", '<p>A <span style="text-decoration: line-through">straight</span> wide bend.'),
        (
            "c.html",
            "<style>.c3{text-decoration:line-through}</style>A <b class=c3>x</b> wide bend.",
        ),
        ("a.tex", "A \\sout{straight} wide bend.\n\n\\st{A \\textbf{levee} is a pool.}"),
    ],
)
def test_struck_out_text_is_not_taught(name, text):
    document = read(name, text)
    assert (texts(document), document.left_out) == (["A wide bend."], ("Struck-out or deleted text.",))


@pytest.mark.parametrize("depth", [10, 100])
def test_a_deep_list_loses_nothing(depth):
    document = read("a.md", "".join(f"{'  ' * n}- level {n}\n" for n in range(depth)) + "\nThe end.")
    assert items(document)[9] == (10, "", "level 9")
    assert f"level {depth - 1}" in " ".join(texts(document))
    assert texts(document)[-1] == "The end."


def test_tags_nested_past_the_limit_are_refused_with_it():
    with pytest.raises(Unreadable, match="3,000 deep"):
        read("a.html", "<div>" * 3001)


def test_markdown_extensions():
    text = (
        "---\n{}\n---\n<div>\n**Osmosis**[^1] costs $5 or $6, and $a_1 * b_1$ is kept.\n</div>\n\n"
        "Cell\n: a unit of life\n\n- [x] Stain it\n\n"
        "##Sums\n\n\\begin{align}a &= b\\end{align}\n\n[^1]: Of water.\n"
    )
    assert texts(read("a.md", text)) == [
        "Osmosis costs $5 or $6, and $a_1 * b_1$ is kept.",
        "Cell: a unit of life",
        "Stain it",
        "Sums",
        "\\begin{align}a &= b\\end{align}",
        "Of water.",
    ]


def test_a_displayed_formula_among_words_is_a_formula():
    assert texts(read("a.html", "<p>Either \\[\nx = 1\n\\] or \\(y\n= 2\\).")) == [
        "Either $x = 1$ or $y = 2$."
    ]


def test_a_saved_page_gives_each_formula_once_and_no_links():
    source = '<annotation encoding="application/x-tex">{\\displaystyle x^2}</annotation>'
    page = (
        f'<a href="#main">Jump to search</a><p>Take <span class="katex"><math><mi>x</mi>{source}</math>'
        "<span>x2</span></span> and <math><mfrac><mn>1</mn><mn>3</mn></mfrac></math>."
        "<table><tr><td><h2>Layout</h2><table><tr><td>a<td><p>b<p>c</table></table>"
    )
    document = read("a.html", page)
    assert texts(document, Kind.PARAGRAPH) == ["Take $x^2$ and $\\frac{1}{3}$."]
    assert (outline(document), rows(document)) == ([(2, "Layout")], [("a", "b c")])


@pytest.mark.parametrize("name", ["a.txt", "a.md"])
def test_one_fact_a_line_stays_so(name):
    lines = [
        "lec 1 - origins",
        "congress of vienna 1815, the big four redraw the map of europe and put the old kings back on top",
        "metternich wants a balance of power so nobody can do a napoleon again",
        "france loses its conquests but keeps the borders of 1790",
        "lec 2 - revolts",
        "july 1830 paris rises and charles X runs off to england",
        "belgium breaks away from the netherlands the same summer",
        "poland tries too but russia crushes it in 1831",
    ]
    document = read(name, "\n".join(lines).replace("\nlec", "\n\nlec"))
    assert texts(document) == lines
    assert name == "a.md" or outline(document) == [(1, lines[0]), (1, lines[4])]
