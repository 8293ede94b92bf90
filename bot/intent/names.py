"""The courses and topics that a message names."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence, Set
from dataclasses import dataclass
from functools import cache
from itertools import groupby, pairwise

from bot.intent.frames import GRAMMAR, Frame, frame_of, plain
from bot.intent.purposes import HERE, fillers, purposes
from bot.text.naming import folded, loosely
from bot.text.when.phrasebook import Span

LONGEST = 6  # words
_SHORTEST = 3  # letters of a name that is only begun, as in "bio"
_A_WORD_OF_ITS_OWN = 5  # letters. What is shorter and in no example is more often "plz" than a subject


@dataclass(frozen=True, slots=True)
class _Name:
    name: str


def known(
    words: Sequence[str], taken: Set[int], frame: Frame, names: Sequence[str], numbers: Set[int] = frozenset()
) -> list[Span[str]]:
    """In the message's order. Whole names are looked for first, and then shortened and misspelt ones.

    At `numbers` are words such as "ten", which is not short for "tense".
    """
    bare = [plain(word) for word in words]
    found: list[Span[str]] = []
    whole = {plain(name): name for name in names}
    things = [_Name(name) for name in names]

    def free(spans: Iterator[range]) -> Iterator[range]:
        return (
            span for span in spans if not taken & set(span) and not any(f.places & set(span) for f in found)
        )

    for span in free(_spans(range(len(words)), 2 * LONGEST)):
        name = whole.get("".join(bare[place] for place in span))
        is_ours = all(bare[place] in frame.words for place in span)
        if name and (
            not is_ours or (bare[span[0] - 1] in frame.before & GRAMMAR and span[-1] + 1 == len(bare))
        ):
            found.append(Span(name, frozenset(span)))
    for run in _runs(bare, taken | numbers, frame):
        for span in free(_spans(run, LONGEST)):
            typed = " ".join(words[place] for place in span)
            if len(folded(typed)) >= _SHORTEST and not {bare[span[0]], bare[span[-1]]} & frame.words:
                matches = loosely(typed, things) or loosely(typed.removesuffix("s"), things)
                is_begun = any(folded(typed) in folded(each.name) for each in matches)
                if matches and (is_begun or len(typed) >= _A_WORD_OF_ITS_OWN):
                    found.append(Span(matches[0].name if len(matches) == 1 else typed, frozenset(span)))
    found += [
        Span(name, frozenset(span))
        for span in free(_spans(range(len(words)), 1))
        for name in names
        if _is_called(bare[span[0]], name)
    ]
    return sorted(found, key=lambda span: min(span.places))


def is_numbered(word: str) -> bool:
    """Whether a number after it is part of a name, as after "chapter" or "lec"."""
    return len(word) > 1 and any(each.startswith(word) for each in _numbered())


def unknown(words: Sequence[str], taken: Set[int], frame: Frame) -> Span[str] | None:
    """The words that stand where the examples have a name."""
    bare = [plain(word) for word in words]
    for run in _runs(bare, taken, frame):
        lead = bare[max(0, run[0] - 2) : run[0]]
        led = bool(set(lead) & frame.before & GRAMMAR) or (
            set(lead[-1:]) & frame.before
            and (len(bare[run[0]]) >= _A_WORD_OF_ITS_OWN or words[run[0]].istitle())
        )
        followed = set(bare[run[-1] + 1 :][:1]) & (frame.after - GRAMMAR)
        is_ours = any(bare[run[0]].startswith(word) for word in frame.after if len(word) > _SHORTEST)
        if (
            (led or followed)
            and not is_ours
            and len(run) <= LONGEST
            and any(bare[place].isalpha() for place in run)
        ):
            return Span(" ".join(words[place] for place in run), frozenset(run))
    return None


def _is_called(word: str, name: str) -> bool:
    """In another language, or as the start of a compound such as "Bioklausur"."""
    others = _subjects().get(plain(name), ())
    is_a_compound = any(word.endswith(each) and word != each for each in _compounding())
    return word in others or (is_a_compound and word.startswith(tuple(each.rstrip("e") for each in others)))


@cache
def _subjects() -> Mapping[str, Sequence[str]]:
    same = [line.split() for line in tomllib.loads((HERE / "subjects.toml").read_text("utf-8"))["same"]]
    return {name: names for names in same for name in names}


@cache
def _compounding() -> Set[str]:
    """What the examples put after a name."""
    after = {word for purpose in purposes() for word in frame_of(purpose).after - GRAMMAR}
    return {word for word in after if len(word) > _A_WORD_OF_ITS_OWN and word.isalpha()}


@cache
def _numbered() -> Set[str]:
    subjects = (each.split() for slots in fillers().values() for each in slots["subject"])
    return {plain(word) for words in subjects for word, after in pairwise(words) if after.isdecimal()}


def _runs(bare: Sequence[str], taken: Set[int], frame: Frame) -> Iterator[range]:
    """Stretches of words that are not the frame's. One may hold "of" or "and", as names do."""

    def may_be_inside(place: int) -> bool:
        return place not in taken and (bare[place] not in frame.words or bare[place] in GRAMMAR)

    for inside, places in groupby(range(len(bare)), key=may_be_inside):
        if inside and (own := [place for place in places if bare[place] and bare[place] not in frame.words]):
            yield range(own[0], own[-1] + 1)


def _spans(run: range, longest: int) -> Iterator[range]:
    return (run[at : at + size] for size in range(longest, 0, -1) for at in range(len(run) - size + 1))
