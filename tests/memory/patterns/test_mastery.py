from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks import mastery as measure
from memory.patterns.mastery import MARKS, MASTERY, PATH
from tests.memory.patterns.folding import Mind
from tests.world import MONDAY

DAY = timedelta(days=1)


@given(st.text("01", max_size=300), st.sampled_from("01"))
def test_an_answer_moves_the_level_its_own_way_and_the_state_stays_small(marks, last):
    mind = Mind()
    before, after = mind.mark(MONDAY, marks), mind.mark(MONDAY, last)
    assert after.level >= before.level if last == "1" else after.level <= before.level
    assert len(after.marks) <= MARKS
    assert 1 <= len(after.path) <= PATH


def test_more_answers_narrow_the_range_and_time_widens_it():
    def width(mastery, when):
        low, high = mastery.range_at(when)
        return high - low

    few, many = Mind().mark(MONDAY, "110"), Mind().mark(MONDAY, "110" * 12)
    assert width(many, MONDAY) < width(few, MONDAY)
    assert width(many, MONDAY) < width(many, MONDAY + 20 * DAY)


def test_a_right_answer_counts_for_less_when_it_was_easier_to_guess():
    def after_one(options):
        mind = Mind()
        mind.answer(MONDAY, 1, 1, chosen="right", options=options)
        return mind.of(MASTERY, 1).level

    assert 0.5 < after_one(2) < after_one(5)


def test_guessing_is_not_knowing():
    assert Mind().mark(MONDAY, "0001" * 10).level < 0.2


def test_missing_what_the_class_missed_costs_less():
    tallies = {}
    for _ in range(12):
        Mind(tallies).answer(MONDAY, 1, "hard", chosen="wrong")
    unlucky, careless = Mind(tallies), Mind(tallies)
    unlucky.answer(MONDAY, 1, "hard", chosen="wrong")
    careless.answer(MONDAY, 1, "ordinary", chosen="wrong")
    assert careless.of(MASTERY, 1).level < unlucky.of(MASTERY, 1).level < 0.5


def test_missing_one_question_again_and_again_does_not_make_it_hard():
    mind = Mind()
    difficulties = [mind.answer(MONDAY, 1, 1, chosen="wrong").difficulty for _ in range(10)]
    assert difficulties[-1] == difficulties[1]


def test_spaced_answers_fade_more_slowly_than_crammed_ones():
    spaced, end = Mind(), MONDAY + 12 * DAY
    for day in (0, 4, 8, 12):
        lasting = spaced.mark(MONDAY + day * DAY, "11111")
    crammed = Mind().mark(end, "1" * 20)
    assert crammed.level_at(end + 30 * DAY) < lasting.level_at(end + 30 * DAY) < lasting.level


def test_a_learner_who_catches_up_can_show_it():
    assert Mind().mark(MONDAY, "0" * 60 + "1" * 15).level > 0.7


def test_the_path_spans_the_whole_history():
    path = Mind().mark(MONDAY, "0" * 200 + "1" * 200).path
    assert max(path[1 : len(path) // 2]) < 20 < 80 < min(path[len(path) // 2 + 2 :])


def test_auc_counts_ties_by_half():
    assert measure.auc([0.1, 0.5, 0.5, 0.9], [False, False, True, True]) == 0.875


def test_a_prediction_is_made_before_its_answer_is_seen():
    rows = [{"student": "a", "question": n % 3, "topic_id": 1, "t": n, "correct": True} for n in range(6)]
    changed = [*rows[:-1], {**rows[-1], "correct": False}]
    assert list(measure.predictions(rows)) == list(measure.predictions(changed))


def test_the_measure_names_a_missing_column(tmp_path):
    (tmp_path / "log.csv").write_text("student,question,t,correct\n")
    with pytest.raises(SystemExit, match="no column called topic_id"):
        measure.main(tmp_path / "log.csv")


def test_real_answers_are_predicted_well(shared_data):
    rows = measure.read(shared_data / "answers" / "forget_se_dev.csv")
    assert measure.auc(list(measure.predictions(rows)), [row["correct"] for row in rows]) >= 0.75
