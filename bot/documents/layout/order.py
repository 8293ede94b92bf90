"""Reading order.

Nearly every program draws text in the order in which it is read, which says more than geometry does.
So it is kept, except where it plainly runs across two columns of prose or starts in the second, leaves a
line for a note in the margin, or comes back to fill a gap.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby, pairwise
from statistics import median, quantiles

from bot.documents.layout.lines import CELL_GAP, LOOSE_ACCENTS, SCRIPT_SIZE, Line, Run, Sheet

_PROSE_LINES = 4
_PROSE_LENGTH = 24  # characters
_SPACE = 0.6  # ems: the widest between a formula and the word beside it
_WORD = re.compile(r"[^\W\d_]{4}")


def with_gaps_filled(runs: Sequence[Run]) -> list[Run]:
    """A browser leaves room in a line for each formula, and draws them all after the page's prose."""
    pieces = _pieces(runs)
    places = list(range(len(pieces)))  # of the piece that each one stands beside, or else its own
    levels: defaultdict[int, list[int]] = defaultdict(list)
    prose = 0  # the last piece with a word. The parts of one formula have none between them
    for index, piece in enumerate(pieces):
        level = levels[round(piece[0].baseline)]
        beside = (places[at] for at in level if places[at] < prose and _touch(pieces[at], piece))
        if piece[0].text.strip(LOOSE_ACCENTS):
            places[index] = next(beside, index)
        level.append(index)
        if places[index] == index and any(_WORD.search(run.text) for run in piece):
            prose = index
    order = sorted(range(len(pieces)), key=lambda index: (places[index], pieces[index][0].left))
    return [run for index in order for run in pieces[index]]


def _pieces(runs: Sequence[Run]) -> list[list[Run]]:
    """Runs that follow each other with no room for another between them."""
    pieces = [[run] for run in runs[:1]]
    for before, run in pairwise(runs):
        size = max(before.size, run.size)
        if -size < run.left - before.right < CELL_GAP * size and abs(run.baseline - before.baseline) < size:
            pieces[-1].append(run)
        else:
            pieces.append([run])
    return pieces


def _touch(one: Sequence[Run], other: Sequence[Run]) -> bool:
    gap = max(other[0].left - one[-1].right, one[0].left - other[-1].right)
    return -0.1 < gap / one[0].size < _SPACE


def in_reading_order(sheet: Sheet) -> list[Line]:
    return _with_margins_last(_in_columns(sheet.lines))


def _with_margins_last(lines: list[Line]) -> list[Line]:
    """LaTeX draws a note in the margin straight after the line that it stands beside."""
    prose = [line for line in lines if len(line.text) >= _PROSE_LENGTH]
    if len(prose) < _PROSE_LINES:
        return lines
    small = median(line.size for line in prose for _ in range(len(line.text) // 8)) * SCRIPT_SIZE
    body = [line for line in prose if line.size >= small]
    if len(body) < _PROSE_LINES or len(body) == len(prose):
        return lines
    left, right = quantiles(line.left for line in body)[0], quantiles(line.right for line in body)[-1]
    text: list[Line] = []
    notes: list[Line] = []
    for is_small, alike in groupby(lines, lambda line: line.size < small):
        group = list(alike)
        is_note = is_small and all(line.left > right or line.right < left for line in group)
        (notes if is_note else text).extend(group)
    return text + notes


def _in_columns(lines: list[Line]) -> list[Line]:
    prose = [line for line in lines if len(line.text) >= _PROSE_LENGTH]
    if len(prose) < 2 * _PROSE_LINES:
        return lines
    start, end = min(line.left for line in prose), max(line.right for line in prose)
    seconds = sorted(line.left for line in prose if line.left > start + 0.4 * (end - start))
    if len(seconds) < _PROSE_LINES:
        return lines
    gutter = seconds[len(seconds) // 10] - 1
    left = [line for line in prose if line.right < gutter]
    right = [line for line in prose if line.left > gutter]
    if len(left) < _PROSE_LINES or not (_runs_on(left) and _runs_on(right)):
        return lines
    across = sum(a.right < gutter < b.left and a.is_level_with(b) for a, b in pairwise(prose))
    backwards = prose.index(right[-1]) < prose.index(left[0]) and left[0].baseline < right[-1].baseline
    return _by_column(lines, gutter) if backwards or across > 0.6 * min(len(left), len(right)) else lines


def _runs_on(column: Sequence[Line]) -> bool:
    """Prose fills its column and breaks in mid-sentence. The cells of a table do not."""
    width = max(line.right for line in column) - min(line.left for line in column)
    broken = sum(
        line.right - line.left > 0.75 * width
        and not line.text.endswith(".")
        and not following.text[0].isupper()
        for line, following in pairwise(column)
    )
    return broken > 0.3 * len(column)


def _by_column(lines: Sequence[Line], gutter: float) -> list[Line]:
    """A line that crosses the gutter, such as a title, ends the columns above it."""
    ordered: list[Line] = []
    second: list[Line] = []
    for line in sorted(lines, key=lambda line: (round(line.baseline), line.left)):
        if line.left > gutter:
            second.append(line)
        elif line.right > gutter + line.size:
            ordered += [*second, line]
            second = []
        else:
            ordered.append(line)
    return ordered + second
