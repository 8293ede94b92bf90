import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import questions as measure
from bot.documents.model import Document, Element, Kind
from bot.questions.compose import LONG, compose
from bot.questions.gate import Gate
from tests.bot.questions.written import made

PIECES = [
    "Osmosis",
    " is ",
    " a ",
    " the ",
    "process",
    "water",
    " called ",
    ", ",
    ". ",
    ": ",
    " - ",
    "(",
    ")",
    "$",
    "x = 1",
    " because ",
    "In 1765",
    "John Adams",
    " wrote ",
    "?",
    "___",
    "a) ",
    "Answer: ",
    "“",
    "”",
    "This ",
    " heißt ",
    ", wenn ",
    " est ",
    " → ",
    " = ",
    "three",
    " and ",
    "İ",
    "\\frac{a}{b}",
    "*",
    "[",
    "{",
]
lines = st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map(
    lambda parts: " ".join("".join(parts).split())
)
elements = st.builds(
    Element,
    kind=st.sampled_from(Kind),
    text=lines,
    page=st.none() | st.integers(1, 3),
    level=st.integers(0, 3),
    marker=st.sampled_from(["", "1.", "2.", "a)", "b)"]),
    bold=st.sampled_from([(), ("Osmosis",), ("water", "(")]),
    cells=st.lists(lines, max_size=3).map(tuple),
)


@pytest.fixture(scope="module")
def samples():
    if not measure.NOTES.is_dir():
        pytest.skip("the sample notes are not at ../shared/data/notes")
    # The lab manual takes as long as the rest together, and is far from every limit here.
    return list(measure.samples(measure.NOTES, skipping=("biology_lab_manual.pdf",)))


@given(st.lists(elements, max_size=10), st.booleans())
def test_no_document_breaks_the_rules(parts, slides):
    material = compose(Document("Notes", tuple(parts), slides=slides))
    assert {item.topic for item in (*material.questions, *material.cards)} <= set(material.topics)


def test_notes_that_teach_nothing_give_nothing():
    material = made("Went to the library today. It was closed, so we had lunch. Must remember to email Sam!")
    assert (material.questions, material.cards) == ((), ())


def test_objectives_and_exercises_are_not_taken_for_facts():
    material = made(
        """
        # Cells
        ## Learning objectives
        - Mitosis: explain each stage in your own words
        - Meiosis: compare the stages with mitosis
        ## Exercises
        A ribosome is a sac that digests worn-out parts of the cell. True or false?
        """
    )
    assert material.cards == ()


def test_the_teachers_own_question_comes_first():
    material = made(
        """
        - Solute: a substance dissolved in a liquid
        - Solvent: the liquid that does the dissolving
        - Precipitate: a solid that forms in a reaction

        Which gas turns limewater cloudy?
        a) Oxygen
        b) Carbon dioxide
        c) Hydrogen
        Answer: b
        """,
        "notes.txt",
    )
    assert [question.origin == "file" for question in material.questions][:2] == [True, False]


def test_the_rules_load_nothing_heavy():
    script = "import sys, bot.questions.compose; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout
    assert {"sqlalchemy", "pydantic", "aiohttp", "pypdf", "numpy"}.isdisjoint(loaded.split())


def test_every_long_sample_gives_a_quiz_and_a_sitting_of_cards(samples):
    long = [one.material for one in samples if (one.material.pages or 0) >= 5]
    assert len(long) >= 5
    assert all(len(material.questions) >= 5 and len(material.cards) >= 10 for material in long)


def test_the_textbook_chapters_cover_their_glossaries_without_flooding(samples):
    chapters = [one for one in samples if one.path.with_suffix(".gold.json").exists()]
    glossaries = [measure.glossary_of(one.path) for one in chapters]
    hits = [measure.covered(terms, one.material) for terms, one in zip(glossaries, chapters, strict=True)]
    assert sum(map(len, hits)) >= 0.6 * sum(map(len, glossaries))
    assert max(map(measure.density, chapters)) <= 3


def test_every_sample_item_quotes_its_document(samples):
    for one in samples:
        text, gate = "\n".join(element.text for element in one.document.elements), Gate()
        assert [card.quote for card in one.material.cards if card.quote not in text] == []
        assert [q.stem for q in one.material.questions if q.quote not in text] == []
        assert [q.stem for q in one.material.questions if gate.admit(q, text)] == []


def test_a_long_text_is_asked_about_in_all_its_parts():
    filler = "Nothing much more happened in the valley after the end of the long winter. " * (LONG // 140)
    rivers = "- Delta: a fan of silt at a mouth\n- Meander: a wide loop in a channel"
    ice = "- Moraine: a ridge of rubble\n- Crevasse: a deep crack in moving ice"
    material = made(f"# Rivers\n{rivers}\n\n{filler}\n\n# Glaciers\n{ice}\n\n{filler}")
    filed = {card.front: card.topic for card in material.cards}
    assert (filed["Delta"], filed["Moraine"]) == ("Rivers", "Glaciers")
