"""The things of which a claim is surely false, as far as the notes can tell."""

from collections import defaultdict
from collections.abc import Sequence

from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.notes import Notes, Sentence
from bot.questions.rules.phrases import head_of, in_number_of
from bot.questions.rules.subjects import Clause
from bot.questions.rules.words import holds, pattern, roots, words

SHARED = 0.33  # of a claim's ideas, when one sentence says them of an alternative too

_OPENING = 12  # characters before a subject: "During the "
_LISTED = pattern(r"[\w~()-]{1,40}?(?:,|~and|~or|~versus|~vs\.?)(?:~[\w,()-]+){0,4}~")
_OTHER_NAME = pattern(r"(?:~\(|,?~(?:\w+~){0,3}(?:or|called|as|oder|auch|ou|o|is|are)~(?:the~|an?~)?)")


class Mentions:
    """The sentences that speak of a name."""

    def __init__(self, notes: Notes) -> None:
        self._with: defaultdict[str, list[Sentence]] = defaultdict(list)
        self._of: dict[str, list[Sentence]] = {}
        for sentence in notes.sentences:
            for word in set(sentence.roots):
                self._with[word].append(sentence)

    def with_root(self, word: str) -> list[Sentence]:
        return self._with[word]

    def of(self, name: str) -> list[Sentence]:
        if name not in self._of:
            key = roots(name)
            found = min((self._with[word] for word in key), key=len)
            self._of[name] = [one for one in found if len(key) == 1 or holds(one.text, name)]
        return self._of[name]


def wrong_subjects(
    clause: Clause, claim: str, group: Sequence[str], mentions: Mentions, notes: Notes
) -> list[str]:
    """The alternatives of which the notes say nothing like it, the nearest first."""
    subject, sentence = clause.subject, clause.sentence
    ideas = content(claim) - content(subject)
    near = sorted(
        (min(abs(one.place - sentence.place) for one in mentions.of(name)), name)
        for name in group
        if mentions.of(name)
    )
    chosen: list[str] = []
    for _, name in near:
        said = mentions.of(name)
        if holds(sentence.text, name) or any(nested(name, other) for other in (subject, *chosen)):
            continue
        if content(name) in notes.over[sentence.section] | {content(sentence.section.heading)} or (
            head_of(name, notes.language) == head_of(subject, notes.language)
            and any(content(one.section.heading) == content(name) for one in mentions.of(subject))
        ):
            continue  # the subject may be a kind of it
        if not (_are_exclusive(subject, name, notes, mentions) and _is_described(name, clause, said, notes)):
            continue
        if any(len(ideas.intersection(one.roots)) >= SHARED * len(ideas) for one in said):
            continue
        if any(_equates(one.text, subject, name) for one in said if one in mentions.of(subject)):
            continue
        if spelt := name if clause.is_setting and name[0].isupper() else in_number_of(name, subject, notes):
            chosen.append(spelt)
        if len(chosen) == 3:
            break
    return chosen


def _is_described(name: str, clause: Clause, said: Sequence[Sentence], notes: Notes) -> bool:
    """In a chapter, silence about a thing means something only where it gets sentences of its own nearby."""
    if not notes.is_long or notes.is_name(clause.subject):
        return True
    near = (one for one in said if one.section.topic == clause.sentence.section.topic)
    return any(holds(one.text[: len(name) + _OPENING], name) for one in near)


def _are_exclusive(subject: str, name: str, notes: Notes, mentions: Mentions) -> bool:
    """Green plants may be vascular plants. True alternatives are listed together, or head a section each."""
    first, second = roots(subject), roots(name)
    if first[-1] != second[-1] or notes.is_name(subject) or not notes.is_long:
        return True
    if notes.language is not ENGLISH or {first, second} <= notes.headings:
        return True
    both = (one for one in mentions.with_root(first[0]) if second[0] in one.roots)
    return any(_are_listed(one.text, words(subject)[0], words(name)[0]) for one in both)


def _are_listed(text: str, first: str, second: str) -> bool:
    start, end = sorted(text.lower().find(word) for word in (first, second))
    return start >= 0 and _LISTED.fullmatch(text, start, end) is not None


def nested(first: str, second: str) -> bool:
    """Whether one name holds the other."""
    return content(first) <= content(second) or content(second) <= content(first)


def _equates(text: str, first: str, second: str) -> bool:
    """Whether it gives one as another name for the other, or as its kind."""
    places = sorted((text.lower().find(name.lower()[:-1]), len(name)) for name in (first, second))
    (start, length), (end, _) = places
    return start < 0 or _OTHER_NAME.fullmatch(text[start + length : end].removeprefix("s")) is not None
