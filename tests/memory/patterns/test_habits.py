"""Misconceptions, confidence, rhythm and prerequisites."""

from datetime import UTC, timedelta

import pytest

from benchmarks.beliefs import BELIEFS, share_told
from memory.events import FlashcardRating
from memory.patterns.confidence import RATINGS, misjudgement
from memory.patterns.misconceptions import SLIPS_MADE, misconceptions
from memory.patterns.prerequisites import Link, Stated, combined, in_notes
from memory.patterns.rhythm import RHYTHM
from tests.memory.patterns.folding import Mind
from tests.world import MONDAY


def believes(mind):
    return misconceptions(mind.every(SLIPS_MADE))


def test_the_third_same_wrong_choice_is_a_misconception_and_two_right_answers_clear_it():
    mind, seen = Mind(), []
    for chosen in ("decreases", "decreases", "decreases", "right", "right"):
        mind.answer(MONDAY, 1, 7, chosen=chosen)
        seen.append(believes(mind).get(1))
    assert [bool(each) for each in seen] == [False, False, True, True, False]
    assert (len(seen[3].slips), seen[3].among, seen[3].latest.chosen) == (3, 4, "decreases")


def test_right_answers_to_other_questions_clear_it_only_in_a_long_run():
    mind = Mind()
    for _ in range(3):
        mind.answer(MONDAY, 1, "entropy", chosen="decreases", answer="increases")
    mind.mark(MONDAY, "1" * 7)
    assert believes(mind)
    mind.mark(MONDAY, "1")
    assert not believes(mind)
    mind.answer(MONDAY, 1, "entropy", chosen="decreases", answer="increases")
    assert len(believes(mind)[1].slips) == 4


def test_a_choice_that_is_lost_among_other_misses_is_no_belief():
    mind = Mind()
    for question, chosen in enumerate(("ohm", "watt", "ohm", "volt", "joule", "pascal", "hertz", "ohm")):
        mind.answer(MONDAY, 1, question, chosen=chosen, answer=f"unit {question}")
    assert not believes(mind)
    for question in (0, 2, 7) * 2:
        mind.answer(MONDAY, 1, question, chosen="ohm", answer=f"unit {question}")
    assert len(believes(mind)[1].slips) == 9


def test_at_most_one_guesser_in_twenty_is_ever_told_of_a_belief():
    assert share_told("none", terms=6, chance=0.25, learners=200, seed=1) <= 0.05


@pytest.mark.parametrize("belief", [name for name in BELIEFS if name != "none"])
def test_a_real_belief_is_found_among_other_misses(belief):
    assert share_told(belief, terms=6, chance=0.5, learners=40, seed=1) >= 0.9


def test_two_terms_taken_for_each_other_are_found_across_topics():
    mind = Mind()
    mind.answer(MONDAY, 1, 1, chosen="Meiosis", answer="Mitosis")
    mind.answer(MONDAY, 2, 2, chosen="mitosis", answer="meiosis")
    assert [found.swapped for found in believes(mind).values()] == [True, True]


@pytest.mark.parametrize(
    ("a", "b"), [("True", "False"), ("12", "3.5"), ("None of the above", "All of these")]
)
def test_an_option_that_means_nothing_alone_is_no_belief(a, b):
    mind = Mind()
    for question in range(4):
        mind.answer(MONDAY, 1, question, chosen=a, answer=b)
    mind.answer(MONDAY, 1, 9, chosen=b, answer=a)
    assert not believes(mind)


@pytest.mark.parametrize(
    ("ratings", "marks", "overconfident"),
    [("4443", "0010", True), ("1213", "11111", False), ("4444", "1111", None), ("44", "0000", None)],
)
def test_ratings_against_results(ratings, marks, overconfident):
    mind = Mind()
    for card, rating in enumerate(ratings):
        mind.log(MONDAY, FlashcardRating(topic_id=1, card_id=card, rating=int(rating)))
    found = misjudgement(mind.of(RATINGS, 1), mind.mark(MONDAY, marks))
    assert (found and found.overconfident) is overconfident


@pytest.mark.parametrize(("days", "every"), [((0, 1, 2, 9, 10), 1), ((0, 7, 14), 7), ((0, 7), 1)])
def test_how_often(days, every):
    mind = Mind()
    for day in days:
        mind.mark(MONDAY + timedelta(days=day), "1")
    assert mind.of(RHYTHM).every(UTC) == every


def test_a_days_sittings_add_up_without_the_breaks_between_them():
    mind = Mind()
    for day in range(3):
        for minute in (0, 10, 20, 300, 305):
            mind.mark(MONDAY + timedelta(days=day, minutes=minute), "1")
    assert mind.of(RHYTHM).usual_minutes == 25


def test_a_topic_needs_the_earlier_one_whose_terms_it_uses():
    texts = {
        1: "An allele is a form of a gene. Pedigree.",
        2: "A pedigree traces alleles. Each allele…",
        3: "One allele.",
    }
    assert in_notes(texts, [(1, "allele"), (2, "pedigree")]) == [Link(2, 1, "allele")]


def test_a_word_that_every_topic_uses_links_none():
    assert in_notes(dict.fromkeys(range(8), "Cells and more cells."), [(0, "cell")]) == []


def test_the_learners_word_beats_the_notes_and_no_circle_forms():
    stated = Stated(links=(Link(1, 3),), denied=(Link(4, 1),))
    found = [Link(2, 1, "a"), Link(3, 2, "b"), Link(4, 1, "c")]
    assert combined(stated, found) == [Link(1, 3), Link(2, 1, "a")]
