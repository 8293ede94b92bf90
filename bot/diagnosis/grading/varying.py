"""New inputs from old. What holds for every known input is taken to be required, and is kept."""

from collections.abc import Callable, Iterator, Sequence, Sized
from dataclasses import replace
from itertools import combinations, pairwise
from random import Random
from typing import Any

from bot.diagnosis.grading.calls import Call

Arguments = Sequence[Any]
Rule = Callable[[Arguments], object]

ATTEMPTS = 400
LONGEST = 6  # of a list that we make up
_SEQUENCES = (list, tuple, str)
_COLLECTIONS = (list, tuple, dict, set)


class Domain:
    """What the valid inputs of one function seem to be."""

    def __init__(self, known: Sequence[Call]) -> None:
        self.known = known
        self.columns: list[tuple[Any, ...]] = list(zip(*(call.arguments for call in known), strict=True))
        self.firm = self._upheld(_firm_rules(self.columns))
        self.soft = self._upheld(_soft_rules(len(self.columns)))
        self.labels = [self._label_fields(place) for place in range(len(self.columns))]

    def allows(self, call: Call) -> bool:
        return all(_holds(rule, call.arguments) for rule in self.firm)

    def surely_allows(self, call: Call) -> bool:
        return self.allows(call) and all(_holds(rule, call.arguments) for rule in self.soft)

    def smaller(self, call: Call) -> Iterator[Call]:
        for place, value in enumerate(call.arguments):
            for less in () if self.labels[place] else _smaller(value):
                if self.surely_allows(candidate := _with(call, place, less)):
                    yield candidate

    def variations(self, most: int) -> list[Call]:
        """The same on every run. A third are the smallest found, since those are the ones to show."""
        random, found = Random(0), {}
        for _ in range(ATTEMPTS if self.columns else 0):
            call = random.choice(self.known)
            for _ in range(random.randint(1, 4)):
                place = random.randrange(len(self.columns))
                if self.allows(changed := _with(call, place, self._other(call, place, random))):
                    call = changed
            for place in (place for place, fields in enumerate(self.labels) if fields):
                call = _with(call, place, self._other(call, place, random))  # from the items as they are now
            if self.allows(call):
                found[call.text] = call
        for call in self.known:
            found.pop(call.text, None)
        by_size = sorted(found.values(), key=lambda call: call.size)
        smallest, rest = by_size[: most // 3], by_size[most // 3 :]
        return smallest + random.sample(rest, min(len(rest), most - len(smallest)))

    def _other(self, call: Call, place: int, random: Random) -> object:
        value, seen = call.arguments[place], self.columns[place]
        nearby = [leaf for _, leaf in _leaves(call.arguments) if isinstance(leaf, int)]
        if self.labels[place]:
            alike = [leaf for field, leaf in _leaves(call.arguments) if field in self.labels[place]]
            return random.choice(alike if alike and random.random() < 0.8 else seen)
        if type(value) is int:
            return random.choice([*nearby, *(each for each in seen if type(each) is int)]) + random.choice(
                (-1, 0, 0, 1)
            )
        if isinstance(value, _SEQUENCES) and random.random() < 0.5:
            return _remixed(value, seen, random)
        return random.choice([*_smaller(value), random.choice(seen)])

    def _label_fields(self, place: int) -> set[str]:
        """Where a text such as "May" is found in the other arguments. Half of such a label means nothing."""
        texts = [value for value in self.columns[place] if isinstance(value, str)]
        return {
            field for call in self.known for field, leaf in _leaves(call.arguments) if field and leaf in texts
        }

    def _upheld(self, rules: Iterator[Rule]) -> list[Rule]:
        return [rule for rule in rules if all(_holds(rule, call.arguments) for call in self.known)]


def domains(calls: Sequence[Call]) -> dict[tuple[str, int], Domain]:
    keys = dict.fromkeys(map(signature, calls))
    return {key: Domain([call for call in calls if signature(call) == key]) for key in keys}


def signature(call: Call) -> tuple[str, int]:
    return call.function, len(call.arguments)


def _firm_rules(columns: Sequence[Sequence[Any]]) -> Iterator[Rule]:
    for place, column in enumerate(columns):
        yield from (_on(check, place) for check in _checks(column))
    for first, second in combinations(range(len(columns)), 2):
        for check in _PAIR_CHECKS:
            yield _on(check, first, second)
            yield _on(check, second, first)


def _soft_rules(arguments: int) -> Iterator[Rule]:
    """Tests are often free of repeats by chance."""
    for place in range(arguments):
        yield _on(lambda items: isinstance(items, str) or len(set(map(repr, items))) == len(items), place)
        yield _on(lambda rows: isinstance(rows, str) or len({row[-1] for row in rows}) == len(rows), place)


def _checks(column: Sequence[Any]) -> Iterator[Callable[[Any], object]]:
    types = set(map(type, column))
    yield lambda value: type(value) in types
    if types <= {int, float}:
        yield lambda number: min(column) <= number <= max(column)
    if all(isinstance(each, Sized) for each in column):
        lengths = set(map(len, column))
        yield lambda items: len(items) > 0
        yield lambda items: len(items) > 1
        yield lambda items: len(lengths) == 1 and len(items) in lengths
        yield lambda items: all(a <= b for a, b in pairwise(items))
        yield lambda items: all(len(row) == len(items) for row in items)
        yield lambda items: len({len(row) for row in items}) <= 1
        yield lambda text: text == " ".join(text.split())
        for opening, closing in ("()", "[]"):
            yield _balanced(opening, closing)


_PAIR_CHECKS: tuple[Callable[[Any, Any], object], ...] = (
    lambda a, b: isinstance(a, (int, float)) and a <= b,
    lambda a, b: len(a) == len(b),
    lambda a, b: a in b,
    lambda a, b: 0 <= a < len(b),
    lambda a, b: 0 <= a <= len(b),
)


def _balanced(opening: str, closing: str) -> Callable[[Any], bool]:
    return lambda text: text.count(opening) == text.count(closing)


def _on(check: Callable[..., object], *places: int) -> Rule:
    return lambda arguments: check(*(arguments[place] for place in places))


def _holds(rule: Rule, arguments: Arguments) -> bool:
    try:
        return bool(rule(arguments))
    except (TypeError, AttributeError, LookupError):  # the rule is about another type
        return False


def _with(call: Call, place: int, value: object) -> Call:
    return replace(call, arguments=(*call.arguments[:place], value, *call.arguments[place + 1 :]))


def _smaller(value: object) -> list[object]:
    if type(value) is int:
        return [each for each in (0, 1, value // 2, value - 1) if abs(each) < abs(value)]
    if isinstance(value, dict):
        return [{k: v for k, v in value.items() if k != gone} for gone in list(value)[:12]]
    if isinstance(value, _SEQUENCES) and value:
        half = len(value) // 2
        less_one = (value[:i] + value[i + 1 :] for i in range(min(len(value), 12)))  # type: ignore[operator]
        return [value[:0], value[:1], value[-1:], value[:2], value[:half], value[half:], *less_one]
    return []


def _remixed(value: Any, seen: Sequence[Any], random: Random) -> object:  # noqa: ANN401 - any sequence
    """A few of the items that were seen, drawn so that repeats are likely."""
    pool = [item for each in seen if isinstance(each, _SEQUENCES) for item in each[:50]]
    if not pool or (isinstance(value, str) and not all(isinstance(each, str) for each in seen)):
        return value
    few = random.choices(pool, k=random.randint(2, LONGEST))
    if all(isinstance(each, tuple) and len(each) == len(few[0]) > 1 for each in few):
        fields = [
            random.choices(column, k=3) for column in zip(*few, strict=True)
        ]  # records that partly agree
        mixed = (tuple(map(random.choice, fields)) for _ in few)
        few = list({repr(record): record for record in mixed}.values())
    items = few if random.random() < 0.5 else random.choices(few, k=random.randint(1, LONGEST))
    if random.random() < 0.3 and len(set(map(type, items))) == 1 and isinstance(items[0], (int, float, str)):
        items.sort()
    return "".join(items) if isinstance(value, str) else type(value)(items)


def _leaves(arguments: Arguments) -> Iterator[tuple[str, object]]:
    """The plain values in some arguments, each with its field: none, "item", or its place in an item."""
    for argument in arguments:
        if not isinstance(argument, _COLLECTIONS):
            yield "", argument
            continue
        for item in sorted(argument, key=repr)[:50]:
            parts = enumerate(item[:6]) if isinstance(item, (list, tuple)) else [("item", item)]
            yield from ((f"{place}", part) for place, part in parts if not isinstance(part, _COLLECTIONS))
