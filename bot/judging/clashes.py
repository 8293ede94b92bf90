"""What an encoder does not see: a denial, another number, an opposite term, or two things changed round."""

from itertools import combinations

from bot.judging.opposites import opposed, same_end
from bot.judging.statement import Statement, Word, stems_of
from bot.judging.verdict import Clash

_AROUND = (-1, 1)
_ONE_WAY = frozenset({"to", "into", "than"})
_PARTICLES, _GOING = frozenset({"up", "down"}), frozenset({"go", "goe", "went", "gone", ""})
_ARTICLES = frozenset({"a", "an", "the"})


def clash(asked: Statement, key: Statement, answer: Statement) -> Clash | None:
    key, answer = _bare(key), _bare(answer)
    return _denial(asked, key, answer) or _rival(asked, key, answer) or _reversal(key, answer)


def in_place_of(key: Statement, wanted: Word, answer: Statement, given: Word) -> bool:
    """Whether the two have a neighbour in common."""
    return _fit(key, key.index(wanted), answer, answer.index(given)) > 0


def _bare(statement: Statement) -> Statement:
    """Without articles. "Up" is a direction in "goes up", and none in "used up"."""
    return tuple(
        word
        for at, word in enumerate(statement)
        if word.stem not in _ARTICLES
        and (word.stem not in _PARTICLES or _beside(statement, at - 1) in _GOING)
    )


def _denial(asked: Statement, key: Statement, answer: Statement) -> Clash | None:
    given = stems_of(asked) if any(w.tells and w.stem not in stems_of(asked) for w in key) else set()
    if word := _denied_by(answer, key, given):
        return Clash(_denying(answer, word), next(each.written for each in key if each.stem == word.stem))
    reworded = _denied(answer) - stems_of(key)
    if not reworded and (word := _denied_by(key, answer, given)):
        return Clash(next(each.written for each in answer if each.stem == word.stem), _denying(key, word))
    return None


def _denied_by(one: Statement, other: Statement, given: set[str]) -> Word | None:
    """A word that one only denies and the other affirms, in a denial that they do not share."""
    affirmed = _affirmed(other) - _affirmed(one) - given
    shared = {word.clause for word in one if word.denied and word.stem in _denied(other)}
    denied = (word for word in one if word.denied and word.tells and word.clause not in shared)
    return next((word for word in denied if word.stem in affirmed), None)


def _affirmed(statement: Statement) -> set[str]:
    return {word.stem for word in statement if not word.denied}


def _denied(statement: Statement) -> set[str]:
    return {word.stem for word in statement if word.denied and word.tells}


def _denying(statement: Statement, word: Word) -> str:
    end = statement.index(word)
    start = max((at for at in range(end) if not statement[at].denied), default=0)
    return " ".join(each.written for each in statement[start : end + 1])


def _rival(asked: Statement, key: Statement, answer: Statement) -> Clash | None:
    """A word that excludes one of the key's, and either stands in its place or is there without it."""
    fresh = {at: word for at, word in enumerate(answer) if not word.denied}
    fresh = {at: word for at, word in fresh.items() if not any(_alike(word, each) for each in key)}
    for place, wanted in enumerate(key):
        said = any(_alike(wanted, each) for each in answer)
        for at, given in fresh.items():
            if wanted.denied or not _exclude(given, wanted):
                continue
            if not said or (given.stem not in stems_of(asked) and _replaces(key, place, answer, at)):
                return Clash(given.written, wanted.written)
    return None


def _replaces(key: Statement, place: int, answer: Statement, at: int) -> bool:
    if _beside(answer, at + 1) == "than":  # a comparison can be put either way round
        return False
    kept = max(_fit(key, place, answer, other) for other in _places(answer, key[place]))
    return _fit(key, place, answer, at) > kept


def _reversal(key: Statement, answer: Statement) -> Clash | None:
    """Such as "from low to high" for "from high to low": each fits the other's place better than its own."""
    found = {at: _places(answer, word) for at, word in enumerate(key) if word.tells}

    def fit(place: int, word: int) -> int:
        return max(_fit(key, place, answer, at) for at in found[word])

    for one, other in combinations([at for at in found if found[at]], 2):
        one_way = other == one + 2 and key[one + 1].stem in _ONE_WAY
        if (one_way or _exclude(key[one], key[other])) and (
            fit(one, other) > fit(one, one) and fit(other, one) > fit(other, other)
        ):
            return Clash(key[other].written, key[one].written)
    return None


def _fit(key: Statement, place: int, answer: Statement, at: int) -> int:
    """How many neighbours two places have in common."""
    return sum(_beside(key, place + step) == _beside(answer, at + step) != "" for step in _AROUND)


def _beside(statement: Statement, at: int) -> str:
    return statement[at].stem if 0 <= at < len(statement) else ""


def _places(statement: Statement, word: Word) -> list[int]:
    return [at for at, each in enumerate(statement) if _alike(word, each)]


def _alike(one: Word, other: Word) -> bool:
    return one.stem == other.stem or same_end(one.written, other.written)


def _exclude(one: Word, other: Word) -> bool:
    return one.stem != other.stem and ((one.number and other.number) or opposed(one.written, other.written))
