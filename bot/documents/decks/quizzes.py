"""The kinds of question that Moodle has, whether they were saved as GIFT or as XML."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from bot.documents.decks import wording
from bot.documents.decks.entries import Entry, LeftOut, Part, choice
from bot.documents.decks.fields import plain, plays, shows_picture, struck_in


class Words(NamedTuple):
    source: str = ""
    is_html: bool = False

    @property
    def shown(self) -> str:
        return plain(self.source, self.is_html)


class Answer(NamedTuple):
    words: Words
    marks: float = 100  # per cent
    feedback: Words = Words()
    prompt: Words = Words()  # what it is matched with


class Item(NamedTuple):
    kind: str  # by Moodle's name for it
    stem: Words
    answers: Sequence[Answer] = ()
    feedback: Words = Words()
    in_order: bool = False


def category_topic(path: str) -> str:
    """Of "$course$/top/Biology/Cells". Two slashes stand for one in a name."""
    names = [name.replace("\0", "/").strip() for name in path.replace("//", "\0").split("/")]
    return next((name for name in reversed(names) if name != "top" and not name.startswith("$")), "")


def parts_of(item: Item, kind: str, number: int, topic: str) -> Iterator[Part]:
    """`kind` and `number` say where it is: "Line", 12."""
    where = wording.place(kind, number, item.stem.shown)
    texts = [item.stem, *(words for answer in item.answers for words in (answer.words, answer.prompt))]
    markup = [words.source for words in texts if words.is_html]
    if any(shows_picture(source) or plays(source) for source in markup):
        yield LeftOut(where, wording.NEEDS_MEDIA)
        return
    for part in _asked(item, where):
        yield replace(part, topic=topic) if isinstance(part, Entry) else part
    yield from struck_in(where, markup)


def _asked(item: Item, where: str) -> Sequence[Part]:
    stem, texts = item.stem.shown, [answer.words.shown for answer in item.answers]
    best = max((answer.marks for answer in item.answers), default=0)
    # Beside an answer with full marks, one with some is wrong. With none, each is a part of the answer.
    right = [
        at
        for at, answer in enumerate(item.answers)
        if answer.marks > 0 and (answer.marks >= 100 or best < 100)
    ]
    explanation = item.feedback.shown or "".join(item.answers[at].feedback.shown for at in right[:1])
    match item.kind:
        case "multichoice" | "truefalse":
            part = choice(where, stem, texts, right, explanation)
            if isinstance(part, Entry) and (item.in_order or item.kind == "truefalse"):
                part = replace(part, place=min(right[0], len(part.wrong)))
            return [part]
        case "shortanswer" | "numerical":
            return [Entry(where, stem, " / ".join(dict.fromkeys(texts[at] for at in right)), "", explanation)]
        case "matching" | "match" | "ddmatch":
            pairs = [(answer.prompt.shown, text) for answer, text in zip(item.answers, texts, strict=True)]
            return [Entry(where, f"{stem}\n{prompt}".strip(), text) for prompt, text in pairs if prompt]
        case "description":
            return [LeftOut(where, wording.NOT_A_QUESTION)]
    return [LeftOut(where, wording.UNASKABLE.format(kind=wording.quoted(item.kind)))]
