"""GIFT, Moodle's text format: `::Title:: Question {=right ~wrong #feedback}`."""

import re
from collections.abc import Iterator, Sequence

from bot.documents.decks import wording
from bot.documents.decks.entries import LeftOut, Part
from bot.documents.decks.quizzes import Answer, Item, Words, category_topic, parts_of

# An escaped sign is swapped for a private character while the signs are read, and then swapped back.
_SIGNS = "\\:#={}~"
_MASKS = {f"\\{sign}": chr(0xF0000 + at) for at, sign in enumerate(_SIGNS)} | {
    "\\n": chr(0xF0000 + len(_SIGNS))
}
_UNMASKED = dict(enumerate(f"{_SIGNS}\n", 0xF0000))
_ESCAPED = re.compile(r"\\[\\:#={}~n]")
_ANSWERS = re.compile(r"\{([^{}]*)\}")
_SURE = re.compile(r"\{\s*+(?:[=~]|#\s*+[=\d-]|(?:T|F|TRUE|FALSE)\s*+[#}])")
_FORMAT = re.compile(r"\s*+\[(html|moodle|plain|markdown)\]")
_TAG = re.compile(r"</\w+>|<(?:br|img)\b|&\w+;")
_WEIGHT = re.compile(r"\s*+%(-?\d+(?:\.\d+)?)%")
_CATEGORY = "$CATEGORY:"
_GAP = "_____"


def read_gift(text: str, named: bool) -> list[Part] | None:
    if not named and not _SURE.search(text):
        return None
    blocks = list(_blocks(_ESCAPED.sub(lambda found: _MASKS[found[0]], text)))
    if not named and 2 * sum(bool(_SURE.search(block)) or _CATEGORY in block for _, block in blocks) <= len(
        blocks
    ):
        return None
    parts: list[Part] = []
    topic = ""
    for line, block in blocks:
        if block.startswith(_CATEGORY):
            topic = category_topic(block.removeprefix(_CATEGORY).translate(_UNMASKED))
        elif block.count("{") > 1 or block.count("{") != block.count("}"):
            why = wording.SEVERAL_GAPS if len(_SURE.findall(block)) > 1 else wording.STRAY_BRACE
            parts.append(LeftOut(wording.place("Line", line, block.translate(_UNMASKED)), why))
        else:
            parts += parts_of(_item(block), "Line", line, topic)
    return parts


def _blocks(text: str) -> Iterator[tuple[int, str]]:
    """Each question, and its first line's number. People put blank lines inside one, and none between two."""
    lines: list[str] = []
    start, is_open, is_closed, after_gap = 0, False, False, False
    for number, line in enumerate(text.split("\n"), 1):
        bare = line.strip()
        if not bare or bare.startswith("//"):
            after_gap |= not bare
            continue
        goes_on = bare.startswith(("=", "~", "#", "}") if is_open else "{")
        opens = (
            bare.startswith(("::", _CATEGORY)) or (after_gap and not goes_on) or (is_closed and "{" in bare)
        )
        if lines and (opens or lines[0].startswith(_CATEGORY)):
            yield start, "\n".join(lines)
            lines, is_open, is_closed = [], False, False
        start, after_gap = start if lines else number, False
        lines.append(line if lines else bare)
        if "{" in bare or "}" in bare:
            is_open, is_closed = bare.rfind("{") > bare.rfind("}"), bare.endswith("}")
    if lines:
        yield start, "\n".join(lines)


def _item(block: str) -> Item:
    title, text = block[2:].split("::", 1) if block.startswith("::") and "::" in block[2:] else ("", block)
    form = found[1] if (found := _FORMAT.match(text)) else "moodle"
    before, *rest = _ANSWERS.split(text)
    if not rest:
        return Item("description", _words(text, form))
    stem = f"{before}{_GAP}{rest[1]}" if rest[1].strip() else before.strip() or title
    answers, _, feedback = rest[0].strip().partition("####")
    kind, read = _answers(answers.strip(), form)
    return Item(kind, _words(stem, form), read, _words(feedback, form))


def _answers(text: str, form: str) -> tuple[str, Sequence[Answer]]:
    verdict, *feedback = (part.strip() for part in text.split("#"))
    if not text:
        return "essay", ()
    if verdict.upper() in ("T", "TRUE", "F", "FALSE"):
        praise, is_true = _words("".join(feedback[1:2]), form), verdict.upper().startswith("T")
        return "truefalse", [
            Answer(Words(wording.TRUE), 100 * is_true, praise),
            Answer(Words(wording.FALSE), 100 * (not is_true), praise),
        ]
    if text.startswith("#"):
        numbers = [_answer(each, "plain") for each in _split(text[1:].strip())]
        return "numerical", [each._replace(words=Words(_number(each.words.source))) for each in numbers]
    answers = _split(text)
    if any(each.startswith("~") for each in answers):
        return "multichoice", [_answer(each, form) for each in answers]
    if all("->" in each for each in answers):
        pairs = [each[1:].partition("->") for each in answers]
        return "matching", [
            Answer(_words(match, form), prompt=_words(prompt, form)) for prompt, _, match in pairs
        ]
    return "shortanswer", [_answer(each, "plain") for each in answers]


def _split(text: str) -> list[str]:
    """Where each answer has a line, a sign inside a line is text that its author did not escape."""
    text = text if text.startswith(("=", "~")) else f"={text}"
    lined = re.split(r"\n[ \t]*+(?=[=~])", text)
    if lined[1:] and not any(" ~" in each for each in lined):
        return lined
    return [each for each in re.split(r"(?=[=~])", text) if each.strip()]


def _answer(text: str, form: str) -> Answer:
    marks, text = 100.0 * text.startswith("="), text[1:]
    if weight := _WEIGHT.match(text):
        marks, text = float(weight[1]), text[weight.end() :]
    words, _, feedback = text.partition("#")
    return Answer(_words(words, form), marks, _words(feedback, form))


def _number(text: str) -> str:
    """Of "3.14:0.01" or "1..5"."""
    value, _, tolerance = (part.strip() for part in text.partition(":"))
    return f"{value} ± {tolerance}" if tolerance.strip("0.") else value.replace("..", " to ")


def _words(text: str, form: str) -> Words:
    if found := _FORMAT.match(text):
        form, text = found[1], text[found.end() :]
    text = text.translate(_UNMASKED)
    return Words(text, form == "html" or (form == "moodle" and bool(_TAG.search(text))))
