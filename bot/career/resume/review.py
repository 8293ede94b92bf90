"""A resume held against the evidence. No model and no clock have a say, so it never varies."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from bot.career import dates
from bot.career.catalog.context import Stance
from bot.career.catalog.model import Catalog
from bot.career.catalog.spotting import mentions, skills_in
from bot.career.catalog.tokens import holds, key_of
from bot.career.history import History
from bot.career.resume.bullets import Weak, weak_bullets
from bot.career.resume.listed import listed_in
from bot.career.resume.model import Resume, Work
from bot.career.resume.work import ACTION
from bot.career.skills.confidence import Standing, Standings
from bot.career.timeline.projects import namesake
from bot.career.timeline.size import size_of
from bot.text.naming import tidy
from memory.events import ProjectAdded

MOST_FOUND = 20
_STEM = 5  # letters: "analysed" and "analysis" share them
_NOT_YET_TAKEN = re.compile(
    r"(?i)\b(?:incoming|upcoming|planned|future|next (?:term|semester|year))\b[\w ]*:.*"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class Reading:
    """What the resume says by itself."""

    digest: str
    listed: Mapping[str, str]  # each skill, and how to show it
    unknown: frozenset[str]  # listed in words that we do not know, which are shown but never stored
    has_list: bool  # without a skills section, `listed` is what it names anywhere
    used: tuple[str, ...]  # in its projects and jobs
    named: frozenset[str]  # anywhere
    work_text: str
    weak: tuple[Weak, ...]
    projects: tuple[ProjectAdded, ...]  # with no entry yet, and none of the resume's sentences
    jobs: tuple[ProjectAdded, ...]


@dataclass(frozen=True, slots=True, kw_only=True)
class Review:
    reading: Reading
    proven: tuple[str, ...]  # listed, and shown by history
    unproven: tuple[str, ...]  # listed, and shown neither by history nor by the resume's own bullets
    left_out: tuple[Standing, ...]
    buried: tuple[str, ...]  # used in its bullets, and missing from its list
    projects: tuple[ProjectAdded, ...]  # that are not on the timeline yet
    jobs: tuple[ProjectAdded, ...]


def reading_of(catalog: Catalog, resume: Resume) -> Reading:
    # A bullet is one under any heading, and we cannot know them all.
    work_text = "\n".join((*(each.text for each in resume.work), *filter(ACTION.match, resume.rest)))
    listed = listed_in(catalog, resume.skill_rows)
    used = _used_in(catalog, work_text, listed)
    said = "\n".join(_NOT_YET_TAKEN.sub("", line) for line in resume.rest)
    elsewhere = [each for each in mentions(catalog, said) if each.stance is Stance.HAS]
    anywhere = {skill: skill for skill in used} or {each.skill: each.shown for each in elsewhere}
    titled = [each for each in resume.work if each.title]
    jobs = (_entry(catalog, each, listed) for each in titled if not each.is_project)
    return Reading(
        digest=hashlib.sha256(repr(resume).encode(errors="replace")).hexdigest()[:16],
        listed=listed or anywhere,
        unknown=frozenset(listed.keys() - catalog.skills.keys()),
        has_list=bool(listed),
        used=used,
        named=frozenset({*listed, *used, *(each.skill for each in elsewhere)}),
        work_text=work_text,
        weak=tuple(weak_bullets(catalog, resume.work)),
        projects=tuple(_entry(catalog, each, listed) for each in titled if each.is_project)[:MOST_FOUND],
        jobs=tuple(job for job in jobs if job.skills)[:MOST_FOUND],
    )


def review(catalog: Catalog, reading: Reading, history: History, standings: Standings) -> Review:
    backed = _backed(catalog, reading, history)
    proven = tuple(skill for skill in reading.listed if standings[skill].proven)
    left_out = (each for each in standings.values() if each.proven and _is_missed(catalog, reading, each))
    known = list(history.projects)
    covered = {*reading.listed, *catalog.implied(reading.listed)}
    return Review(
        reading=reading,
        proven=proven,
        unproven=tuple(skill for skill in reading.listed if skill not in backed and skill not in proven),
        left_out=tuple(
            sorted(left_out, key=lambda each: (-sum(e.weight for e in each.evidence), each.skill))
        ),
        buried=tuple(
            skill
            for skill in reading.used
            if skill not in covered and skill in reading.work_text and not catalog.skills[skill].general
        ),
        projects=tuple(each for each in reading.projects if not namesake(known, each.title)),
        jobs=tuple(each for each in reading.jobs if not namesake(known, each.title)),
    )


def _backed(catalog: Catalog, reading: Reading, history: History) -> set[str]:
    """Listed skills that need no more proof than the resume gives."""
    if not reading.has_list:
        return set(reading.listed)
    told = key_of("\n".join((reading.work_text, *(f"{p.title} {p.description}" for p in history.projects))))
    return {
        *reading.used,
        *catalog.implied(reading.used),
        *(name for name in reading.unknown if holds(told, key_of(name))),
        *(name for name, shown in reading.listed.items() if catalog.credentials.fullmatch(shown)),
    }


def _used_in(catalog: Catalog, text: str, listed: Iterable[str]) -> tuple[str, ...]:
    """A listed practice may be reworded: "Administered oral medications" is medication administration."""
    bullets = [_stems(line) for line in text.splitlines()]
    practices = (name for name in listed if name in catalog.skills and name.islower() and " " in name)
    reworded = (name for name in practices if any(_stems(name) <= bullet for bullet in bullets))
    return tuple(dict.fromkeys((*skills_in(catalog, text), *reworded)))


def _stems(text: str) -> set[str]:
    return {word[:_STEM] for word in key_of(text)}


def _is_missed(catalog: Catalog, reading: Reading, standing: Standing) -> bool:
    """A recruiter searches for Python, even beside Django. Nobody needs "databases" beside PostgreSQL."""
    skill = catalog.skills.get(standing.skill)
    if skill is None or skill.name in reading.named:
        return False
    return skill.area == "languages" or (standing.direct and skill.name not in catalog.implied(reading.named))


def _entry(catalog: Catalog, work: Work, listed: Iterable[str]) -> ProjectAdded:
    skills, done = _used_in(catalog, work.text, listed), dates.end_of(" ".join(work.heading))
    title = tidy(work.title) + (f" ({done:%b %Y})" if done and not work.is_project else "")
    return ProjectAdded(entry=0, title=title, skills=skills, size=size_of(work.text, skills), done_on=done)
