"""A problem, as its file gives it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class Example:
    """One test: a call and the literal that it must give, or else input and the output that it must print."""

    given: str
    expect: str
    is_call: bool = True
    hidden: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Problem:
    id: str
    title: str
    statement: str
    solution: str
    tests: tuple[Example, ...]
    tags: tuple[str, ...] = ()
    difficulty: int = 2  # 1 to 5
    prelude: str = ""
    banned: tuple[str, ...] = ()
    inputs: str = ""  # an expression, which is only ever evaluated in a jail
    language: str = "python"  # of the solution
    course_id: int | None = None  # none for a built-in problem

    @property
    def is_program(self) -> bool:
        """It is graded by input and output, so any language will do."""
        return not any(test.is_call for test in self.tests)


class BadProblem(ValueError):
    """The message names the problem, the fault and the fix, for the file's author."""
