import pytest

from bot.courses.posing import topic_shown


@pytest.mark.parametrize(
    ("topic", "answer", "distractors", "shown"),
    [
        ("Beta blockers", "Beta blocker", ["Statin"], ""),
        ("Osmosis in plants", "osmosis", [], ""),
        ("Mitosis and meiosis", "Mitosis", ["Meiosis", "Lysis"], "Mitosis and meiosis"),
        ("Transport", "port", ["dock"], "Transport"),
    ],
)
def test_a_topic_is_left_out_where_it_would_give_the_answer_away(topic, answer, distractors, shown):
    assert topic_shown(topic, answer, distractors) == shown
