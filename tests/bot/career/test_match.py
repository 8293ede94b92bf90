import re

import pytest

from benchmarks.skills import Tally, by_posting, postings, text_of
from bot.career.catalog.loading import load
from bot.career.match.posting import posting_of

POSTING = """Back-end Intern (Summer 2027)

We are looking for an intern to join our platform team, which runs on Kubernetes.

Responsibilities
- Go to the weekly review, and react to feedback

Requirements
- Python or Java
- Experience with SQL
- Recursion
- No experience with Terraform is needed

Nice to have
- Docker
- Go

Benefits
- A free Excel course
"""


async def test_it_works_with_no_history(ada):
    said = await ada.say(f"/match {POSTING}")
    assert said.data == {
        "required": ["Python", "Java", "SQL", "recursion"],
        "preferred": ["Docker", "Go"],
        "mentioned": ["Kubernetes"],
        "missing": ["Python", "Java", "SQL", "recursion", "Docker", "Go"],
    }
    assert "What to do first" in said.text
    assert said.button("practice")


async def test_work_counts_and_a_claim_does_not(ada):
    await ada.say("/project Bus: a Django site with PostgreSQL")
    await ada.say("/skill Docker")
    said = await ada.say("/match", {"job.txt": POSTING})
    assert said.data["missing"] == ["recursion", "Docker", "Go"]
    assert "Python and SQL: your project “Bus”" in said.text
    assert "Docker (claimed, not yet shown)" in said.text
    assert "through PostgreSQL" in (await ada.say("/why")).text


async def test_a_pasted_posting_is_asked_about(ada):
    assert (await ada.say(POSTING)).data == {"looks_like": "posting"}
    assert (await ada.press("confirm")).kinds == ["match"]


@pytest.mark.parametrize("text", ["/match", "/match https://example.com/jobs/1"])
async def test_without_its_text_it_asks(ada, text):
    assert (await ada.say(text)).error == "no_posting"
    assert (await ada.press("paste", fields={"posting": "You must know SQL."})).data["required"] == ["SQL"]


@pytest.mark.parametrize(
    ("text", "required", "preferred"),
    [
        ("Required: Python, SQL. Preferred: Docker, AWS.", "Python SQL", "Docker AWS"),
        ("Required: Python, SQL Nice to have: Docker", "Python SQL", "Docker"),
        ("We need Python and SQL. Docker is a plus.", "Python SQL", "Docker"),
        ("SQL is required and Tableau is a plus.", "SQL", "Tableau"),
        ("Must know Python, Docker is a plus", "Python", "Docker"),
        ("Experience with Python, ideally with Django.", "Python", "Django"),
        (
            "Requirements\n• SQL (PostgreSQL preferred)\n• Docker (a plus)\n• Git",
            "SQL Git",
            "PostgreSQL Docker",
        ),
        ("Preferred Qualifications\nRust\nMinimum Qualifications\nC\nStrong skills\nSQL", "C SQL", "Rust"),
        ("Bonus points\n• Good writing skills\n• Figma", "", "Figma"),
        ("Requirements\n• Willingness to learn Scala\n• Java is not required", "", ""),
        ("Requirements\n• Python\n• Kafka is nice to have but not required", "Python", "Kafka"),
        ("Requirements\n• Knowledge of Docker is preferred, not required", "", "Docker"),
        ("Nice to have\nSQL\nRequirements\nSQL", "SQL", ""),
    ],
)
def test_required_is_told_from_preferred(text, required, preferred):
    posting = posting_of(load(), text.splitlines())
    assert [need[0] for need in posting.required] == required.split()
    assert [need[0] for need in posting.preferred] == preferred.split()


def test_alternatives_are_one_need():
    posting = posting_of(load(), ["You must know SQL and Python or R, and one of AWS, Azure, GCP."])
    assert posting.required == (("SQL",), ("Python", "R"), ("AWS", "Azure", "GCP"))


def test_a_name_and_its_abbreviation_are_one_choice():
    assert (
        read("Experience with Amazon Web Services (AWS), Azure or GCP.")[0] == "Amazon Web Services|Azure|GCP"
    )


@pytest.mark.parametrize(
    "text",
    [
        "Nimbus is an alternative to Firebase, trusted by teams at Shopify.",
        "About us\nOur scanners find faults with computer vision.",
        "A car is a plus. We offer Python lessons. Send your CV as a Word file.",
        "Our interview process\nA call, then an exercise in Python.",
        "We handle personal data under the GDPR.",
        "You will sit with our UX designers and the firmware team.",
    ],
)
def test_what_is_beside_the_job_is_no_skill(text):
    assert read(text) == ("", "", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("About us\nWe sell boats. Our shop is written in Elixir.", ("", "", "Elixir")),
        ("We need Dagster experience. Retail experience is a must.", ("Dagster", "", "")),
        ("SQL is an essential skill. Docker is an advantage.", ("SQL", "Docker", "")),
        ("Duties\n• Build Tableau dashboards for our clients", ("", "", "Tableau")),
        ("Salary: 40k\nPython, SQL", ("", "", "Python, SQL")),
        ("You must know Postgres, k8s and sql.", ("Postgres, k8s, SQL", "", "")),
        ("Experience with version control, such as Git.", ("Git", "", "")),
        ("Requirements\nRetail experience preferred\nExcel", ("Excel", "", "")),
        ("Requirements\n• Bonus: Docker\n• Git", ("Git", "Docker", "")),
        ("Nice to have\nStrong writing skills\nFigma", ("", "Figma", "")),
        ("🧠 You might be a good fit if you\nHave used git", ("Git", "", "")),
        (
            "Experience with Fivetran or Airbyte. Dagster or dbt is a plus.",
            ("Fivetran|Airbyte", "Dagster|dbt", ""),
        ),
        (
            "Requirements\n• Writes Core Java\n• Lives in Dayton, Ohio\n• No experience with Bazaar",
            ("Java", "", ""),
        ),
        (
            "A B.S. in Economics or Finance is required, and fluent German.",
            ("Economics|Finance, German", "", ""),
        ),
        ("Qualifications\n• BLS required; ACLS preferred\n• Wound care", ("BLS, wound care", "ACLS", "")),
    ],
)
def test_postings_as_people_paste_them(text, expected):
    assert read(text) == expected


async def test_a_degree_is_not_missing_and_a_strange_tool_can_be_shown(ada):
    await ada.say("/project Loader: nightly jobs in Dagster")
    said = await ada.say("/match You need a degree in Physics, and experience with Dagster and Airbyte.")
    assert (said.data["required"], said.data["missing"]) == (["Physics", "Dagster", "Airbyte"], ["Airbyte"])
    assert "Check for yourself: a degree in Physics" in said.text
    assert "Dagster: your project “Loader”" in said.text


def read(text):
    posting = posting_of(load(), text.splitlines())
    groups = (posting.required, posting.preferred, posting.mentioned)
    return tuple(", ".join("|".join(posting.names(need)) for need in needs) for needs in groups)


def test_what_the_sample_postings_ask_for(shared_data):
    tallies = [
        by_posting(each, re.split(r"\||, ", ", ".join(filter(None, read(text_of(each))[:2]))))
        for each in postings(shared_data / "career")
    ]
    assert sum(tallies, Tally()).precision >= 0.85
    assert sum(tallies, Tally()).recall >= 0.35
