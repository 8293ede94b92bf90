"""Sentences that put one term under another, or give two names for one thing."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product

from bot.questions.rules.notes import Notes, Sentence
from bot.questions.rules.terms import Term
from bot.questions.rules.words import pattern, roots

_CLASSING = pattern(
    r"""~(?:includ(?:es?|ing)|such~as|(?:sub)?divided~into|grouped~into|consists?~of|compris\w+|classified
    |(?:also|sometimes)~(?:\w+~){0,2}(?:called|known|referred)
    |(?:version|types?|forms?|kinds?|examples?|class|groups?|stages|phases)~of|among
    |umfass\w+|comprend|incluyen?)\b"""
)
_CLASSING_ROOTS = frozenset(
    roots(
        """include such divided subdivided grouped consist comprise classified among also sometimes version
        type form kind example class group stage phase umfasst umfassen comprend incluye incluyen"""
    )
)
_PARTS = "phase stage step part portion region segment component subunit layer"
_PART_OF = pattern(
    rf"\b(?:{'|'.join(_PARTS.split())})s?(?:~\([^()]*\))?(?P<of>~of~)(?P<whole>[\w-]+(?:~[\w-]+){{0,3}})"
)
_PART_ROOTS = frozenset(roots(_PARTS))
_IS_A = pattern(
    r"~(?:is~(?:also~)?an?|are~(?:both|all))~(?P<kind>[\w-]+(?:~\w+)?)(?=[.,;]|~(?:because|that|and))"
)
_SOME_ARE = pattern("~are~")
_KINDS = "types kinds forms classes flavors flavours categories parts groups branches"
_KIND_ROOTS = frozenset(roots(_KINDS))
_COUNTED = pattern(rf"\b(?:two|three|four|five|several)~(?:\w+~)?(?:{'|'.join(_KINDS.split())})\b")
_REACH = 60  # characters before the cue

_Finder = Callable[[str], list[str]]  # the terms that a text names


def classed(terms: Sequence[Term], notes: Notes) -> set[frozenset[str]]:
    """Pairs of names of which a sentence puts one under the other: "passive transport, such as diffusion"."""
    starting = defaultdict(list)
    for term in terms:
        for name in (term.name, *(alias for fact in term.facts for alias in fact.aliases)):
            starting[roots(name)[:1]].append((roots(name), term.name))

    def named(text: str) -> list[str]:
        found = set(roots(text))  # in any order: "G1, S and G2 phases"
        begun = (spelling for word in found for spelling in starting.get((word,), ()))
        return sorted({name for key, name in begun if found.issuperset(key)})

    return {frozenset(pair) for sentence in notes.sentences for pair in _pairs(sentence, named)}


def _pairs(sentence: Sentence, named: _Finder) -> Iterator[tuple[str, str]]:
    text = sentence.text
    if not _KIND_ROOTS.isdisjoint(sentence.roots) and _COUNTED.search(text):
        # The kinds follow a colon, or later in the paragraph.
        opening, _, listed = text.partition(": ")
        wholes = named(opening)
        wholes = wholes if listed else sorted(wholes, key=len)[-1:] * (len(wholes) < 3)
        yield from _kinds(wholes, listed + sentence.element.text.partition(sentence.source.quote)[2], named)
    cue = _SOME_ARE.search(text) if text.startswith("Some ") else None
    if not cue and not _CLASSING_ROOTS.isdisjoint(sentence.roots):
        cue = _CLASSING.search(text)
    if cue:
        before = text[: cue.start()]
        yield from _kinds(named(before if "called" in cue[0] else before[-_REACH:]), text[cue.end() :], named)
    if (filed := _IS_A.search(text, 0, _REACH + 40)) and (wholes := named(filed["kind"])):
        yield from product(named(text[: filed.start()]), wholes)  # "Velocity is a vector"
    if "interchangeabl" in text or "synonym" in text:
        yield from combinations(named(text), 2)
    # "During the second phase of meiosis": whatever happens in the part happens in the whole.
    for cue in () if _PART_ROOTS.isdisjoint(sentence.roots) else _PART_OF.finditer(text):
        yield from product(named(text[: cue.start("of")][-_REACH:]), named(cue["whole"]))


def _kinds(wholes: Sequence[str], text: str, named: _Finder) -> Iterator[tuple[str, str]]:
    """They may go without their noun: "tissues are grouped into nervous, muscle and ..."."""
    return ((whole, kind) for whole in wholes for kind in named(f"{text} {whole.split()[-1]}"))
