"""Text that was struck out: by its author, with a line, or by a reader, with an annotation."""

from bisect import bisect
from collections.abc import Iterator, Sequence

import pypdfium2
from pypdfium2 import raw

from bot.documents.layout.lines import Run
from bot.documents.pdf.drawings import Box

_THROUGH = (0.14, 0.5)  # ems above the baseline: over an underline, and under a bar on a letter
_OVERHANG = 1.5  # ems. A line that goes further past the words belongs to a chart


def annotated_strikes(page: pypdfium2.PdfPage) -> Iterator[Box]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        is_strike = raw.FPDFAnnot_GetSubtype(annotation) == raw.FPDF_ANNOT_STRIKEOUT
        if is_strike and not raw.FPDFAnnot_GetFlags(annotation) & raw.FPDF_ANNOT_FLAG_HIDDEN:
            count = raw.FPDFAnnot_CountAttachmentPoints(annotation)
            for at in range(count):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, at, quad := raw.FS_QUADPOINTSF())
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                yield Box(min(xs), min(ys), max(xs), max(ys))
            if not count and raw.FPDFAnnot_GetRect(annotation, whole := raw.FS_RECTF()):
                yield Box(whole.left, min(whole.bottom, whole.top), whole.right, max(whole.bottom, whole.top))
        raw.FPDFPage_CloseAnnot(annotation)


def drawn_strikes(runs: Sequence[Run], rules: Sequence[Box]) -> Iterator[Box]:
    """A box round the middles of the letters that each rule goes through."""
    low, high = _THROUGH
    by_height = sorted(runs, key=lambda run: run.baseline) if rules else []
    heights, largest = [run.baseline for run in by_height], max((run.size for run in by_height), default=0)
    for rule in rules:
        y = rule.centre[1]
        crossed = [
            run
            for run in by_height[bisect(heights, y - high * largest) : bisect(heights, y)]
            if low < (y - run.baseline) / run.size < high
            and min(run.right, rule.right) - max(run.left, rule.left)
            > min(run.size, run.right - run.left) / 3
        ]
        if any(character.isalnum() for run in crossed for character in run.text):
            size = max(run.size for run in crossed)
            left, right = min(run.left for run in crossed), max(run.right for run in crossed)
            overhang = min(_OVERHANG * size, 0.4 * (rule.right - rule.left))
            if left - overhang < rule.left and rule.right < right + overhang:
                yield Box(rule.left, y - 0.45 * size, rule.right, y + 0.4 * size)
