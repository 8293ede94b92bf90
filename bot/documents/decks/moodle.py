"""Moodle XML."""

import re
from xml.etree.ElementTree import Element, fromstring, tostring

from bot.documents.decks import wording
from bot.documents.decks.entries import Part
from bot.documents.decks.quizzes import Answer, Item, Words, category_topic, parts_of

_QUIZ = re.compile(r"<quiz[\s>]")
_VERDICTS = {"true": wording.TRUE, "false": wording.FALSE}


def read_moodle(text: str) -> list[Part] | None:
    """None for other XML."""
    if not (start := _QUIZ.search(text, 0, 2000)):
        return None
    # From the root on: the text is decoded already, and no entity of the file's own is wanted.
    questions = fromstring(text[start.start() :]).findall("question[@type]")
    parts: list[Part] = []
    topic, number = "", 0
    for question in questions:
        if question.get("type") == "category":
            topic = category_topic(question.findtext("category/text", ""))
        else:
            parts += parts_of(_item(question), "Question", number := number + 1, topic)
    return parts or None


def _item(question: Element) -> Item:
    kind = question.get("type", "")
    answers = [_answer(answer, kind) for answer in question.findall("answer")]
    answers += [
        Answer(Words(pair.findtext("answer/text", "")), prompt=_words(pair))
        for pair in question.findall("subquestion")
    ]
    in_order = question.findtext("shuffleanswers", "").strip() in ("0", "false")
    return Item(
        kind,
        _words(question.find("questiontext")),
        answers,
        _words(question.find("generalfeedback")),
        in_order,
    )


def _answer(answer: Element, kind: str) -> Answer:
    words = _words(answer)
    text = words.source.strip()
    if kind == "truefalse":
        words = Words(_VERDICTS.get(text.lower(), text))
    elif kind in ("shortanswer", "numerical"):  # typed, so never markup
        tolerance = answer.findtext("tolerance", "").strip()
        words = Words(f"{text} ± {tolerance}" if tolerance.strip("0.") else text)
    marks = answer.get("fraction", "0").replace(",", ".").strip()
    return Answer(
        words, float(marks) if re.fullmatch(r"-?\d+(\.\d*)?", marks) else 0, _words(answer.find("feedback"))
    )


def _words(element: Element | None) -> Words:
    text = None if element is None else element.find("text")
    if element is None or text is None:
        return Words()
    # Written by hand, the markup may stand there as XML.
    source = (text.text or "") + "".join(tostring(child, "unicode") for child in text)
    return Words(source, element.get("format") not in ("plain_text", "markdown"))
