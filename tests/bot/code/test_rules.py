"""The rules that need no jail: edits, signs in the tree, and syntax errors."""

import pytest

from bot.code.problems.catalog import built_in
from bot.diagnosis.grading.cases import Case, Origin, Outcome, Trial
from bot.diagnosis.grading.suite import Suite
from bot.diagnosis.grading.verdict import Verdict
from bot.diagnosis.jailed.screening import spliced
from bot.diagnosis.mistakes.scene import Scene, first_of
from bot.diagnosis.mistakes.signs import SIGNS
from bot.diagnosis.mistakes.syntax import python_syntax
from bot.diagnosis.repair.candidates import candidates
from bot.diagnosis.repair.size import deadens
from bot.diagnosis.repair.typos import parsing_versions
from bot.diagnosis.report import Diagnosis
from bot.diagnosis.source import Unparsable, parse
from bot.diagnosis.tracing import Step, Trace, step_table
from tests.bot.code.programs import unfolded

EVERY_LINE = frozenset(range(20))


def function(body):
    return parse(unfolded(f"def f(a, k):|>{body}|"))


@pytest.mark.parametrize(
    ("body", "old", "new", "mistake"),
    [
        ("return a > k", "a > k", "a[1] > k[1]", "wrong-field"),
        ("return max(a)", "(a)", "(a, key=lambda x: x[1])", "wrong-field"),
        ("return sorted(a)", "(a)", "(a, reverse=True)", "wrong-order"),
        ("return a", "n a", "n a[:k]", "missing-step"),
        ("return a[k / 2] + a[k / 2 - 1]", "/", "//", "division"),
        ("return a[k][0]", "[k][0]", "[0][k]", "wrong-order"),
        ("return [[0] * k] * k", "] * k] * k", "] * k for _ in range(k)]", "aliasing"),
        ("return a.count[k]", "[k]", "(k)", "call-syntax"),
        ("return a[0] + f(a[1:], k)", "a[1:]", "a[:-1]", "off-by-one"),
        ("return f(a[1:], k)", "n f", "n k + f", "wrong-recursive-step"),
        ("max = max(a)|>return max + k", "max ", "max_value ", "shadowed-name"),
        ("for k in a:|>>print(k)", "k in", "k2 in", "shadowed-name"),
        ("for x in a:|>>k += x|>>k *= 2|>>print(k)", "|>>k *= 2|>>p", "|>k *= 2|>p", "wrong-indentation"),
        ("for x in a:|>>if x > k:|>>>b = 1", "b = 1", "b = 1|>>>k = x", "missing-step"),
        ("def g(n):|>>return n < k|>return g(a)", "<", "<=", "boundary-comparison"),
    ],
)
def test_the_edit_is_proposed_and_says_what_it_mends(body, old, new, mistake):
    source = function(body)
    edits = candidates(source, Suite(built_in()["sum-to-n"], None, (), {}), (), EVERY_LINE)
    proposed = {spliced(source.text, each.splices): each.suggests for each in edits}
    assert proposed[function(body.replace(old, new)).text] == mistake


@pytest.mark.parametrize(
    "body", ["k = k|>return a", "return k|>return a", "k = []|>k = {}|>return a", "k|>return a"]
)
def test_a_repair_may_add_no_statement_that_does_nothing(body):
    assert deadens(function("return a"), EVERY_LINE, function(body), EVERY_LINE)


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("for w in a:|>>w = w.upper()|>return a", "discarded-result"),
        ("for w in a:|>>w = w.upper()|>>k += w|>return k", None),
        ("n = 0|>n += k|>return f(a[1:], k)", "discarded-result"),
        ("for i in a:|>>for i in k:|>>>print(i)", "shadowed-name"),
        ("for _ in a:|>>for _ in k:|>>>print(1)", None),
        ("return [[0] * a] * k", "aliasing"),
        ("return [0] * k", None),
    ],
)
def test_a_sign_is_read_from_the_tree(body, mistake):
    source, outcome = function(body), Outcome(value=1, last_line=2, lines=EVERY_LINE)
    trial = Trial(Case(given="", origin=Origin.TEST), outcome)
    found = first_of(SIGNS, Scene(source, trial, Verdict((trial,), source)))
    assert (found and found.mistake) == mistake


@pytest.mark.parametrize(
    ("wrong", "right", "words"),
    [
        ("for x in range(len(a):|>pass", "for x in range(len(a)):|>pass", "never closed"),
        ("if a|>for x in a|>>pass", "if a:|>for x in a:|>>pass", "no colon"),
        ("if a % 2 = 0:|>pass", "if a % 2 == 0:|>pass", "needs a comparison"),
        ("if a: pass|else if b = 1: pass", "if a: pass|elif b == 1: pass", "else if"),
        ("if a > 1 and < 5: pass", "if a > 1 and a < 5: pass", "whole test"),
        ("If a: pass", "if a: pass", "Capitals count"),
        ("n++", "n += 1", "no ++"),
        ("print 'Go!'", "print('Go!')", "is a function"),
        ("def f():|n = 1|return n", "def f():|>n = 1|>return n", "nothing is indented"),
        ("n + 1 = n", "n + 1 == n", "left of ="),
    ],
)
def test_a_syntax_error_is_put_in_words_and_mended(wrong, right, words):
    code = unfolded(wrong)
    with pytest.raises(Unparsable) as error:
        parse(code)
    assert words in python_syntax(error.value.message, error.value.line, code).context
    assert unfolded(right) in parsing_versions(code)


def test_a_long_trace_keeps_the_line_that_the_hint_points_at():
    steps = [Step(line=line, changed={}) for line in [1] * 30 + [2] + [1] * 30]
    diagnosis = Diagnosis(status="failed", code="other()\nsuspect()", line=2)
    rows = step_table(Trace(steps=steps, calls=[], cut_short=False), diagnosis, 6).split()
    assert (rows.count("other()"), rows.count("suspect()"), rows.count("…")) == (6, 1, 2)
