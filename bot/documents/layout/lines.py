"""Runs of text into lines. Distances are in points from the page's top left corner."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise
from typing import NamedTuple

from bot.documents import scripts, signs
from bot.documents.office.omissions import HOLE, Omitted
from bot.documents.spans import Span, text_of

_COLUMN_GAP = 0.9  # in ems: wider than the spaces of all but badly justified text
CELL_GAP = 0.45  # enough to part two cells, where the row above shows that there are two
_WORD_GAP = 0.17
SCRIPT_SIZE = 0.86
LOOSE_ACCENTS = "¨˙ˆ˜¯´ "
# What is set apart from the words that follow it, and still belongs to them.
_LABEL = re.compile(
    rf"\W|\(?\w{{1,4}}[.)]|[\dA-Z]{{1,2}}(?:\.\d+)+\.?|o|[{signs.BULLETS}]|{signs.CAPTION.pattern}"
)


class Face(NamedTuple):
    bold: bool = False
    italic: bool = False
    mono: bool = False
    math: bool = False


class Run(NamedTuple):
    """Text in one font on one baseline."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    face: Face = Face()
    tall: bool = False  # a large bracket, or a sign such as a sum's


@dataclass(slots=True, eq=False)
class Line:
    """Words on one baseline. A wide gap, as between columns or cells, ends it."""

    spans: list[Span]
    page: int
    left: float
    right: float
    baseline: float
    size: float
    hang: float  # where the words start, after any bullet
    math: float = 0  # the share of it in mathematical fonts
    noted: bool = False  # it opens with a raised mark, as a footnote does
    runs: Sequence[Run] = ()
    gaps: int = 0  # wide ones, as in the header of a table
    opens: bool = False  # it has a capital that only the start of a sentence explains
    text: str = field(init=False)
    marker: signs.Marker | None = field(init=False)
    bold: bool = field(init=False)  # all of it
    mono: bool = field(init=False)

    def __post_init__(self) -> None:
        first = self.spans[0]
        self.text = (text_of(self.spans) if len(self.spans) > 1 else first.text).strip()
        self.marker = signs.list_marker(self.text)
        self.bold = first.bold and self._share("bold") > 0.85
        self.mono = first.mono and self._share("mono") > 0.85

    def _share(self, style: str) -> float:
        return sum(len(span.text) for span in self.spans if getattr(span, style)) / max(1, len(self.text))

    def rewrite(self, spans: list[Span]) -> None:
        self.spans, self.text = spans, text_of(spans).strip()
        self.marker = signs.list_marker(self.text)

    def is_level_with(self, other: "Line") -> bool:
        return abs(self.baseline - other.baseline) < 0.5 * max(self.size, other.size)

    def parted_at(self, columns: Sequence[float]) -> list["Line"]:
        groups = [list(self.runs[:1])]
        for before, run in pairwise(self.runs):
            if run.left - before.right > CELL_GAP * run.size and any(abs(run.left - x) < 1 for x in columns):
                groups.append([])
            groups[-1].append(run)
        parts = [_line(group, self.page) for group in groups] if len(groups) > 1 else [self]
        return [part for part in parts if part.text]


@dataclass(slots=True)
class Sheet:
    number: int
    width: float
    height: float
    lines: list[Line]
    omitted: set[Omitted] = field(default_factory=set)
    pictured: bool = False  # pictures cover it
    pictures: frozenset[tuple[int, ...]] = frozenset()  # where each is


def lines_of(runs: Iterable[Run], page: int) -> list[Line]:
    groups: list[list[Run]] = []
    main, right = None, 0.0
    for run in runs:
        if main and _follows(run, groups[-1], main, right):
            groups[-1].append(run)
            right = max(right, run.right)
            main = run if run.size * SCRIPT_SIZE > main.size else main
        else:
            groups.append([run])
            main, right = run, run.right
    return [line for group in groups if (line := _line(group, page)).text.strip(LOOSE_ACCENTS)]


def joined(first: Line, second: Line) -> Line:
    """Two parts of one line."""
    main = max(first, second, key=lambda line: len(line.text))
    spans = [*first.spans, Span(" "), *second.spans]
    line = Line(spans, first.page, first.left, second.right, main.baseline, main.size, first.hang, main.math)
    line.gaps = first.gaps + 1
    return line


def _follows(run: Run, group: Sequence[Run], main: Run, right: float) -> bool:
    size = max(main.size, run.size)
    gap = run.left - right
    is_stepped = run.size < group[-1].size < size and abs(gap) < _WORD_GAP * size  # a power of a power
    if abs(run.baseline - main.baseline) > (0.9 if is_stepped else 0.6) * size or gap < -2.5 * size:
        return False
    if gap < _COLUMN_GAP * size or (run.face.mono and main.face.mono) or run.text.startswith(("#", "//")):
        return True
    return len(group) <= 2 and gap < 4 * size and bool(_LABEL.fullmatch(_text(group).strip()))


def _text(runs: Iterable[Run]) -> str:
    return "".join([run.text for run in runs])


def _line(runs: Sequence[Run], page: int) -> Line:
    if len(runs) > 1 and _is_ball(runs[0], runs[1]):
        label = Run(f"{runs[0].text.strip()}. ", runs[0].left, runs[0].right, runs[1].baseline, runs[1].size)
        runs = [label, *runs[1:]]
    first = runs[0]
    line = (
        _mixed_line(runs, page)
        if len(runs) > 1
        else Line([Span(first.text, *first.face[:3])], page, *first[1:5], first.left, first.face.math)
    )
    if line.marker:
        apart = len(runs) > 1 and len(first.text.rstrip()) <= line.marker.length
        line.hang = runs[1].left if apart else first.left + line.marker.length * 0.45 * first.size
        line.noted = False
    return line


def _is_ball(number: Run, words: Run) -> bool:
    """Beamer sets a list's numbers small, in balls. A footnote's number is raised, and code's is not bold."""
    return (
        number.face.bold
        and number.size < words.size * SCRIPT_SIZE
        and number.text.strip().isdecimal()
        and words.left - number.right > CELL_GAP * words.size
        and abs(words.baseline - number.baseline) < 0.2 * words.size
    )


def _mixed_line(runs: Sequence[Run], page: int) -> Line:
    first = runs[0]
    worded = [run for run in runs if not run.tall and any(map(str.isalnum, run.text))] or runs
    least = max(run.size for run in worded) * SCRIPT_SIZE
    main = max(worded, key=lambda run: (run.size > least or len(run.text) > 12, len(run.text)))
    math = sum(len(run.text) for run in runs if run.face.math) / max(1, len(_text(runs)))
    noted = first.size < main.size * SCRIPT_SIZE and first.baseline < main.baseline - 0.2 * main.size
    right = max(run.right for run in runs)
    return Line(
        _spans(runs, main), page, first.left, right, main.baseline, main.size, first.left, math, noted, runs
    )


def written(runs: Sequence[Run]) -> str:
    """A part of a formula, on one line."""
    return " ".join(text_of(_spans(runs, main_of(runs), in_formula=True)).split())


def main_of(runs: Sequence[Run]) -> Run:
    """The run that sets the baseline and the size of a formula. A tall sign has a size of its own."""
    return max(runs, key=lambda run: (not run.tall, run.size))


def _spans(runs: Sequence[Run], main: Run, in_formula: bool = False) -> list[Span]:
    spans: list[Span] = []
    right, last = runs[0].left, runs[0]
    for place, alike in groupby(runs, lambda run: _place(run, main)):
        group = list(alike)
        for run in [_script(group, place, spans, in_formula or last.face.math)] if place else group:
            text = run.text
            is_astray = abs(run.baseline - main.baseline) > 0.4 * main.size and text.strip().isalnum()
            if not place and is_astray and (in_formula or run.face.math or last.face.math):
                text = HOLE
            if place > 0 and _is_baseless_stack(last, run, spans):
                text = HOLE
            gap = (run.left - right) / main.size
            if spans and last.face.math and not last.tall and gap < _WORD_GAP:  # PDFium imagined the space
                spans[-1] = spans[-1]._replace(text=spans[-1].text.rstrip())
            elif gap > _WORD_GAP and spans and not spans[-1].text.endswith(" "):
                text = " " + text
            if (
                spans and place > 0 and (run.face.math or last.face.math) and _place(last, main) < 0
            ):  # the index, then the power
                spans[-1:] = [Span(text.strip(), *run.face[:3]), spans[-1]]
            elif text:
                spans.append(Span(text, *run.face[:3]))
            right, last = max(right, run.right), run
    return spans or [Span("")]


def _place(run: Run, main: Run) -> int:
    """-1 over the line, 1 under it, and else 0."""
    if run.size >= main.size * SCRIPT_SIZE:
        return 0
    shift = (main.baseline - run.baseline) / main.size
    return -1 if shift > 0.2 and run.text.strip() not in signs.BULLETS else int(shift < -0.08)


def _script(runs: Sequence[Run], place: int, before: Sequence[Span], in_formula: bool) -> Run:
    """A power or an index as one run, with any of its own."""
    text, head = written(runs) if len(runs) > 1 else runs[0].text.strip(), text_of(before[-40:])
    is_math = any(run.face.math for run in runs)
    if is_math or (head[-1:] not in ".,;:" and (in_formula or ("=" in head and text.isdecimal()))):
        text = scripts.power(text) if place < 0 else scripts.index(text)
    else:
        text = scripts.raised(text, head) if place < 0 else scripts.lowered(text)
    text += " " * runs[-1].text.endswith(" ")
    return runs[0]._replace(text=text, right=max(run.right for run in runs))


def _is_baseless_stack(over: Run, under: Run, spans: Sequence[Span]) -> bool:
    """One small thing over another, after a bracket or a sign: a binomial, or a fraction with no bar."""
    is_stacked = (
        over.baseline < under.baseline and under.left < over.right - 1 and over.size < 1.1 * under.size
    )
    return is_stacked and text_of(spans[-3:-1]).rstrip().endswith(("(", "=", "+", "−"))
