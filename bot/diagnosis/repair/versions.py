"""A version of the student's program on the way to a repair, and the cases on which versions are scored."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import zip_longest

from bot.diagnosis.grading.cases import Case, Origin, Trial, lines_run
from bot.diagnosis.grading.harness import Report, request_for
from bot.diagnosis.jailed.screening import CRASHED, CRASHED_LATER, NOTHING, RIGHT, WRONG
from bot.diagnosis.jailed.values import encode
from bot.diagnosis.repair.edits import SURE, Edit
from bot.diagnosis.repair.size import original_lines
from bot.diagnosis.source import Source

CORE = 28  # cases that every promising variant is run on
MOST_CASES = 200
MOST_STEPS = 2500  # a case that takes the solution longer is left to the final check
PROBES = 3
MOST_ON_A_LINE = 2  # edits
_WORTH = {CRASHED: 0, CRASHED_LATER: 0.15, NOTHING: 0.15, WRONG: 0.3, RIGHT: 1}


class Screened(Report):
    """A variant that is a step forward. The last report has no marks, and says how many were tried."""

    number: int
    marks: str = ""
    ran: frozenset[int] = frozenset()
    suspect: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Step:
    source: Source  # before the edit
    edit: Edit
    marks: str  # after it

    def line_in(self, original: Source) -> int:
        """Where the edit is. For lines that are added after a statement, its last line."""
        node, (start, *_) = self.edit.node, self.edit.splices[0]
        line = (node.end_lineno or 0) if start > self.source.span(node)[1] else node.lineno
        return original_lines(original.text, self.source.text).get(line, line)


@dataclass(frozen=True)
class Version:
    text: str
    marks: str  # for the core cases or, if those are all right, for all
    ran: frozenset[int]
    suspect: frozenset[int]  # the lines run by the failing cases of one function, the first that fails
    steps: tuple[Step, ...] = ()

    @property
    def cost(self) -> float:
        return sum(step.edit.cost for step in self.steps)

    @cached_property
    def score(self) -> float:
        """Up to 1 for the core, and a little more for the rest."""
        core, rest = self.marks[:CORE], self.marks[CORE:]
        beyond = rest.count(RIGHT) / len(rest) if rest else 1
        return sum(_WORTH.get(mark, 0) for mark in core) / len(core) + (set(core) == {RIGHT}) * beyond / 4

    @property
    def decisive(self) -> Step:
        """The edit that mends the failing input that the student is shown."""
        return next((step for step in self.steps if step.marks[0] == RIGHT), self.steps[-1])

    def improves_on(self, other: "Version") -> bool:
        """More right answers count even if the rest now crash: mending one fault may uncover another."""
        return self.score > other.score or self.marks[:CORE].count(RIGHT) > other.marks[:CORE].count(RIGHT)

    def spares(self, edit: Edit) -> bool:
        """Editing an edit only wanders off, and so does changing one line again and again."""
        guesses = [step.edit.node.lineno for step in self.steps if step.edit.cost > SURE]
        if guesses.count(edit.node.lineno) >= MOST_ON_A_LINE:
            return False
        if not self.steps or len(last := self.steps[-1].edit.splices) > 1:
            return True
        [(start, _, text)] = last
        return all(end <= start or begin >= start + len(text) for begin, end, _ in edit.splices)

    @property
    def is_right(self) -> bool:
        return set(self.marks) == {RIGHT}


class Panel:
    """The first case is the failing one that the student is shown."""

    def __init__(self, shown: Trial, trials: Sequence[Trial]) -> None:
        quick = [each for each in trials if each.case.steps <= MOST_STEPS and each is not shown]
        wrong, right = (_mixed([each for each in quick if each.right is side]) for side in (False, True))
        failures = max(CORE // 2 - 1, CORE - 1 - len(right))
        self.trials = [shown, *wrong[:failures], *right[: CORE // 2], *wrong[failures:], *right[CORE // 2 :]][
            :MOST_CASES
        ]
        self.cases: list[Case] = [each.case for each in self.trials]

    def start(self, source: Source) -> Version:
        function = self.cases[0].function
        wrong = [each for each in self.trials if not each.right and each.case.function == function]
        return Version(
            source.text, "".join(map(_mark, self.trials)), lines_run(self.trials), lines_run(wrong)
        )

    def failing(self, version: Version) -> list[int]:
        return [index for index, mark in enumerate(version.marks) if mark != RIGHT]

    def in_focus(self, version: Version) -> list[int]:
        """The failures of the first function that fails, smallest first. One is mended at a time."""
        wrong = self.failing(version)
        own = (index for index in wrong if self.cases[index].function == self.cases[wrong[0]].function)
        return sorted(own, key=lambda index: (index > 0, self.cases[index].size))

    def probes(self, version: Version) -> list[int]:
        """A variant is looked at only if it improves one of these: the smallest failure, and two others."""
        wrong = self.in_focus(version)
        return list(dict.fromkeys(wrong[n * (len(wrong) - 1) // PROBES] for n in range(PROBES)))

    @cached_property
    def requests(self) -> list[dict[str, object]]:
        def allowance(trial: Trial) -> int:
            own = trial.outcome.steps if trial.outcome.finished else 0
            return 60 + max(
                8 * min(trial.case.steps, MOST_STEPS), 2 * min(own, MOST_STEPS), int(8 * trial.case.size)
            )

        return [
            request_for(t.case, allowance(t))
            | {"expected": encode(t.case.expected), "function": t.case.function}
            for t in self.trials
        ]


def _mark(trial: Trial) -> str:
    if trial.right or not trial.outcome.finished:
        return RIGHT if trial.right else CRASHED
    return NOTHING if trial.outcome.value is None else WRONG


def _mixed(trials: Sequence[Trial]) -> list[Trial]:
    """In turn from each group that behaves alike, so that a short run of them has some of every sort."""
    groups: dict[object, list[Trial]] = {}
    for trial in sorted(trials, key=lambda each: not each.case.binding):
        case = trial.case
        answer = bool(case.expected)
        groups.setdefault((case.function, answer, trial.outcome.lines), []).append(trial)
    turns = (each for turn in zip_longest(*groups.values()) for each in turn if each)
    return sorted(turns, key=lambda each: each.case.origin is Origin.BOLD)
