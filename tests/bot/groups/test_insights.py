import csv
import io

import pytest

from bot.groups.insights.figures import rival
from bot.groups.insights.totals import step
from memory import erasure, journal
from memory.events import Submission
from tests.bot.groups.classroom import SIX, Classroom
from tests.postgresql import on_both

NOTHING = {"topics": [], "wrong_answers": [], "code_mistakes": [], "to_check": []}


@pytest.mark.parametrize(
    ("counts", "shown"),
    [
        ([4, 5, 6, 9, 10], [None, 5, 5, 5, 10]),
        ([8, 7, 4, 6], [8, 8, None, 8]),
        ([20, 16, 15], [20, 20, 15]),
    ],
)
def test_a_count_moves_only_by_five_learners_or_more(counts, shown):
    held, seen = {}, []
    for count in counts:
        held, visible = step(held, {"question": count}, int)
        seen.append(visible.get("question"))
    assert seen == shown


@pytest.mark.parametrize(
    ("split", "found"),
    [
        ({"key": 2, "b": 6}, "b"),
        ({"key": 4, "b": 6}, None),
        ({"b": 4, "c": 1}, None),
        ({"key": 1, "b": 6, "c": 5, "d": 5}, None),
        ({"key": 9}, None),
    ],
)
def test_a_key_is_doubted_when_one_wrong_option_gathers_the_room(split, found):
    assert rival("key", split) == found


async def test_weak_topics_and_common_wrong_answers_with_no_name(small):
    await small.play(dict.fromkeys(SIX, lambda asked: asked["topic"] != "Genes") | {"ada": True})
    seen = await small.manage("/insights")
    assert seen.data["topics"][0] == {"name": "Genes", "percent": 17, "learners": 6}
    assert {(each["option"], each["learners"]) for each in seen.data["wrong_answers"]} == {("wrong one", 5)}
    picture, sheet = seen[0].files
    assert picture.content.startswith(b"\x89PNG")
    assert not seen[0].public
    assert not any(name in seen.text + sheet.content.decode() + picture.alt for name in SIX)


async def test_no_figure_rests_on_four_learners_and_the_reader(world):
    room = await Classroom(world).open(topics=["Cells"], each=1)
    for _ in range(2):
        await room.play(dict.fromkeys((*SIX[:4], room.teacher.name), False))
    assert (await room.manage("/insights")).data == NOTHING
    await room.play({"eve": True})
    seen = (await room.manage("/insights")).data
    assert ([topic["learners"] for topic in seen["topics"]], seen["wrong_answers"]) == ([5], [])
    eve = await world.student("eve").learner()
    await world.store.write(lambda tx: erasure.erase(tx, eve.id))
    assert (await room.manage("/insights")).data == NOTHING


async def test_a_small_class_that_spreads_over_many_questions_still_shows_its_topic(world):
    room, shown = await Classroom(world).open(topics=["Cells"], each=1), []
    for number, name in enumerate(SIX):
        await room.stock(
            f"topic,question,answer,wrong1\nGenes,Gene {number}?,right,wrong".encode(), f"{name}.csv"
        )
    for name in SIX:
        await room.say(name, "/join")
        await world.student(name).take_quiz(f"{name}.csv", right=name == "ada")
        shown.append((await room.manage("/insights")).data["topics"])
    assert shown == [[]] * 4 + [[{"name": "Genes", "percent": 20, "learners": 5}]] * 2


@on_both
async def test_one_learners_answer_cannot_be_had_by_subtraction(world):
    async def seen_by(manager):
        return (await room.say(manager, "/insights", manager=True)).data["topics"]

    room = await Classroom(world).open(topics=["Cells"], each=1)
    await room.play(dict.fromkeys(SIX[:5], False))
    await room.say("fay", "/join")
    await world.student("fay").take_quiz()
    as_the_game_showed = [{"name": "Cells", "percent": 0, "learners": 5}]
    assert await seen_by("lee") == as_the_game_showed
    await room.play({"fay": True, "gus": True})
    assert await seen_by("kim") == as_the_game_showed


async def test_users_text_stays_text_in_the_spreadsheet_and_the_picture(world):
    room = Classroom(world)
    await room.manage("/room setup <svg> & co")
    rows = 'topic,question,answer,wrong1,wrong2\n=1+1 <b,"@SUM(A1), or ""what""?",right,wrong one,-2'
    await room.stock(rows.encode())
    await room.play(dict.fromkeys(SIX, False))
    sheet = (await room.manage("/insights"))[0].files[-1].content.decode("utf-8-sig")
    _, _, wrong, _ = csv.reader(io.StringIO(sheet))
    assert wrong[1:5] == ["'=1+1 <b", '\'@SUM(A1), or "what"?', "wrong one", "6"]


async def test_code_mistakes_come_only_from_the_rooms_problems_and_members(bio, world):
    await bio.manage("/assign problem sum-to-n by Friday")
    for name in SIX:
        await bio.say(name, "/join" if name != "fay" else "/room")
        learner = await world.student(name).learner()

        def submit(tx, learner=learner):
            made = [("sum-to-n", "missing-base-case")] * 2 + [("factorial", "off-by-one")]
            for problem, mistake in made + [("sum-to-n", "division")] * (learner.name < "e"):
                event = Submission(problem=problem, code="", status="failed", mistake=mistake)
                journal.append(tx, learner.id, world.now, event)

        await world.store.write(submit)
    assert (await bio.manage("/insights")).data["code_mistakes"] == [
        {"problem": "Sum to n", "mistake": "missing-base-case", "learners": 5}
    ]


async def test_a_wrong_key_is_flagged_and_mended_by_naming_the_right_option(world, ada):
    room = await Classroom(world).open(topics=["Cells"], each=1)
    await room.play(dict.fromkeys(SIX, False))
    assert "check the key" in (await room.manage("/insights")).text
    edit = (await room.manager_presses("open")).button("edit")
    assert (await room.manager_presses(edit, wrong="a\nA")).error == "bad_options"
    await room.manager_presses(edit, answer="wrong one")
    assert (await room.manager_presses(edit, stem="Twice?")).error == "retired"
    await room.say("ada", "/join")
    [mended] = await ada.questions()
    assert (mended.answer, mended.distractors[0], mended.source.quote) == (
        "wrong one",
        "right Cells 1",
        "Cells 1? — wrong one",
    )
    assert (await room.manage("/insights")).data == NOTHING
