"""From a document to its topics, questions, cards and passages, with no model."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, groupby

from bot.documents.cores import on_two_cores
from bot.documents.decks.entries import check_size
from bot.documents.model import Document, Kind
from bot.questions.filing import Filing
from bot.questions.gate import Gate
from bot.questions.rules.asked import asked
from bot.questions.rules.drafting import drafts_of
from bot.questions.rules.notes import Draft, notes_of
from bot.questions.rules.words import BLANK, plain
from bot.questions.topics import Section, passages_of, sections_of
from memory.material import Card, Material, Question

FIRST_CHOICE = 0.555  # the merit that a question needs
CARD = 0.45  # less, as a card has no wrong answers to get right
SECOND_CHOICE = 0.44  # sound but plainer; taken only while the notes have given too few for two sittings
LAST_CHOICE = 0.33  # taken only to fill one sitting
SITTING = 5
ENOUGH_QUESTIONS = 2 * SITTING
CHAPTER = 15_000  # characters. In so much prose, a plainer question is more often a poor one
ENOUGH_CARDS = 20
SAMENESS = 0.03  # the merit lost to each earlier question of the same kind in a topic
_DEFINED = 0.7

LONG = 250_000  # characters, from which a text is read in parts
PART = 60_000  # about a textbook's chapter, which has terms enough to be read alone


def compose(document: Document) -> Material:
    sections = sections_of(document)
    written = list(asked(sections))
    is_chapter = not document.slides and sum(len(section.text) for section in sections) > CHAPTER
    enough = SITTING if is_chapter else ENOUGH_QUESTIONS
    questions, cards = _chosen([*written, *_drafts(document.title, sections)], enough)
    if len(questions) < enough or len(cards) < ENOUGH_CARDS:
        plainer = drafts_of(notes_of(document.title, sections), is_thin=True)
        questions, cards = _chosen([*written, *plainer], enough)
    passages = tuple(passages_of(sections))
    filing = Filing(sections)
    return Material(
        topics=tuple(dict.fromkeys(passage.topic for passage in passages)),
        questions=tuple(replace(one, topic=filing.topic_of(one.quote, one.topic)) for one in questions),
        cards=(
            *_authors_cards(sections),
            *(replace(one, topic=filing.topic_of(one.quote, one.topic)) for one in cards),
        ),
        passages=passages,
        pages=document.pages,
        left_out=document.left_out,
    )


def _authors_cards(sections: Sequence[Section]) -> Iterable[Card]:
    cards = {
        line.cells: Card(
            topic=section.topic, front=line.cells[0], back=line.cells[1], page=line.page, quote=line.text
        )
        for section in sections
        for line in section.elements
        if line.kind is Kind.CARD and len(line.cells) == 2
    }
    check_size(len(cards))
    return cards.values()


def _drafts(title: str, sections: Sequence[Section]) -> list[Draft]:
    return list(chain(*on_two_cores(partial(_drafts_in, title), _parts(sections))))


def _drafts_in(title: str, part: Sequence[Section]) -> list[Draft]:
    return drafts_of(notes_of(title, part))


def _parts(sections: Sequence[Section]) -> list[list[Section]]:
    """A long text in runs of whole topics, which the cores can share out."""
    if sum(len(section.text) for section in sections) < LONG:
        return [list(sections)]
    parts: list[list[Section]] = []
    size = PART
    for _, alike in groupby(sections, lambda section: section.topic):
        topic = list(alike)
        if size >= PART:
            parts.append([])
            size = 0
        parts[-1] += topic
        size += sum(len(section.text) for section in topic)
    return parts


def _chosen(drafts: Iterable[Draft], enough: int) -> tuple[tuple[Question, ...], tuple[Card, ...]]:
    ranked = sorted((draft for draft in drafts if draft.merit >= LAST_CHOICE), key=lambda draft: -draft.merit)
    return _varied(_questions(ranked, enough)), _cards(ranked)


def _questions(drafts: Sequence[Draft], enough: int) -> list[tuple[Question, float]]:
    gate, quoted = Gate(), set()
    admitted: list[tuple[Question, float]] = []
    for draft in drafts:
        question = draft.item
        wanted = enough if draft.merit >= SECOND_CHOICE else SITTING
        if draft.merit < FIRST_CHOICE and len(admitted) >= wanted:
            break
        # Two questions on one sentence give each other away. A table's row holds several facts.
        if not isinstance(question, Question) or (question.quote in quoted and question.origin != "table"):
            continue
        if gate.admit(question, draft.section.text) is None:
            quoted.add(question.quote)
            admitted.append((question, draft.merit))
    return admitted


def _varied(ranked: Iterable[tuple[Question, float]]) -> tuple[Question, ...]:
    """Best first, but a topic's first five are not all of one kind."""
    earlier: Counter[tuple[str, str]] = Counter()
    worth = {}
    for question, merit in ranked:
        worth[question] = merit - SAMENESS * min(earlier[question.topic, question.origin], 5)
        earlier[question.topic, question.origin] += 1
    return tuple(sorted(worth, key=lambda question: -worth[question]))


def _cards(drafts: Sequence[Draft]) -> tuple[Card, ...]:
    cards: dict[str, Card] = {}
    quoted = set()
    for draft in drafts:
        card = draft.item
        if draft.merit < CARD and len(cards) >= ENOUGH_CARDS:
            break
        # A sentence that already has a card earns a second gap only for a term that it defines.
        if isinstance(card, Card) and (
            card.quote not in quoted or BLANK not in card.front or draft.merit > _DEFINED
        ):
            cards.setdefault(plain(card.front), card)
            quoted.add(card.quote)
    return tuple(cards.values())
