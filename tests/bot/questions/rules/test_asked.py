import pytest

from tests.bot.questions.written import cards, made

STEM = "Which country left the war in 1917?"


@pytest.mark.parametrize(
    "rest",
    [
        "\n\na) Italy\n\nb) Russia\n\nc) Japan\n\nAnswer: B",
        "\n\nA. Italy\n\nB. Russia\n\nC. Japan\n\nCorrect answer: Russia",
        "\n\n1. Italy\n2. Russia\n3. Japan\n\nB",
        "\n\na) Italy\n\nb) **Russia**\n\nc) Japan",
        "\n\n- Italy\n- Russia ✓\n- Japan",
        " a) Italy b) Russia c) Japan\n\nAnswer: b",
        "\n\na) Italy\n\nb) Russia\n\nc) Japan\n\n## Answers\n\n1-b, 2-a",
    ],
)
def test_a_question_is_taken_with_the_key_that_the_file_gives(rest):
    [question] = made(f"Q1. {STEM}{rest}").questions
    assert (question.stem, question.answer, question.distractors) == (STEM, "Russia", ("Italy", "Japan"))


@pytest.mark.parametrize(
    "rest",
    [
        "\n\na) Italy\n\nb) Russia\n\nc) Japan",
        "\n\na) **Italy**\n\nb) **Russia**\n\nc) Japan",
        "\n\na) Italy\n\nb) Russia\n\nc) Japan\n\nAnswer: e",
        "\n\na) Italy\n\nb) Russia\n\nc) Japan\n\nAnswer: b and c",
        "\n\n- **Russia**\n- It signed a separate peace\n- Its army had collapsed",
    ],
)
def test_without_one_clear_key_no_question_is_taken(rest):
    assert made(STEM + rest).questions == ()


def test_wrong_options_are_not_taken_for_facts():
    material = made(
        "Which is true?\n\n1. A virus is a cell that makes its own food.\n2. Viruses need a host."
    )
    assert material.cards == ()


def test_a_question_with_its_answer_becomes_a_card():
    material = made("Q: Why is the sky blue?\nA: Air scatters short waves most.", "notes.txt")
    assert cards(material) == {"Why is the sky blue?": "Air scatters short waves most."}
