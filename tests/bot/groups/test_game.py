import asyncio
from collections import Counter
from dataclasses import replace

import pytest

from bot.app.courier import Courier
from bot.chat import File, Platform
from bot.groups.game.state import Game, Phase, message_name
from memory import erasure
from memory.store.groups import games
from memory.store.people.rounds import Round
from memory.store.queue.outbox import Lane, Owner
from tests.bot.groups.classroom import Classroom
from tests.postgresql import on_both
from tests.world import MONDAY, Said


async def first_question(room, host="ada"):
    await room.say(host, "/groupquiz")
    return await room.until("question")


async def test_a_game_runs_by_the_clock_in_one_message(bio, world):
    began = world.now
    await bio.say("ada", "/groupquiz")
    await bio.until("scores")
    assert bio.posts.kinds == ["countdown", *["question", "time_left", "reveal"] * 5, "scores"]
    assert (world.now - began).total_seconds() == 10 + 5 * (20 + 8)
    assert len({post.live.name for post in bio.posts}) == 1


@pytest.mark.parametrize(
    ("pictured", "messages"),
    [("000", [0, 0, 0, 0, 0]), ("010", [0, 0, 1, 2, 2]), ("101", [0, 1, 2, 3, 4]), ("110", [0, 1, 2, 3, 3])],
)
def test_a_question_with_a_picture_has_a_message_to_itself(pictured, messages):
    pictures = tuple((File("formulas.png", b""),) * int(digit) for digit in pictured)
    game, names = Game(title="", items=(), phase=Phase.OPEN, pictures=pictures), []
    for asked, scores in ((0, False), (1, False), (2, False), (3, False), (3, True)):
        current = Round(1, Owner(), replace(game, opened=(MONDAY,) * asked), 0, MONDAY, False)
        names.append(message_name(current, scores=scores))
    assert [list(dict.fromkeys(names)).index(name) for name in names] == messages


async def test_formulas_are_typeset_in_a_game_its_review_and_the_daily_question(world):
    room = Classroom(world)
    await room.manage("/room setup")
    await room.stock(b"question,answer,wrong1,wrong2\nWhich is $x^2$?,right $x \\cdot x$,wrong one,wrong two")
    await room.play({"ada": False})
    assert [bool(post.files) for post in room.posts] == [False, True, True, True, False]
    assert (await room.press("ada", "review"))[0].files
    await room.manage("/room daily 10:00")
    assert (await room.until("question")).files[0].is_picture


async def test_nothing_gives_the_key_away_until_the_reveal(bio):
    asked = await first_question(bio)
    right, wrong = await bio.answer("ada", right=True), await bio.answer("bob", right=False)
    assert set(asked.data) == {"stem", "options", "topic"}
    assert right[0].tone == wrong[0].tone
    assert right.text.replace(f"chose {right.data['choice']}", f"chose {wrong.data['choice']}") == wrong.text
    assert "2 answers so far" in Said([await bio.until("time_left")]).text
    shown = await bio.until("reveal")
    votes = dict(zip(shown.data["options"], shown.data["split"], strict=True))
    assert +Counter(votes) == {shown.data["answer"]: 1, "wrong one": 1}
    assert "deck.csv" in bio.latest.text
    assert bio.latest.text.count(shown.data["stem"]) == 1


async def test_speed_adds_a_little_unless_the_room_turns_it_off(bio, world):
    for setting, expected in (("on", (110, 102)), ("off", (100, 100))):
        await bio.manage(f"/room speed {setting}")
        asked = await first_question(bio)
        await bio.answer("ada", right=True)
        await world.wait(seconds=16)
        await bio.answer("bob", right=True, asked=asked)
        await bio.say("ada", "/stop")
        await bio.until("scores")
        assert (bio.scores["ada"][1], bio.scores["bob"][1]) == expected


async def test_presses_at_one_instant_count_once(bio, ada):
    asked = await first_question(bio)
    said = await asyncio.gather(*(bio.press("ada", option) for option in asked.buttons[:4]))
    assert sorted(each.kinds[0] for each in said) == ["answer_taken", "error", "error", "error"]
    assert len(await ada.events("quiz_answer")) == 1


@on_both
async def test_a_press_that_races_the_deadline_is_counted_or_refused(bio, world):
    asked = await first_question(bio)
    await bio.until("time_left")
    world.now = await world.tutor.next_due([world])
    presses = [bio.answer(f"p{number}", right=True, asked=asked) for number in range(20)]
    said, _ = await asyncio.gather(asyncio.gather(*presses), world.tutor.tick([world]))
    assert sum(bio.latest.data["split"]) == sum(each.kinds == ["answer_taken"] for each in said)


async def test_playing_feeds_the_players_own_memory_and_offers_to_join(bio, ada):
    await first_question(bio)
    await bio.press("ada", (await bio.answer("ada", right=False)).button("join"))
    assert [event.correct for event in await ada.events("quiz_answer")] == [False]
    assert sum(topic["answers"] for topic in (await ada.say("/progress")).data["topics"]) == 1
    await bio.until("question")
    assert (await bio.answer("ada", right=True))[0].buttons == ()


@on_both
async def test_two_hosts_at_once_start_one_game(bio):
    said = await asyncio.gather(*(bio.say(host, "/groupquiz") for host in ("ada", "bob", "cat")))
    assert sorted(each.kinds[0] for each in said) == ["error", "error", "game_started"]


async def test_only_the_host_or_a_manager_skips_and_a_double_press_skips_once(bio, world):
    await bio.say("ada", "/groupquiz")
    await bio.until("countdown")
    await bio.press("ada", "start")
    skip = Said([await bio.until("question")]).button("next")
    assert (await bio.press("bob", skip)).error == (await bio.press("bob", "stop")).error == "not_host"
    await bio.press("ada", skip)
    assert (await bio.press("ada", skip)).error == "moved_on"
    await bio.until("reveal")
    await bio.manager_presses(bio.latest.button("stop"))
    await world.wait(minutes=5)
    assert bio.posts.kinds == ["countdown", "question", "reveal", "scores"]


async def test_stop_ends_the_hosts_own_game_and_a_room_plays_one_at_a_time(bio):
    await first_question(bio)
    assert (await bio.say("bob", "/groupquiz")).error == "game_running"
    assert "Nothing is open" in (await bio.say("bob", "/stop")).text
    assert "stopped the game" in (await bio.say("ada", "/stop")).text
    assert (await bio.say("bob", "/groupquiz")).kinds == ["game_started"]


async def test_after_long_downtime_the_game_ends_with_the_scores_so_far(bio, world):
    asked = await first_question(bio)
    await bio.answer("ada", right=True)
    await world.restart(hours=1)
    assert (await bio.answer("bob", right=True, asked=asked)).error == "too_late"
    await world.wait(minutes=5)
    assert bio.posts.kinds == ["countdown", "question", "scores"]
    assert bio.scores == {"ada": (1, 110)}


async def test_a_retried_state_never_overwrites_a_later_one(bio, world):
    class Outage:
        platform, workspace = Platform.PIPE, None

        async def deliver(self, to, reply, key, again=False):
            raise ConnectionError

    await bio.manage("/room seconds 60")
    await bio.say("ada", "/groupquiz")
    await bio.until("countdown")
    stop = bio.latest.button("stop")
    await bio.press("ada", "start")
    await Courier(world.tutor.services, [Outage()]).work_batch(Lane.LIVE)
    await bio.press("ada", stop)
    await world.wait(minutes=5)
    assert bio.posts.kinds == ["countdown", "scores"]


async def test_the_next_game_favours_what_the_room_got_wrong(bio, world):
    first = await bio.play(dict.fromkeys(["ada", "bob"], lambda asked: asked["topic"] != "Genes"))
    await world.wait(days=1)
    second = await bio.play({"ada": True})
    assert sum(asked["topic"] == "Genes" for asked in second) >= 4
    repeated = {asked["stem"] for asked in first} & {asked["stem"] for asked in second}
    assert repeated == {asked["stem"] for asked in first if asked["topic"] == "Genes"}


async def test_a_topic_narrows_the_game(bio, world):
    await bio.say("ada", "/groupquiz energy")
    [game] = (await world.store.read(lambda tx: games.latest(tx, Game, 1, 9))).values()
    assert [posed.question.topic for posed in game.items] == ["Energy"] * 5


async def test_a_room_with_no_questions_says_how_to_add_some(world):
    room = Classroom(world)
    await room.manage("/room setup")
    assert "/share" in (await room.say("ada", "/groupquiz")).text


async def test_the_review_holds_only_the_readers_own_misses(small):
    asked = await small.play({"ada": lambda asked: asked["topic"] != "Genes", "bob": False})
    review = await small.press("ada", "review")
    assert review.data["missed"] == [each["stem"] for each in asked if each["topic"] == "Genes"]
    assert not review[0].public
    assert "didn't play" in (await small.press("cat", "review")).text


async def test_a_game_cannot_be_played_from_another_room_or_with_a_made_up_button(bio, ada, bob):
    option = (await first_question(bio)).buttons[0]
    assert (await bob.press(option, room="art")).error == (await bob.press(option)).error == "wrong_room"
    round_id = option.id.split(":")[1]
    for made_up in (
        f"play:{round_id}:1:0",
        f"play:{round_id}:0:9",
        "play:999:0:0",
        f"game_report:{round_id}:4",
    ):
        assert (await ada.send(press=made_up, room="bio")).error == "stale_button"
    assert (await ada.send(press=f"game_review:{round_id}", room="bio")).error == "not_revealed"


async def test_an_erased_host_leaves_no_trace_in_the_room(bio, world, ada):
    await first_question(bio)
    for name in ("ada", "bob"):
        await bio.answer(name, right=True)
    gone = await ada.learner()
    await world.store.write(lambda tx: erasure.erase(tx, gone.id))
    await bio.until("scores")
    assert list(bio.scores) == ["bob"]
    assert "ada" not in (await bio.say("bob", "/leaderboard")).text
    played = await world.store.read(lambda tx: games.latest(tx, Game, 1, 9))
    assert [game.host for game in played.values()] == [None]


async def test_a_game_ends_when_the_bot_loses_its_room(bio, world, ada):
    await first_question(bio)
    await world.tutor.removed(Platform.PIPE, "", "bio")
    await world.wait(minutes=5)
    assert bio.posts.kinds == ["countdown", "question"]
    assert ada.inbox().data == {"code": "cannot_post"}
