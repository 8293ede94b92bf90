"""Problem files, and the problems that ship."""

import pytest

from bot.code.problems.catalog import built_in
from bot.code.problems.files import read_problems
from bot.diagnosis.grading.cases import Origin
from bot.diagnosis.grading.harness import Harness
from bot.diagnosis.grading.suite import suite_of
from bot.diagnosis.names import banned_use
from tests.bot.code.programs import DOUBLE, submit


async def test_every_built_in_problem_works(sandbox):
    """A solution that fails its tests, or inputs that do not work, would raise."""
    assert len(built_in()) >= 60
    for problem in built_in().values():
        suite = await suite_of(problem, Harness(sandbox))
        assert sum(case.origin is Origin.INPUT for case in suite.cases) >= 4, problem.id
        assert problem.tags, problem.id
        assert banned_use(suite.solution, problem.banned) is None, problem.id
        assert all(f"{name}(" in problem.statement for name in suite.functions), problem.id


async def test_practice_goes_by_id_title_or_tag_and_starts_easy(ada):
    assert (await ada.say("/practice")).data["difficulty"] == 1
    assert (await ada.press("practice")).data["id"] != next(iter(built_in()))
    assert (await ada.say("/practice Sum to n")).data["id"] == "sum-to-n"
    assert "total(4)" not in ada.last.text
    assert "dictionaries" in (await ada.say("practice dictionaries")).data["tags"]
    assert (await ada.say("/practice recurson")).error == "unknown_problem"
    assert "recursion" in (await ada.press("recursion")).data["tags"]
    assert "sum-to-n" in (await ada.say("/problems recursion")).text


async def test_a_file_adds_problems_for_its_sender_alone(ada, bob):
    assert (await ada.say("/problems", {"week1.toml": DOUBLE})).data["problems"] == ["double"]
    assert (await ada.say("/practice")).data["id"] == "double"
    assert (await submit(ada, "def double(n):\n    return n + n\n"))["status"] == "passed"
    [event] = await ada.events("submission")
    assert (event.course_id, event.tags) == ((await ada.learner()).course_id, ("week 1",))
    assert (await bob.say("/practice double")).error == "unknown_problem"


async def test_problems_can_be_pasted(ada):
    assert (await ada.say(f"/problems ```toml{DOUBLE}```")).data["problems"] == ["double"]


async def test_a_file_with_no_command_is_asked_about_and_replaces_the_older_version(ada):
    await ada.say("/problems", {"week1.toml": DOUBLE})
    confirm = (await ada.say(files={"week1.toml": DOUBLE.replace("Double it", "Twice")})).button("confirm")
    assert (await ada.say("/practice double")).data["title"] == "Double it"
    await ada.press(confirm)
    assert (await ada.say("/practice double")).data["title"] == "Twice"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no problem in it"),
        ("[[problem]\n", "not valid TOML"),
        (DOUBLE + DOUBLE, "2 problems have the id double"),
        (DOUBLE.replace("statement", "statment"), "statement is missing"),
        (DOUBLE.replace('expect = "4"', 'expect = "four"'), "test 1: expect must be a Python literal"),
        (DOUBLE.replace(', expect = "4"', ""), "needs either call and expect"),
        (DOUBLE.replace("2 * n", "2 *"), "the solution is not valid Python"),
        (DOUBLE + DOUBLE.replace('"double"', '"b"').replace("2 * n", "3 * n"), "double(2) gives 6, not 4"),
        (DOUBLE + 'inputs = "[1 / 0]"', "inputs does not work: ZeroDivisionError"),
        (DOUBLE + 'inputs = "[1]"', "must give strings"),
        (DOUBLE + "inputs = \"['dubble(1)']\"", "fails on all of inputs"),
    ],
    ids=lambda value: value[-20:],
)
async def test_a_bad_file_is_refused_whole_with_its_cause(ada, text, cause):
    said = await ada.say("/problems", {"week1.toml": text})
    assert said.error == "bad_problem_file"
    assert cause in said.text
    assert (await ada.say("/practice double")).error == "unknown_problem"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding):
    text = DOUBLE.replace("Double it", "Café")
    assert read_problems(text.replace("\n", "\r\n").encode(encoding)) == read_problems(text.encode())
