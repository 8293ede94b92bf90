"""A page of a PDF as a sheet of lines, the right way up."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing

import pypdfium2

from bot.documents.layout.formulas import Rule, mark_torn, with_stacks_read
from bot.documents.layout.lines import Run, Sheet, lines_of
from bot.documents.layout.order import with_gaps_filled
from bot.documents.office.omissions import Omitted
from bot.documents.pdf.drawings import Box, drawings_on
from bot.documents.pdf.ink import hide_unseen
from bot.documents.pdf.runs import PageText, turned
from bot.documents.pdf.strikes import annotated_strikes, drawn_strikes

_LABELS = 40  # characters: no more than this at an angle is a stamp, or the label of an axis


def sheet_of(page: pypdfium2.PdfPage, number: int, letters: Mapping[int, str] | None = None) -> Sheet:
    """`letters` stand in place of the characters at their indexes."""
    drawings = drawings_on(page)
    omitted = {Omitted.HIDDEN} if hide_unseen(page, drawings) else set()
    with closing(page.get_textpage()) as text_page:
        text = PageText(text_page, drawings.rules, letters or {})
        found = text.runs()
        lengths: Counter[int] = Counter()
        for turns, run in found:
            lengths[turns] += len(run.text)
        upright = max(lengths, key=lengths.__getitem__, default=0)
        rules = [box for rule in drawings.rules if _is_level(box := _turned(rule, upright))]
        strikes = [_turned(box, upright) for box in annotated_strikes(page)]
        strikes += drawn_strikes([run for turns, run in found if turns == upright], rules)
        if text.strike(strikes, upright):
            omitted.add(Omitted.STRUCK)
            found = text.runs()
    if text.microscopic > _LABELS:
        omitted.add(Omitted.HIDDEN)
    if text.slanted + lengths.total() - lengths[upright] > _LABELS:
        omitted.add(Omitted.SLANTED)
    runs = [run for turns, run in found if turns == upright]
    if not upright and drawings.dots:
        runs = list(_with_bullets(runs, [dot.centre for dot in drawings.dots]))
    x, bottom, right, y = _turned(drawings.paper, upright)
    placed = [Run(run.text, run.left - x, run.right - x, y - run.baseline, *run[4:]) for run in runs]
    bars = [Rule(rule.left - x, rule.right - x, y - rule.centre[1]) for rule in rules]
    lines = lines_of(with_stacks_read(with_gaps_filled(placed), bars), number)
    mark_torn(lines)
    pictured = drawings.is_pictured
    pictures = frozenset(tuple(map(round, each.box)) for each in drawings.pictures if not pictured)
    return Sheet(number, right - x, y - bottom, lines, omitted, pictured, pictures)


def _turned(box: Box, turns: int) -> Box:
    (x0, y0), (x1, y1) = turned(box.left, box.bottom, turns), turned(box.right, box.top, turns)
    return Box(min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1))


def _is_level(rule: Box) -> bool:
    return rule.right - rule.left > rule.top - rule.bottom


def _with_bullets(runs: Sequence[Run], dots: Sequence[tuple[float, float]]) -> Iterator[Run]:
    baseline = None
    for run in runs:
        if baseline is None or abs(run.baseline - baseline) > 0.6 * run.size:
            for x, y in dots:
                if 0.4 < (run.left - x) / run.size < 2 and 0.1 < (y - run.baseline) / run.size < 0.6:
                    yield Run("• ", x - 1, x + 1, run.baseline, run.size)
                    break
        baseline = run.baseline
        yield run
