from dataclasses import replace

import pytest

from bot.questions.gate import Fault, Gate
from memory.material import Question

NOTES = (
    "Osmosis is the movement of water across a membrane. "
    "The cell membrane (also called the plasma membrane) encloses the cell."
)
SOUND = Question(
    topic="Transport",
    stem="What is the movement of water across a membrane called?",
    answer="Osmosis",
    distractors=("Diffusion", "Lysis", "Exocytosis"),
    page=1,
    quote="Osmosis is the movement of water across a membrane.",
    origin="model",
)


def fault(**changes):
    return Gate().admit(replace(SOUND, **changes), NOTES)


def test_a_sound_question_is_admitted():
    assert fault() is None


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"distractors": (" osmosis", "Diffusion", "Lysis")}, Fault.SAME_OPTIONS),
        ({"distractors": ("The lysosome", "Lysosomes", "Lysis")}, Fault.SAME_OPTIONS),
        ({"distractors": ("Diffusion",)}, Fault.INCOMPLETE),
        ({"distractors": ("Diffusion", " ", "Lysis")}, Fault.INCOMPLETE),
        ({"quote": "Osmosis needs no energy."}, Fault.QUOTE_NOT_FOUND),
        ({"quote": ""}, Fault.QUOTE_NOT_FOUND),
        ({"answer": "Filtration"}, Fault.UNSUPPORTED),
        ({"answer": "Ion"}, Fault.UNSUPPORTED),
        ({"stem": "Which process, osmosis included, moves water?"}, Fault.STEM_HOLDS_ANSWER),
        ({"stem": "What does Figure 3 show?"}, Fault.MISSING_CONTEXT),
        ({"stem": "This moves water. What is its name?"}, Fault.MISSING_CONTEXT),
        ({"distractors": ("Diffusion", "Lysis", "All of the above")}, Fault.MISSING_CONTEXT),
        (
            {"stem": "Define osmosis.", "answer": "The movement of water across a membrane"},
            Fault.KEY_STANDS_OUT,
        ),
    ],
)
def test_a_faulty_question_is_dropped_with_its_reason(changes, expected):
    assert fault(**changes) is expected


def test_another_name_for_the_key_is_a_second_right_answer():
    assert Fault.SECOND_ANSWER is fault(
        stem="What forms the boundary?",
        answer="Cell membrane",
        distractors=("Plasma membrane", "Nucleus", "Cytosol"),
        quote="The cell membrane (also called the plasma membrane) encloses the cell.",
    )


def test_a_quote_may_differ_in_case_spacing_and_punctuation():
    assert fault(quote="osmosis  is the movement of water\nacross a membrane") is None


def test_signs_tell_formulas_apart():
    assert fault(answer="water", stem="What moves?", distractors=("$\\sin x$", "$-\\sin x$")) is None


def test_five_stems_with_one_answer_give_one_question():
    stems = [
        "How does water get in?",
        "Why do raisins swell?",
        "What wilts lettuce?",
        "What bursts blood cells?",
    ]
    gate = Gate()
    faults = [gate.admit(replace(SOUND, stem=stem), NOTES) for stem in (SOUND.stem, *stems)]
    assert faults == [None, *[Fault.REPEATED_ANSWER] * 4]


def test_a_known_question_is_not_asked_again_in_other_words():
    reworded = replace(SOUND, stem="The movement of water across a membrane is called what?")
    assert Gate(known=[SOUND]).admit(reworded, NOTES) is Fault.DUPLICATE


def test_a_dropped_question_does_not_block_a_sound_one():
    gate = Gate()
    assert gate.admit(replace(SOUND, quote="Invented."), NOTES) is Fault.QUOTE_NOT_FOUND
    assert gate.admit(SOUND, NOTES) is None


def test_a_teachers_own_question_may_have_a_long_key_but_not_a_missing_figure():
    long_key = {"stem": "Define osmosis.", "answer": "The movement of water across a membrane"}
    assert fault(**long_key, origin="file") is None
    assert fault(stem="What does Figure 3 show?", origin="file") is Fault.MISSING_CONTEXT


def test_a_rule_may_ask_for_one_key_again_on_another_fact():
    quote = "Roots take up soil moisture by osmosis."
    first = replace(SOUND, origin="term")
    second = replace(first, stem="Roots take up soil moisture by _____.", quote=quote)
    assert Gate(known=[first]).admit(second, quote) is None
