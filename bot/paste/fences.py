"""Finds the code blocks of a message, however they were fenced."""

import re
from dataclasses import dataclass
from itertools import islice

from bot.paste.recognising import is_code_line, is_program
from bot.paste.syntax import is_python

TAGS = {
    tag: language
    for language, tags in {
        "python": "python py python3 py3 pycon ipython",
        "javascript": "javascript js node nodejs mjs",
        "c": "c h",
        "cpp": "cpp c++ cc cxx hpp",
        "java": "java",
    }.items()
    for tag in tags.split()
}
_MAX_BLOCKS = 50
_CLOSERS_TRIED = 4
_OPENER = re.compile(r"`{2,}|´{2,}|｀{3,}|^~{3,}|(?<!\S)(?:['‘’]{3}|[\"“”]{3})", re.MULTILINE)
_TAG = re.compile(r" ?([A-Za-z][\w+#-]{0,14})[ \t]*\n")
_TAG_ON_THE_LINE = re.compile(r"(python3?|py|js|javascript|java|cpp|c\+\+) +(?=[\w#])", re.IGNORECASE)
_TRIPLE_QUOTES = re.compile("\"\"\"|'''")
_INLINE = re.compile(r"\s*[`´]([^`´]+)[`´]\s*")


@dataclass(frozen=True, slots=True)
class Fenced:
    lead: str  # the words between the last block and this one
    tag: str
    code: str


def split(text: str) -> tuple[list[Fenced], str]:
    """The blocks, and all the words around them."""
    if inline := _INLINE.fullmatch(text):
        return [Fenced("", "", inline[1].strip("\n"))], ""
    blocks: list[Fenced] = []
    rest = text
    while len(blocks) < _MAX_BLOCKS and (found := _first_block(rest)):
        blocks.append(found[0])
        rest = found[1]
    return blocks, "\n".join([*(block.lead for block in blocks), rest]).strip()


def _first_block(text: str) -> tuple[Fenced, str] | None:
    if (opener := _OPENER.search(text)) is None:
        return None
    lead, inside = text[: opener.start()], text[opener.end() :]
    quotes = opener[0][0] not in "`´｀~"
    mid_line = bool(lead.rpartition("\n")[2].strip())
    if (lead.strip() and is_python(text)) or (_is_code(lead) and (quotes or mid_line)):
        return None  # the marks belong to a program that has no fence
    tag = _TAG.match(inside) or _TAG_ON_THE_LINE.match(inside)
    inside = inside[tag.end() :] if tag else inside.removeprefix("\n")
    code, after = _up_to_closer(inside, opener[0])
    name = tag[1].lower() if tag else ""
    if quotes and (_is_code(after) or not (name in TAGS or _is_code(code))):
        return None  # a docstring, or a quotation
    return Fenced(lead, name, code.rstrip().lstrip("\n")), after


def _up_to_closer(inside: str, opener: str) -> tuple[str, str]:
    mark = next((f"[{kin}]" for kin in ("'‘’", '"“”') if opener[0] in kin), opener[0])
    for pattern in (
        rf"(?<!{mark}){mark}{{{len(opener)},}}+[ \t]*$",
        rf"(?<!{mark}){mark}{{2,}}+(?=\s|$)",  # miscounted, or with words after it
        r"(?<!`)`\s*\Z",
    ):
        found = re.finditer(pattern, inside, re.MULTILINE)
        if closer := next(found, None):
            if _TRIPLE_QUOTES.search(inside, 0, closer.start()):  # a Python string may hold a fence
                tried = (closer, *islice(found, _CLOSERS_TRIED))
                closer = next((each for each in tried if is_python(inside[: each.start()])), closer)
            return inside[: closer.start()], inside[closer.end() :]
    return inside, ""


def _is_code(text: str) -> bool:
    lines = [line for line in text.splitlines() if line.strip()][:200]
    return is_program(text) or 2 * sum(map(is_code_line, lines)) > len(lines)
