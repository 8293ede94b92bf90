"""`studykin diagnose`."""

import asyncio
import json
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from adapters.cli import config, wiring
from adapters.cli.logs import start_logging
from adapters.cli.options import config_option
from adapters.cli.settings import Settings
from bot.chat import count
from bot.code.hints.lessons import lesson
from bot.code.problems.catalog import built_in
from bot.code.problems.files import read_problems
from bot.code.reviewing import Reviewer
from bot.diagnosis.problem import BadProblem, Problem
from bot.diagnosis.report import Diagnosis
from bot.diagnosis.source import MAX_CHARACTERS
from bot.paste.naming import language_by_name
from bot.text.decoding import decode
from sandbox import BadJob, Busy, NoJail

MOST_BYTES = 8 * MAX_CHARACTERS  # enough to tell, in any encoding, that a file is too long


@click.command("diagnose")
@click.argument("name", metavar="PROBLEM")
@click.argument("paths", metavar="FILE...", nargs=-1, required=True, type=click.Path(exists=True))
@click.option("--id", "wanted", metavar="ID", help="Which problem, if the file has several.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")
@config_option
def command(name: str, paths: Sequence[str], wanted: str | None, as_json: bool, file: Path | None) -> None:
    """Grade and diagnose a class's submissions.

    PROBLEM is a built-in problem's id or a problem file. A folder stands for the source files in it.
    Nothing is stored, and no model is used.
    """
    settings = config.load(file)
    start_logging(settings.secrets)
    if not (files := list(_source_files(paths))):
        raise click.ClickException("There is no source file in that folder.")
    try:
        asyncio.run(_report(settings, _problem(name, wanted), files, as_json=as_json))
    except BadProblem as error:
        raise click.ClickException(_printable(f"Cannot use {name}. {error}")) from None
    except (NoJail, Busy, BadJob, OSError) as error:
        raise click.ClickException(_printable(str(error) or "The sandbox is busy. Try again.")) from None


def _problem(name: str, wanted: str | None) -> Problem:
    if not Path(name).is_file():
        if name not in built_in():
            raise BadProblem("It is neither a file nor the id of a built-in problem, such as sum-to-n.")
        return built_in()[name]
    problems = read_problems(Path(name).read_bytes())
    matching = [problem for problem in problems if wanted in (None, problem.id)]
    if len(matching) != 1:
        raise BadProblem(f"Choose one of its problems with --id: {', '.join(each.id for each in problems)}.")
    return matching[0]


def _source_files(paths: Sequence[str]) -> Iterator[str]:
    for path in paths:
        if Path(path).is_dir():
            inside = sorted(Path(path).rglob("*"))
            visible = (each for each in inside if each.is_file() and not each.name.startswith("."))
            yield from (str(each) for each in visible if language_by_name(each.name))
        else:
            yield path


def _read(path: str) -> str:
    with Path(path).open("rb") as submission:
        return decode(submission.read(MOST_BYTES))


async def _report(settings: Settings, problem: Problem, files: Sequence[str], *, as_json: bool) -> None:
    found, width = [], max(map(len, files))
    async with wiring.sandbox(settings) as box:
        reviewer = Reviewer(problem, box)
        for path in files:
            language = language_by_name(path) if problem.is_program else None
            found.append(diagnosis := await reviewer.diagnose(_read(path), language or "python"))
            if as_json:
                click.echo(json.dumps(_record(path, diagnosis, await reviewer.hints(diagnosis))))
            else:
                click.echo(_printable(f"{path:<{width}}  {_summary(diagnosis)}"))
    if not as_json:
        click.echo("\n".join(_class_table(found)))


def _record(path: str, diagnosis: Diagnosis, hints: Sequence[str]) -> dict[str, object]:
    return {
        "file": path,
        "status": diagnosis.status.value,
        "failing_input": diagnosis.failure.given if diagnosis.failure else None,
        "mistake": diagnosis.mistake,
        "line": diagnosis.line,
        "repair": diagnosis.repair,
        "hints": hints,
    }


def _summary(diagnosis: Diagnosis) -> str:
    parts = (
        diagnosis.mistake,
        f"line {diagnosis.line}" if diagnosis.line else None,
        f"fails on {diagnosis.failure.given.strip()[:60] or 'no input'}" if diagnosis.failure else None,
    )
    return f"{diagnosis.status:<10}  {', '.join(filter(None, parts))}".rstrip()


def _class_table(found: Sequence[Diagnosis]) -> Iterator[str]:
    statuses = Counter(diagnosis.status.value for diagnosis in found)
    shares = ", ".join(f"{times} {status}" for status, times in statuses.most_common())
    yield f"\n{count(len(found), 'submission')}: {shares}"
    mistakes = Counter(diagnosis.mistake for diagnosis in found if diagnosis.status != "passed")
    if mistakes:
        yield click.style("\nCommonest mistakes", bold=True)
    for slug, times in mistakes.most_common():
        yield f"{times:>5}  {times / len(found):>4.0%}  {lesson(slug).title}{f' ({slug})' if slug else ''}"


def _printable(text: str) -> str:
    """With no control characters, which a terminal would obey."""
    return "".join(character if character.isprintable() else " " for character in text)
