"""Aiken, and the quizzes that people type like it: a question, lettered options, and "ANSWER: B"."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase

from bot.documents.decks import keys, wording
from bot.documents.decks.entries import Entry, LeftOut, Part, cleaned
from bot.documents.decks.headings import Role, heading_of
from bot.documents.decks.options import label_of

_NUMBER = re.compile(r"(?:(?:Q|Question|Pregunta|Frage) ?)?\d{1,4}[.):]-?\s+", re.IGNORECASE)
_MARK = re.compile(r"(?:[✓✔✅]\ufe0f?|\+{3}|\(correct[ao]?\)| \*)$", re.IGNORECASE)
_SIGNED = re.compile(r"\s*[=~] ?[^\s=~]")  # as in GIFT, with no braces
_MOSTLY = 0.6  # of a file's text is in its questions. With less, it is notes that end in a quiz


@dataclass(slots=True)
class _Block:
    line: int
    stem: list[str] = field(default_factory=list)
    options: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)  # each option's sign, if it has one, such as "✓"
    key: str | None = None
    explanation: str = ""
    size: int = 0  # in characters


def read_aiken(text: str, named: bool) -> list[Part] | None:
    blocks = list(_blocks(text))
    questions = [block for block in blocks if block.options[1:]]
    _key_by_marks([block for block in questions if block.key is None])
    keyed = [block for block in questions if block.key]
    is_quiz = 2 * len(keyed) >= len(questions) and sum(block.size for block in questions) >= _MOSTLY * sum(
        block.size for block in blocks
    )
    if not keyed or not (named or is_quiz):
        return None
    meanings = keys.meanings([keys.Keyed(block.key or "", block.options) for block in keyed])
    meant = {block.line: each for block, each in zip(keyed, meanings, strict=True)}
    has_title = not blocks[0].options and not blocks[0].stem[1:] and blocks[0].key is None
    return [_part(block, meant.get(block.line)) for block in blocks[has_title:]]


def _key_by_marks(questions: Sequence[_Block]) -> None:
    """With no answer line, a sign marks the right option: the same one throughout the file."""
    for sign, _ in Counter(mark for block in questions for mark in block.marks if mark).most_common(1):
        for block in questions:
            letters = [
                letter for letter, mark in zip(ascii_uppercase, block.marks, strict=False) if mark == sign
            ]
            if 0 < len(letters) < len(block.options):
                block.key = ", ".join(letters)
                block.options = [
                    option.removesuffix(sign) if _MARK.fullmatch(sign) else option for option in block.options
                ]


def _blocks(text: str) -> Iterator[_Block]:
    block, after_gap = None, False
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            after_gap = True
            continue
        if block is None or not _takes(block, line, after_gap):
            if block:
                yield block
            block = _Block(number, [line])
        block.size += len(line)
        after_gap = False
    if block:
        yield block


def _takes(block: _Block, line: str, after_gap: bool) -> bool:
    """Adds the line to the block, if it belongs there."""
    name, colon, value = line.partition(":")
    role = heading.role if colon and (heading := heading_of(name)) else None
    label = label_of(line.strip().lstrip("* "))
    if label and block.key is None and label[0] == len(block.options):
        block.options.append(label[1])
        block.marks.append("*" if line.lstrip()[0] == "*" else "".join(_MARK.findall(label[1][-12:])))
    elif _SIGNED.match(line) and block.key is None:
        block.options.append(line.lstrip()[1:])
        block.marks.append(line.lstrip()[0].strip("~"))
    elif role in (Role.KEY, Role.BACK) and block.key is None:
        block.key = value.strip()
    elif role is Role.EXPLANATION and block.options:
        block.explanation = value
    elif block.key is not None or (_NUMBER.match(line.lstrip()) and (block.options or after_gap)):
        return False
    elif block.options:
        if after_gap:
            return False
        block.options[-1] += f" {line.strip()}"
    elif after_gap and not _NUMBER.match(block.stem[0].lstrip()):
        return False
    else:
        block.stem.append(line)
    return True


def _part(block: _Block, meanings: set[keys.Places] | None) -> Part:
    stem = cleaned("\n".join(block.stem))
    stem = stem[found.end() :] if (found := _NUMBER.match(stem)) else stem
    where = wording.place("Line", block.line, stem)
    if block.key and not block.options and not keys.is_label(block.key):
        return Entry(where, stem, cleaned(block.key))
    if meanings is None:
        return LeftOut(where, wording.NO_ANSWER if block.options[1:] else wording.NOT_A_QUESTION)
    entry = Entry(where, stem, block.key or "", explanation=cleaned(block.explanation))
    return keys.answered(entry, [*map(cleaned, block.options)], meanings)
