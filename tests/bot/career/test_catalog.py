import pytest

from bot.app.tutor import open_tutor
from bot.career.catalog.loading import load
from bot.chat import Account, Incoming, Platform, SetupError, plain
from tests.world import MONDAY, shared_meaning

EXTENSION = """
[skills.backend]
Hono = { aliases = ["Hono.js"], implies = ["TypeScript"] }
[skills.bees]
beekeeping = { aliases = ["hive inspection"] }
[roles.Beekeeper]
needs = ["beekeeping", ["Excel", "Google Sheets"]]
"""


def test_it_has_hundreds_of_skills_and_roles_beyond_software():
    catalog = load()
    assert len(catalog.skills) > 500
    assert len(catalog.roles) > 20
    assert catalog.role_in("accounting intern").name == "Junior accountant"
    assert {"Python", "back-end development"} <= catalog.skills["Django"].implies


def test_each_role_is_found_by_its_name():
    assert all(load().role_in(role.name) is role for role in load().roles)


@pytest.mark.parametrize(
    ("title", "role"),
    [
        ("Software Engineer, Backend", "Back-end developer"),
        ("SWE intern", "Software engineer"),
        ("front end developer", "Front-end developer"),
        ("Embedded Software Intern", "Firmware engineer"),
    ],
)
def test_job_titles_find_their_role(title, role):
    assert load().role_in(title).name == role


async def test_an_operator_adds_skills_and_roles(tmp_path, sandbox):
    (extension := tmp_path / "ours.toml").write_text(EXTENSION)
    opening = open_tutor(
        database=tmp_path / "db",
        sandbox=sandbox,
        model=None,
        meaning=shared_meaning(),
        clock=lambda: MONDAY,
        catalog=extension,
    )
    async with opening as tutor:
        for text in ("/project Hives: a hive inspection log with Hono.js", "/career"):
            replies = await tutor.handle(Incoming(account=Account(Platform.PIPE, "", "ada"), text=text))
    assert "Beekeeper" in plain(replies[-1].text)
    assert "Back-end developer" in plain(replies[-1].text)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "No such file"),
        ("[skills", "declaration"),
        ('[skills.x]\nHono = { implies = ["Typescrip"] }', "'Typescrip', which is not among the skills"),
        ('[skills.x]\nHono = { alias = ["h"] }', "skills.x.Hono.alias"),
        ("[skills.x]\nPython = {}", "in two areas"),
        ("[roles.Baker]\nneeds = []", "roles.Baker.needs"),
    ],
)
def test_a_faulty_extension_is_named(tmp_path, content, cause):
    if content:
        (tmp_path / "ours.toml").write_text(content)
    with pytest.raises(SetupError, match=cause):
        load(tmp_path / "ours.toml")
