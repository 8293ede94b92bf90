import asyncio
from dataclasses import replace

import pytest

from bot.worker.pictures import CAPS, Pictures
from tests.bot.groups.classroom import Classroom

PNG = b"\x89PNG"
NESTED = "$" + r"\frac{1}{" * 20 + "x" + "}" * 20 + "$"  # the time to lay it out doubles with each level


def square(side):
    return f'<svg xmlns="http://www.w3.org/2000/svg" width="{side}" height="{side}"/>'


@pytest.fixture
async def pictures():
    drawing = Pictures(replace(CAPS, cpu_seconds=1))
    yield drawing
    await drawing.forget()


def is_ready(drawing):
    """Whether it ends without waiting for anything."""
    try:
        drawing.send(None)
    except StopIteration:
        return True
    drawing.close()
    return False


async def test_a_card_whose_formula_is_a_huge_rule_comes_with_no_picture(ada):
    await ada.say(r"/addcard What is $x^2\rule{3000em}{3000em}$ = a")
    [card] = await ada.say("/cards")
    assert r"\rule{3000em}" in ada.last.text
    assert card.files == ()


async def test_a_rooms_daily_question_with_such_a_formula_is_posted_with_no_picture(world):
    room = Classroom(world)
    await room.manage("/room setup Bio")
    await room.stock(b"question,answer,wrong1,wrong2\n" + rb"What is $x^2\rule{3000em}{3000em}$?,a,b,c")
    await room.manage("/room daily 10:00")
    asked = await room.until("question")
    assert (r"\rule{3000em}" in asked.data["stem"], asked.files) == (True, ())


async def test_an_endless_formula_is_tried_once_and_costs_only_its_own_picture(pictures):
    *endless, other = await asyncio.gather(
        *(pictures.formulas("ada", [NESTED]) for _ in range(6)), pictures.chart("bob", square(10))
    )
    assert endless == [b""] * 6
    assert other.startswith(PNG)
    assert is_ready(pictures.formulas("bob", [NESTED]))


async def test_a_picture_that_aborts_the_renderer_costs_only_itself(pictures):
    assert await pictures.chart("ada", square(50_000)) == b""
    assert (await pictures.chart("ada", square(10))).startswith(PNG)


async def test_nobody_waits_behind_a_pile_of_anothers_pictures(pictures):
    order = []

    async def draw(asker, side):
        await pictures.chart(asker, square(side))
        order.append(asker)

    await asyncio.gather(draw("ada", 1), draw("ada", 2), draw("ada", 3), draw("bob", 4))
    assert order == ["ada", "bob", "ada", "ada"]


async def test_a_picture_that_is_forgotten_while_it_is_drawn_is_not_kept(pictures):
    during, _ = await asyncio.gather(pictures.chart("ada", square(10)), pictures.forget())
    assert await pictures.chart("ada", square(10)) is not during


async def test_a_page_that_cannot_be_drawn_is_tried_once(pictures):
    assert await pictures.page(b"%PDF-", "digest", 1, "") == b""
    assert is_ready(pictures.page(b"%PDF-", "digest", 1, ""))
