"""The sample programs, and checks of a repair that share nothing with the search that found it."""

import ast
import io
import itertools
import json
import tokenize
import tomllib
import zlib
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from random import Random

from bot.diagnosis.problem import Example, Problem

FOLDER = Path(__file__).resolve().parents[2] / "shared" / "data" / "code"
EXERCISES = Path(__file__).with_name("diagnosis_exercises.toml")
MONTHS, DAYS = ("March", "May", "June"), ("2", "9", "21", "30")
_LAYOUT = (
    tokenize.COMMENT,
    tokenize.NL,
    tokenize.NEWLINE,
    tokenize.INDENT,
    tokenize.DEDENT,
    tokenize.ENDMARKER,
)


def rows(name):
    return [json.loads(line) for line in (FOLDER / f"{name}.jsonl").read_text("utf-8").splitlines()]


def problems():
    """As a teacher would write them: tests and a solution, and no `inputs`."""
    return {
        row["id"]: Problem(
            id=row["id"],
            title=row["id"],
            statement=row["statement"],
            solution=row["reference"],
            prelude=row["prelude"],
            banned=tuple(row["banned"]),
            tests=tuple(Example(given=test["call"], expect=test["expected"]) for test in row["tests"]),
        )
        for row in rows("problems")
    }


def submissions(half):
    """Without duplicates. The rules were tuned on one half, and the other was held out."""
    wanted = {"tuning": (0,), "held-out": (1,), "all": (0, 1)}[half]
    return [
        row
        for row in rows("submissions")
        if not row["dup_of"] and zlib.crc32(row["id"].encode()) % 2 in wanted
    ]


def exercises():
    """Our own: each problem as the tutor gets it, the same with inputs to check repairs, and its programs."""
    for row in tomllib.loads(EXERCISES.read_text("utf-8"))["problem"]:
        strict = Problem(
            id=row["id"],
            title=row["id"],
            statement=row["statement"],
            solution=row["solution"],
            banned=tuple(row["banned"]),
            inputs=row["inputs"],
            tests=tuple(Example(given=call, expect=expect) for call, expect in row["tests"]),
        )
        yield strict if row["gives_inputs"] else replace(strict, inputs=""), strict, row["wrong"]


def with_unseen_inputs(problem):
    """The same problem with 150 valid inputs, written from its statement, that the search never met."""
    draw, random = _INPUTS[problem.id], Random(7)
    return replace(problem, inputs=repr([draw(random) for _ in range(150)]))


def _search(random):
    items = sorted(random.choices(range(-9, 10), k=random.randint(0, 7)))
    return f"search({random.randint(-10, 10)}, {random.choice((list, tuple))(items)})"


def _birthdays(random):
    dates = tuple(random.sample(list(itertools.product(MONTHS, DAYS)), random.randint(1, 7)))
    function = random.choice(("unique_day", "unique_month", "contains_unique_day"))
    return f"{function}({random.choice(DAYS if function == 'unique_day' else MONTHS)!r}, {dates})"


def _extras(random):
    return f"remove_extras({random.choices(range(6), k=random.randint(0, 8))})"


_INPUTS = {
    "refactory/search": _search,
    "refactory/contains_unique_day": _birthdays,
    "refactory/remove_extras": _extras,
}


def is_small(code, repair):
    a, b = _tokens(code), _tokens(repair)
    row = list(range(len(b) + 1))
    for i, x in enumerate(a, 1):
        above, row = row, [i]
        for j, y in enumerate(b, 1):
            row.append(min(above[j] + 1, row[-1] + 1, above[j - 1] + (x != y)))
    return row[-1] <= max(6, 0.3 * len(a)) and _dead(repair) <= _dead(code)


def shows_the_repair(hints, code, repair):
    """A line that the repair has and the student's code lacks, spaces apart."""
    own = "".join(code.split())
    new = {"".join(line.split()) for line in repair.splitlines()}
    return any(line not in own and line in "".join(hint.split()) for line in new for hint in hints)


def _tokens(code):
    """A line at a time, so that code with a syntax error has tokens too."""
    found = []
    for line in code.splitlines() if _tree(code) is None else [code]:
        with suppress(tokenize.TokenError):
            for each in tokenize.generate_tokens(io.StringIO(line).readline):
                found += [] if each.type in _LAYOUT else [each.string]
    return found


def _tree(code):
    with suppress(SyntaxError):
        return ast.parse(code)


def _dead(code):
    """Statements after a jump or under a constant test, and functions that are defined again."""
    found = 0
    for node in ast.walk(_tree(code) or ast.Pass()):
        found += isinstance(node, ast.If) and isinstance(node.test, ast.Constant)
        for block in (getattr(node, field, None) for field in ("body", "orelse")):
            if isinstance(block, list):
                found += sum(isinstance(each, (ast.Return, ast.Break, ast.Continue)) for each in block[:-1])
                names = [each.name for each in block if isinstance(each, ast.FunctionDef)]
                found += len(names) - len(set(names))
    return found
