"""The README's and the manual's examples work, and their links lead somewhere."""

import json
import re
from pathlib import Path

import pytest

from bot.app.table import COMMANDS
from tests.adapters.cli.shell import Shell

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text(), re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    targets = re.findall(r'(?:\]\(|src=")(?!https?:|#)([^)"#]+)', page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_links_every_page():
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in PAGES[0].read_text()] == []


def test_the_manual_names_every_command():
    manual = "".join(page.read_text() for page in PAGES)
    assert [name for name in COMMANDS if f"/{name}" not in manual] == []


async def test_the_readmes_commands_exist_and_its_pipe_example_gives_a_question(tmp_path):
    shell, readme = Shell(tmp_path), PAGES[0].read_text()
    offered = (await shell.run("--help")).out
    assert all(name == "test" or f"  {name} " in offered for name in re.findall(r"\./run ([a-z]+)", readme))
    [line] = re.findall(r"echo '(.*)' \| \./run pipe", readme)
    assert json.loads((await shell.run("pipe", typed=line)).out)["replies"][-1]["kind"] == "question"


async def test_the_students_examples_work(ada):
    for line in "".join(blocks("docs/students.md", "chat")).splitlines():
        assert "error" not in (await ada.say(line)).kinds, line


async def test_the_teachers_spreadsheet_gives_a_question_and_a_card(ada):
    [sheet] = blocks("docs/teachers.md", "csv")
    assert (await ada.say("/learn", {"q.csv": sheet})).data == {
        "topics": ["Cells"],
        "questions": 1,
        "cards": 1,
        "left_out": [],
    }
