"""What a sentence says of an application, and which of the learner's applications it means."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import StrEnum

from bot.career.catalog.model import Catalog
from bot.career.catalog.tokens import Key, holds, key_of
from bot.career.phrases import any_of
from bot.text.naming import tidy
from memory.patterns.career import Application


class Stage(StrEnum):
    APPLIED = "applied"
    SHORTLISTED = "shortlisted"
    INTERVIEW = "interview"
    OFFER = "offer"
    REJECTED = "rejected"
    WITHDRAWN = "withdrawn"


OPEN = (Stage.APPLIED, Stage.SHORTLISTED, Stage.INTERVIEW)

# The first that fits wins: "rejected after the interview" is a rejection.
_SIGNS = {
    Stage.WITHDRAWN: (
        r"withdr[ae]wn?|pulled out|declined (?:the|their) offer",
        r"(?:I|we) (?:declined|rejected|turned (?:down|it down|them down))",
    ),
    Stage.REJECTED: (
        r"reject(?:ed|ion|s)?|turned (?:me )?down|declined|denied|unsuccessful|said no|no offer|failed",
        r"(?:went|going|gone|mov\w+ (?:forward|on|ahead)) with (?:someone else|(?:an)?other \w+)",
        r"(?:position|role) (?:was|has been|is) filled",
        r"(?:did ?n[o'’]?t|not) (?:get|make|pass|selected|shortlisted|mov\w+ forward|progress\w*|proceed\w*)",
    ),
    Stage.OFFER: (r"offer(?:ed)?|accepted|hired|got (?:the job|the internship|it|in)|selected",),
    Stage.INTERVIEW: (r"interview(?:s|ed|ing)?|on-?site|final round|phone screen",),
    Stage.SHORTLISTED: (r"short-?list(?:ed)?|(?:online )?assessment|OA|take-home|next round",),
    Stage.APPLIED: (
        r"appl(?:ied|y|ication)(?! (?:scien|develop|engineer|security|support|math|research))",
        r"submitted|pending|waiting|ghosted|no (?:reply|response|answer|news)",
        r"(?:never|\w+n['’]?t|not) heard(?: back)?",
    ),
}
_STAGES = {stage: any_of(*signs) for stage, signs in _SIGNS.items()}
_NOT_YET = any_of(
    r"(?:no|not(?: been)?|without|before|never(?: got| had)?|(?:hoping|waiting) for"
    r"|\w+n['’]t (?:g[eo]t|have|had))"
    r" (?:an? |any |the |even an )?(?:interview\w*|(?:offer|rejection|rejected)(?= yet))",
    r"pre-interview",
)
_REFUSED_AN_INTERVIEW = re.compile(r"(?:n['’]t|not) get an interview", re.IGNORECASE)
# What is offered, or what one is selected for, may be only the next step.
_OFFERED_A_STEP = re.compile(
    rf"{_STAGES[Stage.OFFER].pattern}(?=(?: (?!after|following|without|no)\w+){{0,4}} "
    rf"(?:{_STAGES[Stage.INTERVIEW].pattern}|{_STAGES[Stage.SHORTLISTED].pattern}))",
    re.IGNORECASE,
)
_NAME = r"(?!I\b|Me\b)[A-Z][\w&'’-]*"
# In "Applied Materials" and "at Next Today" no word tells of a stage, or is there only to fill.
_PROPER = re.compile(rf"{_NAME}(?: {_NAME})+(?! [A-Z])")
_LISTED = re.compile(rf"(?:{_NAME}(?: {_NAME})*, )+{_NAME}(?: {_NAME})*,? (?:and|&) {_NAME}(?: {_NAME})*")
_SHIELD = "_"  # within a word, it keeps any pattern from matching there
_LATE_ROUND = re.compile(r"\b(?:second|third|last|technical|hr) round\b", re.IGNORECASE)
_JOB_WORD = any_of(
    r"intern(?:ship)?s?|role|position|job|placement|residency|trainee|graduate|apprentice(?:ship)?|co-?op",
    r"engineer(?:ing)?|dev(?:eloper)?|swe|sde|analyst|designer|scientist|manager|assistant|associate",
    r"technician|nurse|accountant",
)
_FILLER = any_of(
    r"I(?:['’](?:ve|m))?|me|my|they|them|we|(?-i:a|^A)|an|the|got|get|have|had|has|was|were|been|am|is|are",
    r"today|yesterday|tomorrow|(?:last|next|this) \w+|(?:on )?(?:mon|tues|wednes|thurs|fri|satur|sun)day",
    r"just|again|also|finally|sadly|unfortunately|still|now|yet",
    r"said|told|called|emailed|sent|gave|received|invited|scheduled|heard back",
    r"role|position|job|(?:resume |cv )?screen(?:ing)?|stage",
)
_LINK = re.compile(r"(?:^|\s)(at|to|with|from|by|for|as|@)(?=\s)|(?=[,;]|\s[-–—]\s)", re.IGNORECASE)
_ASIDE = re.compile(
    r"\s(?:after|because|but|so|and (?:I|they|got|was|have))\s.*|[!?]|\.(?=\s|$)", re.IGNORECASE
)
_GENERIC = frozenset(
    key_of("intern internship internships role position job engineer developer dev inc ltd llc gmbh")
)


@dataclass(frozen=True, slots=True)
class News:
    role: str = ""
    company: str = ""
    stage: Stage | None = None
    interviewed: bool = False


def outcome(text: str) -> News:
    happened = _OFFERED_A_STEP.sub("", _NOT_YET.sub("waiting", text))
    met = bool(_STAGES[Stage.INTERVIEW].search(happened) or _LATE_ROUND.search(happened))
    stage = next((stage for stage, sign in _STAGES.items() if sign.search(happened)), None)
    if stage in (None, Stage.APPLIED) and _REFUSED_AN_INTERVIEW.search(text):
        return News(stage=Stage.REJECTED)
    return News(stage=stage or (Stage.INTERVIEW if met else None), interviewed=met)


def read(catalog: Catalog, text: str) -> News:
    """`ROLE [at COMPANY][: OUTCOME]`, or a sentence such as "Acme rejected me after the interview"."""
    subject, colon, result = text.partition(":")
    subject = _PROPER.sub(lambda name: f"{_SHIELD}{name[0].replace(' ', _SHIELD)}{_SHIELD}", subject)
    news = outcome(result if colon and outcome(result).stage else subject + colon + result)
    subject = _ASIDE.sub("", _NOT_YET.sub("", subject))
    is_a_sentence = bool(
        outcome(subject).stage and (not colon or re.match(r"(?i)\s*(?:I|applied)\b", subject))
    )
    for sign in _STAGES.values() if is_a_sentence else ():
        subject = sign.sub(",", subject)
    pieces = _LINK.split(_FILLER.sub(" ", subject))
    role = company = first_link = ""
    for link, piece in zip(("", *pieces[1::2]), pieces[::2], strict=True):
        if not (name := tidy(re.sub(r"^\W*(?:and\b)?|(?:\band)?[\s,;-]*$", "", piece).replace(_SHIELD, " "))):
            continue
        place = (link or "").lower() in ("at", "@", "from", "by", "with")
        job = bool(_JOB_WORD.search(name) or catalog.role_in(name)) or (link or "").lower() == "as"
        if not role and not place and (job or (company and link == "for")):
            role = name
        elif not company and not (job and role and not link):
            company, first_link = name, link
        elif not role and place:  # of "a rejection email from Acme", "email" is no role
            role, company = "" if is_a_sentence and not first_link and company.islower() else company, name
        elif job and not link:
            role = tidy(f"{role}, {name}")
    return replace(news, role=role, company=company)


def apart(text: str) -> list[str]:
    """Each of "Analyst at Acme and QA intern at Globex", or "Acme, Globex and Initech".

    Ernst and Young stays whole.
    """
    parts = re.split(r"(?:[,;\n] ?(?:and )?| and )(?=(?:(?! and )[^,;\n])+ at )", text)
    if parts[1:] and all(" at " in part and names_a_job(part.partition(" at ")[0]) for part in parts):
        return parts
    if (listed := _LISTED.search(text)) and not names_a_job(listed[0]):
        names = re.split(r",? (?:and|&) (?=[^,]*$)|, ", listed[0])
        return [text.replace(listed[0], name) for name in names]
    return [text]


def meant(catalog: Catalog, news: News, applications: Sequence[Application]) -> list[Application]:
    """Those that the news could update. None makes it a new application, and several call for a question."""
    fitting = [each for each in applications if _fits(catalog, news, each)]
    if exact := [each for each in fitting if news.role and key_of(each.role) == key_of(news.role)]:
        fitting = exact
    if news.stage in (None, Stage.APPLIED):
        # Applying again after a rejection is a new application, and so is a second one that names no company.
        return [each for each in fitting if each.stage in OPEN and (each.company or not news.company)][-1:]
    if still_open := [each for each in fitting if each.stage in (*OPEN, Stage.OFFER)]:
        return still_open
    return fitting[-1:] if news.company else []


def names_a_job(text: str) -> bool:
    return bool(_JOB_WORD.search(text))


def _fits(catalog: Catalog, news: News, application: Application) -> bool:
    if news.company and application.company:
        ours, theirs = _distinctive(news.company), _distinctive(application.company)
        if not (ours[: len(theirs)] == theirs or theirs[: len(ours)] == ours):
            return False
    elif news.company:
        return key_of(news.company) == key_of(application.role)
    if not (news.role and application.role):
        return bool(news.company) or not news.role
    ours, theirs = _distinctive(news.role), _distinctive(application.role)
    if "".join(ours) == "".join(theirs) or (news.company and _is_vague(news.role)):
        return True
    # News may name a role more briefly. With a word more, or with no news, it is another role.
    is_news = news.stage not in (None, Stage.APPLIED)
    kind = catalog.role_in(news.role)
    same_kind = kind is not None and kind is catalog.role_in(application.role) and not holds(ours, theirs)
    return _is_vague(application.role) or (is_news and (same_kind or holds(theirs, ours)))


def _distinctive(name: str) -> Key:
    return tuple(word for word in key_of(name) if word not in _GENERIC) or key_of(name)


def _is_vague(role: str) -> bool:
    return _GENERIC.issuperset(key_of(role))
