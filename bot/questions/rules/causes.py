"""Why things happen."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bot.questions.rules.cues import CUES
from bot.questions.rules.descriptions import shortened
from bot.questions.rules.headings import is_example
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Draft, Notes, Sentence
from bot.questions.rules.phrases import has_verb, is_clause
from bot.questions.rules.prose import stands_alone
from bot.questions.rules.wording import WHAT_CAUSES, WORDING
from bot.questions.rules.words import BLANK, capitalised, overlap, pattern, roots

LONGEST_REASON = 120  # characters
NEIGHBOURS = 6

_AGENT = pattern(
    r"""(?P<cause>[\w-]+(?:~[\w-]+){0,5}?)~(?P<verb>causes?|leads?~to|led~to|results?~in|resulted~in)~
    (?!of)(?P<effect>[\w-]+(?:~[\w-]+){0,6})\.?"""
)
# A sentence with none of these gives no cause, and is not searched.
_CUE_ROOTS = frozenset(
    roots(
        """because due cause caused lead led result resulted weil da entsteht entstehen parce car raison
        causé causée porque ya debido causa debe"""
    )
)
_SINGULAR = {"cause": "causes", "lead to": "leads to", "result in": "results in"}


@dataclass(frozen=True, slots=True)
class _Cause:
    effect: str  # up to and with the cue: "Ice floats because"
    cue: str
    reason: str
    sentence: Sentence


def causes(notes: Notes) -> Iterator[Draft]:
    reasoned = (one for one in notes.sentences if not _CUE_ROOTS.isdisjoint(one.roots))
    found = [cause for sentence in reasoned if (cause := _cause(sentence, notes))]
    for index, cause in enumerate(found):
        source, text = cause.sentence.source, f"{cause.effect} {BLANK}."
        yield source.card(0.46 if cause.cue == "phrase" else 0.55, text, capitalised(cause.reason))
        near = found[max(0, index - NEIGHBOURS) : index + NEIGHBOURS]
        others = [other.reason for other in near if _is_fair(other, cause)]
        stem = WORDING[notes.language.code].gap.format(text=text)
        # Reasons about other things can be struck out unread.
        related = sum(not content(other).isdisjoint(content(cause.sentence.text)) for other in others[:3])
        yield source.question(0.5 if related > 1 else 0.4, "cause", stem, [cause.reason, *others[:3]])


def agents(notes: Notes) -> Iterator[Draft]:
    """A lack of vitamin C causes scurvy."""
    brief = (one for one in notes.sentences if len(one.text) < LONGEST_REASON and notes.language is ENGLISH)
    brief = (one for one in brief if not _CUE_ROOTS.isdisjoint(one.roots))
    found = [
        (sentence, one) for sentence in brief if (one := _AGENT.fullmatch(sentence.text)) and _is_general(one)
    ]
    for index, (sentence, one) in enumerate(found):
        question = WHAT_CAUSES.format(verb=_SINGULAR.get(one["verb"], one["verb"]), effect=one["effect"])
        near = found[max(0, index - NEIGHBOURS) : index + NEIGHBOURS]
        others = [
            other["cause"]
            for beside, other in sorted(near, key=lambda pair: abs(pair[0].place - sentence.place))
            if beside.section.topic == sentence.section.topic
            and content(other["effect"]).isdisjoint(content(one["effect"]) | content(one["cause"]))
        ]
        yield sentence.source.card(0.7, question, one["cause"])
        yield sentence.source.question(0.7, "cause", question, [one["cause"], *others[:3]])


def _is_general(agency: re.Match[str]) -> bool:
    parts = (agency["cause"], agency["effect"])
    is_plain = not any(
        is_clause(part) or re.search(r"(?i)\b(?:to|and|or|not|can|may|might|often|also)\b", part)
        for part in parts
    )
    return is_plain and stands_alone(agency[0], ENGLISH)


def _cause(sentence: Sentence, notes: Notes) -> _Cause | None:
    language = notes.language
    cue = CUES[language.code].because.search(sentence.text)
    if not cue:
        return None
    effect, reason = sentence.text[: cue.start()], shortened(sentence.text[cue.end() :], language)
    is_told = len(content(effect)) > 1 + bool(cue["clause"]) and len(content(reason)) > bool(cue["clause"])
    if not is_told or len(reason) > LONGEST_REASON or re.search(r"[,;:“]|\bnot only\b", effect[25:] + reason):
        return None
    if language is ENGLISH and not cue["clause"] and has_verb(reason):
        return None
    if sentence.is_torn or is_example(sentence.section.heading) or "=" in sentence.text:
        return None
    if not stands_alone(f"{effect}{cue[0]}{reason}", language):
        return None
    return _Cause(effect + cue[0].rstrip(), "clause" if cue["clause"] else "phrase", reason, sentence)


def _is_fair(other: _Cause, cause: _Cause) -> bool:
    """Whether its reason reads as an answer here, while plainly explaining something else."""
    return (
        other.cue == cause.cue
        and other.sentence.section.topic == cause.sentence.section.topic
        and other.sentence.element is not cause.sentence.element
        and overlap(content(other.effect), content(cause.effect)) < 0.3
        and overlap(content(other.reason), content(cause.reason)) < 0.3
        and _pronoun(other.reason) in ("", _pronoun(cause.reason))
    )


def _pronoun(reason: str) -> str:
    found = re.search(r"\b(?:it|its|they|their|them|he|she|his|her|er|sie|es|ils?|elles?)\b", reason)
    return found[0] if found else ""
