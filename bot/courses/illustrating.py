"""Pictures that go with questions and cards: their formulas, and the page that they came from."""

import asyncio
from dataclasses import replace

from bot.chat import Button, File, Reply, Shape, say
from bot.courses import wording
from bot.courses.drawing import page_picture
from bot.documents.model import Unreadable
from bot.pictures.formulas import has_formula, typeset
from bot.turn import Replies, Turn, button, numbers, stale
from bot.turn.uploads import unreadable
from bot.worker.parent import in_worker
from memory.store import Tx
from memory.store.material import cards, courses, documents, passages, questions
from memory.store.material.items import Source

PAGE = "page"
PAGE_SECONDS = 30
QUESTION, CARD, PASSAGE = range(3)  # what a page button's id refers to


async def with_formulas(replies: Replies) -> Replies:
    return [await _with_formulas(reply) for reply in replies]


async def _with_formulas(reply: Reply) -> Reply:
    lines = [block.text for block in reply.text if block.shape not in (Shape.SMALL, Shape.CODE)]
    if any(map(has_formula, lines)) and (picture := await asyncio.to_thread(typeset, lines)):
        return replace(reply, files=(*reply.files, File("formulas.png", picture, "The same text, typeset")))
    return reply


def page_button(kind: int, item_id: int, source: Source) -> tuple[Button, ...]:
    """None where there is no page to show."""
    if source.page and source.document_id:
        return (button(f"See {wording.page_name(source)}", PAGE, kind, item_id, action="source"),)
    return ()


async def show_page(turn: Turn, state: str) -> Replies:
    kind, item_id = numbers(state, 2)
    source, original, words = await turn.read(lambda tx: _page(tx, turn.learner.id, kind, item_id))
    heading = say("**{place}**", place=wording.place(source))
    if not original.startswith(b"%PDF") or not source.page:
        return [Reply("source", sum((say("> {text}", text=text) for text in words), heading))]
    try:
        async with turn.services.parsing:
            picture = await in_worker(
                page_picture,
                bytes,
                original,
                seconds=PAGE_SECONDS,
                page=source.page,
                quote=source.quote[:500],
            )
    except Unreadable as error:
        raise unreadable(source.file, error) from None
    return [
        Reply("source", heading, files=(File(f"page-{source.page}.png", picture, wording.place(source)),))
    ]


def _page(tx: Tx, learner_id: int, kind: int, item_id: int) -> tuple[Source, bytes, list[str]]:
    if kind == QUESTION:
        source = found.source if (found := questions.get(tx, [item_id]).get(item_id)) else None
    elif kind == CARD:
        source = card.source if (card := cards.get(tx, item_id)) else None
    else:
        source = passage.source if (passage := passages.get(tx, item_id)) else None
    file = documents.get(tx, source.document_id) if source and source.document_id else None
    if not (source and file and file.course_id in {each.id for each in courses.of_learner(tx, learner_id)}):
        raise stale()
    words = [each.source.quote for each in passages.of_file(tx, file.id) if each.source.page == source.page]
    return source, documents.original(tx, file.id), words or [source.quote]
