"""What belongs in a list, and in which order its steps come."""

from collections.abc import Iterator, Sequence

from bot.questions.rules.english import PLURAL_VERBS
from bot.questions.rules.language import ENGLISH, content
from bot.questions.rules.lists import FEWEST, LONGEST_MEMBER, Listing, lists_of
from bot.questions.rules.notes import Draft, Notes
from bot.questions.rules.phrases import is_clause
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import capitalised, overlap, pattern

LONGEST_NAME = 3  # words
NEIGHBOURS = 5
PARALLEL = 0.4  # the overlap of titles such as "Causes of the war" and "Effects of the war"

_LISTING = pattern(
    r"""(?i)\w{3}s~(?:of|for|to|de|du)\b|(?:en|e)~(?:der|des|von)\b|\b(?:three|four|five|six|effects|causes
    |symptoms|signs|features|factors|types|\w*advantages|benefits|strategies|methods|elements|functions)\b"""
)


def members(notes: Notes) -> Iterator[Draft]:
    found = lists_of(notes)
    for index, one in enumerate(found):
        if one.is_ordered:
            yield from _steps(one, notes)
        else:
            yield from _members(one, found[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1], notes)


def _steps(steps: Listing, notes: Notes) -> Iterator[Draft]:
    wording, source = WORDING[notes.language.code], steps.source
    names = [capitalised(step) for step in steps.members]
    back = "\n".join(f"{number}. {name}" for number, name in enumerate(names, 1))
    yield source.card(0.8, wording.steps.format(title=steps.title, count=len(names)), back)
    if len(names) > FEWEST:
        at = len(names) // 2
        others = sorted((i for i in range(len(names)) if i not in (at - 1, at)), key=lambda i: abs(i - at))
        stem = wording.next_step.format(title=steps.title, step=names[at - 1])
        yield source.question(0.8, "order", stem, [names[index] for index in (at, *others[:3])])
    else:
        yield source.question(0.7, "order", wording.first_step.format(title=steps.title), names)


def _members(one: Listing, near: Sequence[Listing], notes: Notes) -> Iterator[Draft]:
    wording, source = WORDING[notes.language.code], one.source
    names = [capitalised(member) for member in one.members]
    if len(names) >= FEWEST and _is_set(one, notes):
        front = wording.members.format(title=one.title, count=len(names))
        yield source.card(0.6, front, "\n".join(f"• {name}" for name in names))
    # Nothing says that a list in running text is of the same kind as its neighbours.
    if (
        len(one.title.split()) > LONGEST_MEMBER
        or "'s " in one.title
        or (notes.language is ENGLISH and is_clause(one.title))
    ):
        return
    telling = {word for word in content(one.title) if notes.uses[word] < len(notes.sentences) / 5}
    keys = [name for name in names if content(name).isdisjoint(telling) and ", " not in name]
    parallel = [other for other in near if _are_parallel(other.title, one.title)]
    beside = [other for other in near if other.source.section is source.section]
    for merit, rivals in ((0.62, parallel), (0.42, beside)):
        for key in keys:
            others = sorted(_strangers(key, one, rivals), key=lambda other: abs(len(other) - len(key)))
            if len(others) >= FEWEST - 1:
                stem = wording.member.format(title=one.title)
                yield source.question(merit, "list", stem, [key, *others[:3]])
                return


def _are_parallel(first: str, second: str) -> bool:
    if " – " in first and " – " in second:  # a heading, and a field under it
        return first.partition(" – ")[2] == second.partition(" – ")[2]
    return overlap(content(first), content(second)) >= PARALLEL


def _is_set(one: Listing, notes: Notes) -> bool:
    """Whether it lists things of a kind. Under "Thiazide diuretics" stand only remarks."""
    lengths = [len(member.partition(" (")[0].split()) for member in one.members]
    is_promised = _LISTING.search(one.title) or one.source.quote.partition("\n")[0].endswith(":")
    are_alike = notes.language is ENGLISH and all(map(_is_order, one.members))
    return max(lengths) <= (LONGEST_MEMBER if is_promised or are_alike else LONGEST_NAME)


def _strangers(key: str, one: Listing, rivals: Sequence[Listing]) -> list[str]:
    """Members of other lists that have the key's form, and that this list does not hint at."""
    said = content(one.source.quote)
    members = (
        capitalised(member)
        for other in rivals
        if other.title != one.title and one.title not in other.members and other.title not in one.members
        if not (content(one.title) < content(other.title) or content(other.title) < content(one.title))
        if set(other.members).isdisjoint(one.members)
        for member in other.members
        if 0.4 < len(member) / len(key) < 2.5
        if len(content(member) & said) * 2 < len(content(member)) and _is_order(member) == _is_order(key)
    )
    return list(dict.fromkeys(members))


def _is_order(text: str) -> bool:
    return " " in text and text.split(maxsplit=1)[0].lower() in PLURAL_VERBS
