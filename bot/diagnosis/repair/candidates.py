"""All the edits worth trying on one version of a program, likeliest first."""

import ast
from collections.abc import Iterable, Iterator, Sequence

from bot.diagnosis.grading.cases import Case
from bot.diagnosis.grading.suite import Suite
from bot.diagnosis.jailed.screening import spliced
from bot.diagnosis.mistakes.kinds import Mistake
from bot.diagnosis.names import called, parameters
from bot.diagnosis.repair.borrowing import borrowed_edits, translations
from bot.diagnosis.repair.branches import branch_edits
from bot.diagnosis.repair.calls import call_edits
from bot.diagnosis.repair.edits import Bench, Edit, edit
from bot.diagnosis.repair.guards import guard_edits
from bot.diagnosis.repair.hunks import towards
from bot.diagnosis.repair.moving import moving_edits
from bot.diagnosis.repair.operators import operator_edits
from bot.diagnosis.repair.recursion import recursion_edits
from bot.diagnosis.repair.size import limit
from bot.diagnosis.repair.statements import statement_edits
from bot.diagnosis.repair.twins import twinned
from bot.diagnosis.repair.values import value_edits
from bot.diagnosis.repair.variables import renamings, variable_edits
from bot.diagnosis.shapes import is_docstring, is_stub
from bot.diagnosis.source import Source, tokens, within

MOST_NODES = 500  # that are edited; far beyond any exercise
_ANYWHERE = (statement_edits, branch_edits, moving_edits)
_WHERE_IT_RAN = (operator_edits, variable_edits, value_edits, call_edits, recursion_edits)


def candidates(source: Source, suite: Suite, failing: Sequence[Case], ran: frozenset[int]) -> list[Edit]:
    """Edits of one thing each. `ran` holds the lines that the failing cases ran."""
    if gaps := list(_missing(source, suite)):
        most = limit(source.text)
        return _ranked(source, suite, (each for each in gaps if len(tokens(each.splices[0][2])) <= most))
    edits = [each for bench in _benches(source, suite, failing, ran) for each in _edits(bench, ran)]
    return _ranked(source, suite, [*edits, *twinned(source, edits), *_without_trials(source, suite)])


def from_the_solution(
    source: Source, suite: Suite, failing: Sequence[Case], ran: frozenset[int]
) -> list[Edit]:
    """Several lines at once, for faults that cannot be mended one by one."""
    if any(_missing(source, suite)):
        return []
    models = (
        (bench, model) for bench in _benches(source, suite, failing, ran) for model in translations(bench)
    )
    most = limit(source.text)
    return _ranked(
        source,
        suite,
        (each for bench, model in models for each in towards(source, bench.function, model.body, most)),
    )


def _ranked(source: Source, suite: Suite, edits: Iterable[Edit]) -> list[Edit]:
    banned = [f"{name}(" for name in suite.problem.banned if f"{name}(" not in source.text]
    distinct: dict[str, Edit] = {}
    for each in sorted(edits, key=lambda each: each.cost):
        distinct.setdefault(spliced(source.text, each.splices), each)
    return [
        each
        for text, each in distinct.items()
        if text != source.text and not any(call in text for call in banned)
    ]


def _benches(source: Source, suite: Suite, failing: Sequence[Case], ran: frozenset[int]) -> Iterator[Bench]:
    solution = suite.solution
    if suite.problem.is_program:
        yield Bench(source, source.tree, solution.tree if solution else None, failing)
        return
    models = {each.name: each for each in within(solution.tree, ast.FunctionDef)} if solution else {}
    asked = {case.function for case in failing}
    helped = next((models[name] for name in sorted(asked) if name in models), None)
    for function in within(source.tree, ast.FunctionDef):
        if function.name in asked or any(each.lineno in ran for each in function.body):
            yield Bench(source, function, models.get(function.name, helped), failing)


def _edits(bench: Bench, ran: frozenset[int]) -> Iterator[Edit]:
    yield from renamings(bench)
    yield from guard_edits(bench)
    for node in _nodes(bench.function)[:MOST_NODES]:
        for edits in (*_ANYWHERE, *(_WHERE_IT_RAN if getattr(node, "lineno", None) in ran else ())):
            yield from edits(bench, node)
    for model in translations(bench):
        yield from borrowed_edits(bench, model, ran)


def _without_trials(source: Source, suite: Suite) -> Iterator[Edit]:
    """The student's own trial calls, which may crash before any test starts."""
    trials = [each for each in source.tree.body if isinstance(each, (ast.Expr, ast.Assign, ast.Assert))]
    trials = [each for each in trials if any(within(each, ast.Call)) and not suite.problem.is_program]
    if trials:
        yield edit(trials[0], Mistake.EXTRA_STEP, 2, *((*source.span(each), "") for each in trials))


def _nodes(function: ast.FunctionDef | ast.Module) -> list[ast.AST]:
    """Not the insides of f-strings, whose places the tree does not give reliably, nor inner functions."""
    found: list[ast.AST] = list(function.body)
    for node in found:
        if not isinstance(node, (ast.JoinedStr, ast.arguments, ast.Match, ast.FunctionDef)):
            found += ast.iter_child_nodes(node)
    return found


def _missing(source: Source, suite: Suite) -> Iterator[Edit]:
    """A function that is absent or empty comes before all else: under another name, or from the solution."""
    if suite.solution is None or not source.tree.body:
        return
    used = {called(call) for call in within(source.tree, ast.Call)}
    for name, model in suite.solution.functions.items():
        own = source.functions.get(name)
        if own is None and (name in suite.functions or name in used):
            for other in (each for each in source.functions.values() if each.name not in suite.functions):
                start = source.text.index(other.name, source.span(other)[0] + len("def "))
                uses = [source.span(use) for use in within(source.tree, ast.Name) if use.id == other.name]
                spans = [(start, start + len(other.name)), *uses]
                yield edit(other, Mistake.MISSING_FUNCTION, 1, *((*span, name) for span in spans))
            yield edit(source.tree.body[0], Mistake.MISSING_FUNCTION, 6, (0, 0, f"{ast.unparse(model)}\n\n"))
        elif (
            own
            and is_stub(own)
            and name in suite.functions
            and len(parameters(own)) == len(parameters(model))
        ):
            bench = Bench(source, own, model, ())
            body = "\n".join(
                ast.unparse(each) for each in translations(bench)[0].body if not is_docstring(each)
            )
            yield edit(own, Mistake.UNFINISHED, 6, bench.instead(own.body[-1], body))
