"""Lines into blocks: a paragraph, an item, a heading or a listing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.documents import signs
from bot.documents.layout.lines import Line
from bot.documents.layout.tables import Row

_NEARBY = 8  # lines either way, among which a column's right edge is looked for
_POINTERS = "▶►▸"  # Beamer takes these bullets from a mathematical font
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(slots=True, eq=False)
class Block:
    lines: list[Line]
    code: bool = False
    full: bool = False  # its last line reaches the right edge, so it may go on elsewhere

    @property
    def first(self) -> Line:
        return self.lines[0]

    @property
    def text(self) -> str:
        return " ".join([line.text for line in self.lines])


def usual_leading(pages: Sequence[Sequence[Line]]) -> float:
    """The distance between the lines of a paragraph, in ems."""
    steps = sorted(
        step
        for lines in pages
        for line, following in pairwise(lines)
        if len(line.text) > 30
        and following.text[0].islower()
        and not signs.ends_sentence(line.text)
        and 0.9 < (step := (following.baseline - line.baseline) / line.size) < 2.6
    )
    return steps[len(steps) // 2] if steps else 1.2


def blocks_of(parts: Sequence[Line | Row], leading: float, typewritten: bool) -> list[Block | Row]:
    blocks: list[Block | Row] = []
    extents = [(part.left, part.right) if isinstance(part, Line) else (0, 0) for part in parts]
    for index, line in enumerate(parts):
        if isinstance(line, Row):
            blocks.append(line)
            continue
        edge = line.right
        for start, end in extents[max(0, index - _NEARBY) : index + _NEARBY]:
            if end > edge and start < line.right:
                edge = end
        # A word of code may fill a line of a paragraph, but a statement never does.
        quoted = line.mono and not typewritten and "://" not in line.text[:8]
        before = parts[index - 1] if index else None
        in_prose = quoted and isinstance(before, Line) and not before.mono and _runs_on(before, line)
        code = (quoted and not in_prose) or bool(signs.CODE.match(line.text))
        block = blocks[-1] if blocks else None
        if isinstance(block, Block) and _belongs(line, code, block, leading, edge):
            block.lines.append(line)
        else:
            blocks.append(block := Block([line], code))
        block.full = edge - line.right < 0.15 * (edge - line.left) and len(line.text) > 20
    return blocks


def is_formula(line: Line) -> bool:
    if line.math < 0.15 and "=" not in line.text:
        return False
    return sum(map(len, _WORD.findall(line.text))) < 0.25 * len(line.text)


def _belongs(line: Line, code: bool, block: Block, leading: float, edge: float) -> bool:
    last = block.lines[-1]
    step = (line.baseline - last.baseline) / max(line.size, last.size)
    if block.code:
        inside = line.left > block.first.left + line.size / 2 and not line.marker
        return 0 < step < 3 and (code or (inside and step < leading * 1.2))
    stacked = line.math or last.math or len(line.text) < 4  # as the parts of a fraction or a sum are
    if stacked and abs(step) < 0.95 and line.text[0] not in _POINTERS:
        return last.left - 3 * line.size < line.left < last.right + 3 * line.size
    if not 0.5 < step < max(leading, 1.2) * 1.22 or abs(line.size - last.size) > 0.08 * line.size:
        return False
    if line.left > last.right or line.right < block.first.left or code:
        return False
    return not _opens(line, block) and _wrapped(block, line, edge)


def _opens(line: Line, block: Block) -> bool:
    last = block.lines[-1]
    if marker := line.marker:
        # "... as in step" / "3. Then ..." is one paragraph, unless a list is under way.
        wrapped = block.full and last.text[-1].isalpha() and abs(line.left - last.left) < 1
        doubtful = line.text[0] in "–—+" or (
            marker.label and marker.label[:-1] not in ("1", "a", "A", "(a", "(1")
        )
        return not (wrapped and doubtful and not block.first.marker)
    if line.noted or signs.CAPTION.match(line.text):
        return line.noted or signs.ends_sentence(last.text) or not block.full
    return line.bold != last.bold and not _runs_on(last, line) and (not block.full or line.bold)


def _runs_on(last: Line, line: Line) -> bool:
    return last.text.endswith(("-", ",")) or (
        line.text[0].islower() and not signs.ends_sentence(last.text) and len(last.text) > 25
    )


def _wrapped(block: Block, line: Line, edge: float) -> bool:
    """Whether the line before ended for lack of room."""
    first, last = block.first, block.lines[-1]
    word = len(line.text.split(maxsplit=1)[0][:20]) + 1
    no_room = last.right + word * 0.55 * line.size > edge - line.size
    ends_phrase = last.text[-4:].isalpha() or last.text.endswith(")")
    if line.opens and ends_phrase and (not no_room or (len(block.lines) == 1 and first.hang == first.left)):
        return False
    if first.hang > first.left:
        if abs(line.left - first.hang) < 0.6 * line.size:
            return True
        if line.left < first.left - line.size:
            return False
    if _is_next_entry(block, line, no_room):
        return False
    if _runs_on(last, line):
        return True
    if signs.ends_sentence(last.text):
        indented = line.left > last.left + 0.7 * line.size
        outdented = len(block.lines) > 1 and line.left < last.left - 0.7 * line.size
        return no_room and not indented and not outdented and len(last.text) > 25
    centred = abs(line.left + line.right - last.left - last.right) < line.size < abs(line.left - last.left)
    return (no_room and len(last.text) > 25) or centred or (line.text[0].islower() and no_room)


def _is_next_entry(block: Block, line: Line, no_room: bool) -> bool:
    """In a list of "Term: meaning" lines, even a full line ends its entry."""
    first = block.first
    if abs(line.left - first.left) > 1 or line.text[0].isupper() != first.text[0].isupper():
        return False
    bold_term = line.spans[0].bold and not line.bold
    if not (bold_term or signs.ENTRY.match(first.text)) or not signs.ENTRY.match(line.text):
        return False
    return bold_term or not no_room or len(block.lines) == 1 or signs.ends_sentence(block.lines[-1].text)
