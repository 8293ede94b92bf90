"""A paragraph's runs of type, from any of the formats, as the words that a reader sees."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from bot.documents import scripts, signs
from bot.documents.office.omissions import HOLE, Omissions, Omitted
from bot.documents.office.symbols import as_drawn
from bot.documents.spans import Span, split_at, text_of

LEGIBLE = 3.5  # points. Smaller type is there to be hidden
LINE_HIGH = 30  # points. A picture no taller, set in a line, is one of its words: most often a formula
_UNKNOWN_BULLET = re.compile(rf"\s*{HOLE}(?=\t|\s+[A-ZÀ-Þ][a-zß-ÿ ])")


class Run(NamedTuple):
    text: str
    font: str = ""
    bold: bool = False
    italic: bool = False
    shift: float = 0  # above the line if positive, and below it if negative
    size: float = 0  # points
    omitted: Omitted | None = None
    is_formula: bool = False


def formula(latex: str) -> Run:
    """`latex` is empty for a formula with nothing in it, and has a hole if it was not understood."""
    return Run(HOLE if HOLE in latex else latex and f"${latex}$", is_formula=True)


def is_displayed(runs: Iterable[Run]) -> bool:
    """Whether the paragraph is formulas and nothing else."""
    return {run.is_formula for run in runs if run.text.strip(" \t\n\xa0.,") and not run.omitted} == {True}


def spans_of(runs: Iterable[Run], omissions: Omissions, page: int | None) -> list[Span]:
    shown = []
    for run in runs:
        if run.omitted and run.text.strip():
            omissions.add(run.omitted, page)
        elif run.text:
            shown.append(
                run._replace(text=as_drawn(run.text, run.font).replace("\N{NON-BREAKING HYPHEN}", "-"))
            )
    spans: list[Span] = []
    last = Run(" ")
    for run in _with_scripts_joined(shown):
        text = run.text
        if run.shift > 0:  # at the start of a line it marks no note: ¹⁴C
            before = text_of(spans[-3:]) or " "
            is_power = text.strip() in ("2", "3") and re.search(r"\w\)?$", before[-2:])  # "mass × velocity²"
            text = scripts.raised(text, " " if is_power else before)
        elif run.shift < 0:
            text = scripts.lowered(text)
        if _would_run_together(last, run._replace(text=text)):
            spans.append(Span(" "))
        spans.append(Span(text, run.bold, run.italic, bool(signs.MONOSPACED.search(run.font))))
        last = run._replace(text=text) if text else last
    if not (shown and shown[0].is_formula) and (bullet := _UNKNOWN_BULLET.match(text_of(spans))):
        return [Span("•"), *split_at(spans, bullet.end())[1]]
    return spans


def _would_run_together(last: Run, run: Run) -> bool:
    """A dollar sign that touches a word or a number is read as money, and θ^TX has no end to its power."""
    if run.is_formula:
        return bool(re.match(r"[\w$\\]", last.text[-1]))
    if last.is_formula:
        return run.text[:1].isdigit()
    return bool(last.shift) and last.text[0] in "^_" and last.text[-1].isalnum() and run.text[:1].isalnum()


def _with_scripts_joined(runs: list[Run]) -> Iterable[Run]:
    """An editor cuts runs anywhere, and a power must be read in one piece."""
    for side, alike in groupby(runs, lambda run: (run.shift > 0) - (run.shift < 0)):
        group = list(alike)
        yield from [group[0]._replace(text="".join(run.text for run in group))] if side else group
