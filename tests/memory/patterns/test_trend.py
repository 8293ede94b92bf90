import pytest

from benchmarks.trends import figures
from memory.patterns.trend import Score, trend
from tests.memory.patterns.folding import Mind
from tests.world import MONDAY


@pytest.mark.parametrize(
    ("marks", "direction"),
    [
        ("", "insufficient_data"),
        ("000111", "insufficient_data"),
        ("11111" * 8 + "11010" * 8, "declining"),
        ("10000" * 8 + "11011" * 2 + "11010" * 6, "improving"),
        ("10100" * 4 + "11111" * 4, "improving"),  # though it ends high
        ("11010" * 5, "insufficient_data"),
        ("11010" * 6, "stalled"),
        ("11111" * 2, "solid"),
        ("11110" * 8, "solid"),
        ("00000" * 6 + "11111" * 6 + "00000" * 4, "declining"),  # the later change counts
        ("00000" * 6 + "11111" * 22, "solid"),  # an old rise is no longer news
    ],
)
def test_direction(marks, direction):
    assert trend(Mind().mark(MONDAY, marks)).direction == direction


def test_a_change_comes_with_the_counts_on_both_sides():
    found = trend(Mind().mark(MONDAY, "1" * 20 + "0" * 12))
    assert (found.before, found.lately) == (Score(20, 20), Score(0, 12))


def test_the_call_does_not_change_in_the_middle_of_a_quiz():
    mind = Mind()
    mind.mark(MONDAY, "1" * 20 + "00000")
    called = [trend(mind.mark(MONDAY, "0")).direction for _ in range(5)]
    assert len(set(called[:4])) == 1
    assert called[3] != called[4] == "declining"


def test_luck_is_rarely_called_a_trend_and_real_moves_mostly_are():
    found = figures(100)
    assert found["steady, ever called improving or declining"] <= 0.1
    assert found["rise, called improving at the end"] >= 0.75
    assert found["fall, called declining at the end"] >= 0.75
