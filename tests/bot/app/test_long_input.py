"""Long text gets a sane reply wherever it is sent. What it costs is shown by benchmarks/long_input.py."""

from random import Random

import pytest

from bot.chat import MAX_ARGUMENTS, MAX_PASTE
from tests.bot.app.long_inputs import MORE_RUNS, RUNS, STATES, begin, enter, run_of, ways

WAYS = ways()
MESSAGES = 3  # in each state
LONGEST_REPLY = 20_000


@pytest.mark.parametrize("state", STATES)
async def test_a_long_run_gets_a_reply_of_ordinary_size(ada, state):
    """The commands, forms and files are dealt out among the states."""
    random = Random(state)
    dealt = Random(0).sample(list(WAYS), len(WAYS))[list(STATES).index(state) :: len(STATES)]
    await begin(ada)
    for way in (*["message"] * MESSAGES, *dealt):
        (limit, request), unit = WAYS[way], random.choice(RUNS + MORE_RUNS)
        await enter(ada, state)
        said = await ada.say(
            **request(run_of(unit, min(limit, random.randint(MAX_ARGUMENTS // 2, MAX_PASTE))))
        )
        assert 0 < len(said.text) < LONGEST_REPLY, (way, unit)


async def test_past_its_limit_each_command_is_refused_with_that_limit(ada):
    for name, (limit, request) in WAYS.items():
        if name.startswith(("/", "message")):
            said = await ada.say(**request(run_of("a", limit + 1)))
            assert said.error == "too_long", name
            assert f"{MAX_PASTE if limit > MAX_ARGUMENTS else MAX_ARGUMENTS:,}" in said.text


@pytest.mark.parametrize(
    "request_",
    [
        {"command": "quiz", "fields": {"topic": "a" * 40_000}},
        {"command": "learn", "fields": {"course": "a" * 40_000}},
        {"press": "add_card:", "fields": {"front": "a", "back": " " * 40_000}},
        {"press": "do:quiz:" + "a" * 40_000},
        {"files": {"a" * 40_000 + ".txt": "notes"}},
    ],
    ids=["an option", "an option beside a file", "a form", "a button", "a file's name"],
)
async def test_the_limit_holds_however_the_text_comes(ada, request_):
    assert (await ada.say(**request_)).error == "too_long"


async def test_code_may_be_longer_than_a_commands_arguments(ada):
    said = await ada.say(command="run", fields={"code": "n = 0\n" + "n += 1\n" * 5000 + "print(n)"})
    assert "5000" in said.one("run").data["stdout"]
