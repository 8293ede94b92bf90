"""Mathematics that is set in two dimensions: written on one line where its shape is known, and else a hole.

A formula is drawn piece by piece, so the runs of a fraction, a root or a sum follow each other.
"""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.documents import scripts, signs
from bot.documents.layout.lines import SCRIPT_SIZE, Face, Line, Run, main_of, written
from bot.documents.office.omissions import HOLE
from bot.documents.spans import Span

_AXIS = 0.27  # ems above the baseline, where a fraction's bar and a minus stand
_REACH = 3.6  # ems from a bar, within which its parts' baselines are
_SLACK = 0.3  # ems by which a part may be wider than its bar, or off its middle
_VULGAR = {unicodedata.normalize("NFKD", sign).replace("⁄", "/"): sign for sign in "½⅓⅔¼¾⅕⅖⅗⅘⅙⅚⅛⅜⅝⅞"}
_SCRIPTS = "⁰¹²³⁴-ₜᵢ-ᵥⱼ′"
_ONE_TERM = re.compile(
    rf"(?:[\d.]+|√?(?:[^\W\d]|[∂dΔ][^\W\d])[{_SCRIPTS}]*|√\d+|\w*\([^()]*\))!?|[a-z]{{4,}}"
)
_OPERATORS = tuple("=+−-±×·<>≤≥≈≠→⇒∼,;:.|")
_WORD = re.compile(r"[^\W\d_]{4}")
_ACCENTS = dict(
    zip("`ˆ˜¯˙¨ˇ´˘\u20d7", "\u0300\u0302\u0303\u0304\u0307\u0308\u030c\u0301\u0306\u20d7", strict=True)
)
_RELATIONS = tuple("=≤≥<>≈≡⇒⇔+−")
_MATH = Face(math=True)


class Rule(NamedTuple):
    left: float
    right: float
    height: float


def with_stacks_read(runs: Sequence[Run], rules: Sequence[Rule]) -> list[Run]:
    """One run for each fraction, root and barred letter, and for each sign with limits."""
    runs = _with_accents(runs)
    if rules and runs:
        page = _Page(runs)
        for rule in sorted(rules, key=lambda rule: rule.right - rule.left):  # the innermost first
            page.read(rule)
        runs = list(page.runs.values())
    return _with_limits(runs) if any(run.face.math for run in runs) else list(runs)


def _with_accents(runs: Sequence[Run]) -> list[Run]:
    """An accent that is drawn over a letter of another font, before it or after it, joins it."""
    read = list(runs)
    for at in range(1, len(read)):
        first, second = read[at - 1], read[at]
        overlap = (first.right - second.left) / second.size
        if 0.25 < overlap < 1 and abs(first.baseline - second.baseline) < 0.5 * second.size:
            head, tail = first.text.rstrip(), second.text
            if tail[:1] in _ACCENTS and head[-1:].isalpha():
                read[at - 1] = first._replace(
                    text=head + _ACCENTS[tail[0]] + tail[1:] * (not tail[1:].strip())
                )
                read[at] = second._replace(text=tail[1:].strip() and tail[1:])
            elif head[-1:] in _ACCENTS and tail[:1].isalpha():
                read[at - 1] = first._replace(text=head[:-1])
                read[at] = second._replace(text=tail[0].replace("ı", "i") + _ACCENTS[head[-1]] + tail[1:])
    return [run for run in read if run.text]


class _Page:
    def __init__(self, runs: Sequence[Run]) -> None:
        self.runs = dict(enumerate(runs))
        self._before = {index: index - 1 for index in range(len(runs) + 1)}
        self._after = {index: index + 1 for index in range(-1, len(runs))}
        self._by_height = sorted(self.runs, key=lambda index: runs[index].baseline)
        self._heights = [runs[index].baseline for index in self._by_height]
        self._reach = _REACH * max(runs, key=lambda run: len(run.text)).size

    def read(self, rule: Rule) -> None:
        for chain in self._chains(rule):
            parts = [self.runs[index] for index in chain]
            before, after = self.runs.get(self._before[chain[0]]), self.runs.get(self._after[chain[-1]])
            if before and (root := _root(before, parts, rule)):
                return self._replace([self._before[chain[0]], *chain], root)
            if whole := _fraction(parts, rule, before, after) or _barred(parts, rule):
                return self._replace(chain, whole)
        return None

    def _chains(self, rule: Rule) -> list[list[int]]:
        """The runs that are over or under the rule, grouped as they follow each other."""
        first, last = (bisect(self._heights, rule.height + step) for step in (-self._reach, self._reach))
        chains: list[list[int]] = []
        for index in sorted(self._by_height[first:last]):
            if (run := self.runs.get(index)) and _is_along(run, rule):
                if chains and self._after[chains[-1][-1]] == index:
                    chains[-1].append(index)
                else:
                    chains.append([index])
        return chains

    def _replace(self, chain: Sequence[int], whole: Run) -> None:
        for index in chain[1:]:
            del self.runs[index]
        self.runs[chain[0]], following = whole, self._after[chain[-1]]
        self._after[chain[0]], self._before[following] = following, chain[0]


def _is_along(run: Run, rule: Rule) -> bool:
    slack = _SLACK * run.size
    return (
        rule.left - slack < run.left
        and run.right < rule.right + slack
        and rule.left < (run.left + run.right) / 2 < rule.right
    )


def _margins(parts: Sequence[Run], rule: Rule) -> tuple[float, float]:
    """In ems, by how much the rule is longer at each end."""
    size = max(run.size for run in parts)
    return (min(r.left for r in parts) - rule.left) / size, (rule.right - max(r.right for r in parts)) / size


def _fraction(parts: Sequence[Run], rule: Rule, before: Run | None, after: Run | None) -> Run | None:
    over = [run for run in parts if run.baseline < rule.height]
    under = [run for run in parts if run.baseline >= rule.height]
    if not over or not under:
        return None
    before, after = (run if run and _is_on_axis(run, rule) else None for run in (before, after))
    # With nothing beside it, it may be an underlined line and the line below, so it must be exact.
    slack = (
        2 * _SLACK
        if before or after
        else 0.15 * (any(run.face.math for run in parts) or not _has_word(parts))
    )
    margins = _margins(over, rule), _margins(under, rule)
    if any(abs(left - right) >= slack for left, right in margins) or min(map(sum, margins)) > 1.5:
        return None
    size = max([main_of(parts).size, *(run.size for run in (before, after) if run and not run.tall)])
    text = _divided(_one_line(over), _one_line(under), before, after, rule)
    return Run(
        text + _space(under[-1], after, rule), rule.left, rule.right, rule.height + _AXIS * size, size, _MATH
    )


def _has_word(runs: Sequence[Run]) -> bool:
    return bool(_WORD.search("".join([run.text for run in runs])))


def _is_on_axis(run: Run, rule: Rule) -> bool:
    gap = max(rule.left - run.right, run.left - rule.right)
    return abs(run.baseline - _AXIS * run.size - rule.height) < 0.22 * run.size and gap < 2.5 * run.size


def _space(last: Run, after: Run | None, rule: Rule) -> str:
    return " " if after and after.left - rule.right > 0.25 * last.size else ""


def _divided(over: str, under: str, before: Run | None, after: Run | None, rule: Rule) -> str:
    if vulgar := _VULGAR.get(f"{over}/{under}"):
        return vulgar
    left = before.text.strip() if before and rule.left - before.right < before.size else ""
    right = after.text.strip() if after and after.left - rule.right < after.size else ""
    if (over + under).isdecimal() and left[-1:].isdecimal():  # a mixed number
        return f"{scripts.power(over)}⁄{scripts.lowered(under)}"
    text = f"{_term(over)}/{_term(under)}"
    # Beside a factor, "a/b c" would put the c under the bar.
    is_prose = bool(after and not after.face.math and re.match(r"[^\W\d_]{2,} ", right))
    apart = (not right or right.startswith((*_OPERATORS, ")", "]")) or is_prose) and not left.endswith("/")
    return text if apart else f"({text})"


def _term(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _root(sign: Run, parts: Sequence[Run], rule: Rule) -> Run | None:
    if not sign.text.rstrip().endswith("√") or abs(sign.right - rule.left) > _SLACK * sign.size:
        return None
    if any(run.baseline < rule.height for run in parts) or max(_margins(parts, rule)) > 1:
        return None
    main, inside = main_of(parts), _one_line(parts)
    inside = inside if len(inside) == 1 or inside.isdecimal() else f"({inside})"
    return Run(sign.text.rstrip() + inside, sign.left, rule.right, main.baseline, main.size, _MATH)


def _barred(parts: Sequence[Run], rule: Rule) -> Run | None:
    main = main_of(parts)
    if not 0.4 < (main.baseline - rule.height) / main.size < 1 or max(_margins(parts, rule)) > _SLACK / 2:
        return None
    if not any(run.face.math or run.face.italic for run in parts) or _has_word(parts):
        return None
    barred = "".join([f"{character}\u0305" for character in _one_line(parts)])
    return Run(barred, rule.left, rule.right, main.baseline, main.size, _MATH)


def _one_line(parts: Sequence[Run]) -> str:
    return written(_with_limits(parts))


def _with_limits(runs: Sequence[Run]) -> list[Run]:
    """What stands over, under or at a corner of a tall sign, or under a word such as "lim", joins it."""
    read: list[Run] = []
    index = 0
    while index < len(runs):
        sign = runs[index]
        limits = list(_limits_after(sign, runs, index + 1))
        index += 1 + len(limits)
        while sign.tall and limits and read and _is_over(read[-1], sign, limits):
            limits.insert(0, read.pop())
        read.append(_with(sign, limits) if limits else sign)
    return read


def _limits_after(sign: Run, runs: Sequence[Run], start: int) -> Iterator[Run]:
    if start == len(runs):
        return
    first = runs[start]
    is_under = 0.45 < (first.baseline - sign.baseline) / sign.size < 1 and first.left < sign.right - 1
    if not (sign.tall or (is_under and first.face.math and len(sign.text) < 12)):
        return
    right = sign.right
    for index in range(start, len(runs)):
        run = runs[index]
        drop = (run.baseline - sign.baseline) / sign.size
        is_near = sign.left - 4 * sign.size < run.left < right + _SLACK * sign.size and abs(drop) < 2
        is_off_line = abs(drop) > 0.2 or run.size < first.size * SCRIPT_SIZE
        if run.size >= sign.size * SCRIPT_SIZE or not is_near or not is_off_line:
            return
        right = max(right, run.right)
        yield run


def _is_over(run: Run, sign: Run, limits: Sequence[Run]) -> bool:
    is_small = run.size < sign.size * SCRIPT_SIZE
    right = max(run.left, min(sign.left, limits[0].left) - _SLACK * sign.size)
    is_joined = run.right > right and run.left < sign.right + 2 * sign.size
    return is_small and is_joined and 0.9 < (sign.baseline - run.baseline) / sign.size < 2


def _with(sign: Run, limits: Sequence[Run]) -> Run:
    under = [run for run in limits if run.baseline > sign.baseline]
    over = [run for run in limits if run.baseline <= sign.baseline]
    text = sign.text.rstrip() + (scripts.index(written(under)) if under else "")
    text += scripts.power(written(over)) if over else ""
    text = HOLE if sign.text.rstrip().endswith(("(", "[", "{")) else text  # a binomial, or a small matrix
    left, right = min(run.left for run in (sign, *limits)), max(run.right for run in (sign, *limits))
    gap = "" if sign.text.rstrip()[-1:] in ")]}|‖" else " "
    return Run(text + gap, left, right, sign.baseline, sign.size, _MATH, sign.tall)


def mark_torn(lines: Sequence[Line]) -> None:
    """Puts a hole in each piece of a formula whose shape was not understood, such as a matrix."""
    torn: set[Line] = set()
    for line, following in pairwise(lines):
        if _is_torn(line, following):
            torn |= {line, following}
            line.rewrite([*line.spans, Span(HOLE)])
            following.rewrite([Span(HOLE), *following.spans])
    torn |= {line for line in lines if HOLE in line.text and _is_scrap(line)}
    for order in (lines, lines[::-1]) if torn else ():
        for line, other in pairwise(order):
            is_near = abs(line.baseline - other.baseline) < 1.5 * max(line.size, other.size)
            goes_on = order is lines and other.text.startswith(_RELATIONS)
            if (
                line in torn
                and other not in torn
                and (is_near or goes_on)
                and _is_scrap(other)
                and _is_scrap(line)
            ):
                torn.add(other)
                other.rewrite([*other.spans, Span(HOLE)])


def _is_scrap(line: Line) -> bool:
    return not line.mono and not line.marker and (line.math > 0.3 or not _WORD.search(line.text))


def _is_torn(line: Line, following: Line) -> bool:
    if not (line.math or following.math or line.text.endswith("=")):
        return False
    size = max(line.size, following.size)
    drop, gap = (following.baseline - line.baseline) / size, (following.left - line.right) / size
    if line.text in signs.BULLETS or following.text in signs.BULLETS or following.right < line.left - size:
        return False
    is_limit = following.size < line.size * SCRIPT_SIZE and following.math  # Word draws these last
    is_beside = -0.5 < gap < 1.5 and 0.3 < abs(drop) < 3.5
    is_stacked = gap < 0 and 0.3 < abs(drop) < (1.5 if is_limit else 0.95)
    return (is_beside or is_stacked) and (_is_scrap(line) or _is_scrap(following) or line.text.endswith("="))
