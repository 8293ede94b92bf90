import pytest

from bot.text.languages import Language
from bot.text.sentences import sentences
from bot.text.words import clip, closest, language_of, slips, stems, tokens


def test_tokens_have_no_case_accents_or_punctuation():
    assert tokens("Größe, l'ÉTÉ; C++ or C#? ﬁve") == ["grosse", "l", "ete", "c++", "or", "c#", "five"]


@pytest.mark.parametrize(
    ("one", "other", "language"),
    [
        ("the cells are dividing", "a cell divides", Language.ENGLISH),
        ("las células", "una célula", Language.SPANISH),
        ("die Häuser", "ein Haus", Language.GERMAN),
        ("des chevaux", "le cheval", Language.FRENCH),
    ],
)
def test_forms_of_a_word_share_a_stem(one, other, language):
    assert language_of(f"{one} {other}") is language
    assert stems(one, language) == stems(other, language) != []


def test_a_longer_word_is_another_word():
    assert stems("exam") != stems("example")


def test_near_matches():
    assert slips("mitocondira", "mitochondria") == 2
    assert closest("quizz", ["quit", "quiz", "cards"]) == ["quiz"]
    assert closest("plan", ["quiz"]) == []


def test_clipping_ends_on_a_word_where_it_can():
    assert clip("twelve chars", 12) == "twelve chars"
    assert clip("the cells, and more", 12) == "the cells…"
    assert clip("a mitochondrion", 12) == "a mitochond…"


def test_sentences_end_at_stops_and_lines_but_not_at_abbreviations():
    text = "Dr. Ott met U.S. troops, e.g. in Bonn. He left.\n\nno stop here\nnor here"
    assert sentences(text) == [
        "Dr. Ott met U.S. troops, e.g. in Bonn.",
        "He left.",
        "no stop here",
        "nor here",
    ]
