"""Reading a problem file. Nothing in it is run here."""

import ast
import re
import tomllib
from collections import Counter
from typing import Annotated, Any

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from bot.diagnosis.problem import BadProblem, Example, Problem
from bot.diagnosis.source import Unparsable, parse
from bot.text.decoding import decode
from sandbox import LANGUAGES

MAX_BYTES = 1_000_000
MAX_PROBLEMS = 100
_HEADER = re.compile(rb"^(?:\xef\xbb\xbf)?[ \t`]*\[\[[ \t]*problem[ \t]*\]\]", re.MULTILINE)
_FENCE = re.compile(r"\A```(toml)?|```\Z")  # as when it is pasted, or copied from a chat
_Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=100)]
_ADVICE = {
    "missing": "is missing",
    "extra_forbidden": "is not a key that I know",
    "string_pattern_mismatch": "may have up to 60 letters, digits and the signs - _ . /",
}


class _Test(BaseModel):
    model_config = ConfigDict(extra="forbid")

    call: str = ""
    expect: str | bool | int | float | list[Any] | None = None
    stdin: str = ""
    stdout: str | None = None
    hidden: bool = False


class _Entry(BaseModel):
    model_config = ConfigDict(extra="forbid")

    id: str = Field(pattern=r"^[A-Za-z0-9_][A-Za-z0-9_./-]{0,59}$")
    title: _Name | None = None
    statement: str = Field(min_length=1, max_length=6000)
    solution: str = Field(min_length=1)
    tests: list[_Test] = Field(min_length=1, max_length=300)
    tags: list[_Name] = Field(default=[], max_length=12)
    difficulty: int = Field(default=2, ge=1, le=5)
    prelude: str = ""
    banned: list[_Name] = []
    inputs: str = ""
    language: str = "python"


def looks_like_problems(content: bytes) -> bool:
    return bool(_HEADER.search(content[:MAX_BYTES].replace(b"\0", b"").removeprefix(b"\xff\xfe")))


def read_problems(content: bytes) -> list[Problem]:
    """Raises BadProblem."""
    if len(content) > MAX_BYTES:
        raise BadProblem("It is over 1 MB. Split it into several files.")
    try:
        entries = tomllib.loads(_FENCE.sub("", decode(content).strip())).get("problem")
    except (ValueError, RecursionError) as error:
        raise BadProblem(f"It is not valid TOML: {str(error)[:200]}.") from None
    if not isinstance(entries, list) or not entries:
        raise BadProblem("It has no problem in it. Each starts with the line [[problem]].")
    if len(entries) > MAX_PROBLEMS:
        raise BadProblem(f"It has over {MAX_PROBLEMS} problems. Split it into several files.")
    problems = [_problem(entry, number) for number, entry in enumerate(entries, 1)]
    [(commonest, times)] = Counter(problem.id.lower() for problem in problems).most_common(1)
    if times > 1:
        raise BadProblem(f"{times} problems have the id {commonest}. Give each its own.")
    return problems


def _problem(table: object, number: int) -> Problem:
    try:
        entry = _Entry.model_validate(table)
    except ValidationError as errors:
        error = errors.errors()[0]
        key = " ".join(str(part + 1 if isinstance(part, int) else part) for part in error["loc"][:3])
        fault = _ADVICE.get(error["type"]) or f"is wrong ({error['msg'].lower()})"
        raise BadProblem(f"In problem {number}, {key[:80] or 'the entry'} {fault}.") from None
    if entry.language not in LANGUAGES:
        raise BadProblem(f"In {entry.id}, language must be one of {', '.join(LANGUAGES)}.")
    tests = tuple(_example(test, f"In {entry.id}, test {n}") for n, test in enumerate(entry.tests, 1))
    if entry.language == "python":
        _parsed(entry.solution, f"In {entry.id}, the solution")
    elif any(test.is_call for test in tests):
        raise BadProblem(f"In {entry.id}, tests with a call need a solution in Python.")
    _parsed(entry.prelude, f"In {entry.id}, the prelude")
    return Problem(
        id=entry.id,
        title=entry.title or entry.id,
        statement=entry.statement.strip(),
        solution=entry.solution,
        tests=tests,
        tags=tuple(dict.fromkeys(tag.lower() for tag in entry.tags)),
        difficulty=entry.difficulty,
        prelude=entry.prelude,
        banned=tuple(name.strip(".()") for name in entry.banned),
        inputs=entry.inputs.strip(),
        language=entry.language,
    )


def _example(test: _Test, where: str) -> Example:
    if test.stdout is not None and not test.call:
        return Example(given=test.stdin, expect=test.stdout, is_call=False, hidden=test.hidden)
    if not test.call.strip() or test.expect is None or test.stdin or test.stdout:
        raise BadProblem(f"{where} needs either call and expect, or stdin and stdout.")
    _parsed(f"({test.call.strip()}\n)", f"{where}, the call")
    expect = test.expect.strip() if isinstance(test.expect, str) else repr(test.expect)
    try:
        ast.literal_eval(expect)
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
        example = "\"'hello'\""
        raise BadProblem(
            f"{where}: expect must be a Python literal. Text needs quotes of its own, as in {example}."
        ) from None
    return Example(given=test.call.strip(), expect=expect, hidden=test.hidden)


def _parsed(code: str, what: str) -> None:
    try:
        parse(code)
    except Unparsable as error:
        raise BadProblem(f"{what} is not valid Python: {error.message} (line {error.line}).") from None
