"""What is said of each kind of mistake."""

from pathlib import Path

from bot.code.hints.lessons import family, lesson
from bot.code.problems.catalog import built_in
from bot.diagnosis.leaks import seal, shows_sealed
from bot.diagnosis.mistakes.kinds import Mistake


def test_every_kind_has_its_lesson_its_practice_and_its_place_in_the_docs():
    docs = (Path(__file__).parents[3] / "docs" / "code-tutor.md").read_text("utf-8")
    tags = {tag for problem in built_in().values() for tag in problem.tags}
    for mistake in Mistake:
        taught = lesson(mistake)
        assert taught != lesson(None)
        assert f"`{mistake}`" in docs
        assert not taught.family or set(family(taught.family).tags) <= tags
        compile(taught.example, mistake, "exec")


def test_no_worked_example_holds_a_line_of_a_built_in_solution():
    sealed = seal("", *(problem.solution for problem in built_in().values()))
    assert [m for m in Mistake if shows_sealed(lesson(m).example, sealed)] == []
