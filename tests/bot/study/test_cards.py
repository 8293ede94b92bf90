import pytest

from bot.study.cards.writing import parse


async def rate_all(student, ratings):
    fronts = []
    for rating in ratings:
        fronts.append(student.last.one("card").data["front"])
        await student.press("show")
        await student.press(rating)
    return fronts


async def test_ten_cards_each_hide_their_back_until_it_is_shown(ada):
    await ada.learn()
    said = await ada.say("/cards")
    assert said.data == {"front": "Cells front 1", "topic": "Cells"}
    assert "back" not in said.text
    shown = await ada.press("show")
    assert shown.data == {"back": "Cells back 1"}
    assert [button.action for button in shown[0].buttons[:4]] == ["again", "hard", "good", "easy"]
    await ada.press("again")
    await rate_all(ada, ["good"] * 9)
    assert ada.last.data == {"correct": 9, "total": 10}
    assert [event.rating for event in await ada.events("flashcard_rating")] == [1] + [3] * 9


async def test_a_forgotten_card_is_due_long_before_an_easy_one(ada, world):
    await ada.learn()
    await ada.say("/cards")
    easy, forgotten = await rate_all(ada, ["easy", "again"])
    await world.wait(days=1)
    await ada.say("/cards")
    fronts = await rate_all(ada, ["good"] * 10)
    assert fronts[0] == forgotten
    assert easy not in fronts


async def test_with_nothing_due_the_soonest_cards_are_offered(ada):
    await ada.learn(topics=["Cells"], each=2)
    await ada.say("/cards")
    _, hard = await rate_all(ada, ["easy", "hard"])
    said = await ada.say("/cards")
    assert said.data["front"] == hard
    assert "Nothing is due yet" in said.text


async def test_a_card_is_rated_once_and_only_by_its_learner(ada, bob):
    await ada.learn()
    show = (await ada.say("/cards")).button("show")
    good = (await ada.press(show)).button("good")
    assert (await bob.press(show)).error == (await bob.press(good)).error == "not_yours"
    await ada.press(good)
    assert (await ada.press(good)).error == "already_answered"
    assert len(await ada.events("flashcard_rating")) == 1


async def test_an_answer_can_be_typed_in_chat_or_in_the_form(ada):
    await ada.say("/addcard Powerhouse of the cell = Mitochondrion")
    typing = (await ada.say("/cards")).button("Type it")
    assert (await ada.say("the mitocondrion")).data["correct"]
    assert not (await ada.press(typing, fields={"answer": "nucleus"})).data["correct"]


async def test_a_run_of_cards_can_be_done_by_typing_and_other_talk_passes_it_by(ada):
    await ada.learn()
    await ada.say("/cards")
    assert (await ada.say("what is Genes front 2")).kinds == ["answer"]
    assert (await ada.say("idk")).data == {"back": "Cells back 1"}
    assert (await ada.say("1")).data["front"] == "Cells front 2"
    assert (await ada.say("I think it's cells back 2")).data["correct"]


async def test_an_edit_is_kept_when_the_file_gets_a_new_version(ada):
    await ada.learn(topics=["Cells"])
    await ada.say("/cards")
    await ada.press("show")
    assert (await ada.press("edit", fields={"back": "my own words"})).data == {"back": "my own words"}
    await ada.learn(topics=["Cells"], each=7)
    assert "1 of 7" in (await ada.say("/cards")).text
    assert (await ada.press("show")).data == {"back": "my own words"}


async def test_a_card_needs_two_sides(ada):
    assert (await ada.say("/addcard just a front")).error == "bad_card"
    assert (await ada.say("/addcard Solve x + 1 = 3 | x = 2")).data["back"] == "x = 2"


@pytest.mark.parametrize(
    ("card", "typed", "correct", "suggested", "told"),
    [
        ("Le canapé = Sofa, couch", "couch", True, "good", "That's it"),
        ("Cobalt = Co", "CO", False, "hard", "You have CO where your notes have Co"),
        ("Détente = A relaxing of tensions", "an easing of strained relations", True, "good", "own words"),
        ("Détente = A relaxing of tensions", "not a relaxing of tensions", False, "again", "not relaxing"),
        ("Primary colours = Red, green and blue", "red and blue", False, "hard", "find: “green”"),
    ],
)
async def test_a_typed_answer_is_judged_and_suggests_a_rating(ada, card, typed, correct, suggested, told):
    await ada.say(f"/addcard {card}")
    await ada.say("/cards")
    said = await ada.press("Type it", fields={"answer": typed})
    assert said.one("card_back").data["correct"] is correct
    assert said.button(suggested).tone == "primary"
    assert told in said.text


async def test_an_essay_is_refused_and_the_card_stays_face_down(ada):
    await ada.say("/addcard la mer = the sea")
    await ada.say("/cards")
    assert (await ada.press("Type it", fields={"answer": "sea " * 1000})).error == "too_long"
    assert (await ada.press("Type it", fields={"answer": "sea"})).data["correct"]


@pytest.mark.parametrize(
    ("typed", "front"), [("P(A|B) = A given B", "P(A|B)"), ("|x| = size", "|x|"), ("chat=cat", "chat")]
)
def test_the_sides_are_parted_at_the_surest_mark(typed, front):
    assert parse(typed)["front"] == front
