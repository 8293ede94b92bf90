"""Formulas that the notes name, identities, and the letters in them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from bot.documents.model import Element, Kind
from bot.questions.rules.entries import Entry, repeated_labels
from bot.questions.rules.equations import Equation, displayed, equation_of, in_sentence, is_wordy
from bot.questions.rules.headings import is_example, is_generic
from bot.questions.rules.notes import Draft, Notes, Source, source_of
from bot.questions.rules.phrases import has_verb, is_term, without_article
from bot.questions.rules.prose import MATHS, split, stands_alone
from bot.questions.rules.slips import slips
from bot.questions.rules.wording import WORDING
from bot.questions.rules.words import BLANK, capitalised, pattern, roots
from bot.questions.topics import Section

NEIGHBOURS = 3
MERIT = 0.8

_NAMING = pattern(
    r"""(?:and~(?:its~)?)?(?P<name>[^$=:,]{3,60}?)(?:~\([^()]*\))?
    (?P<cue>~(?:is|are|ist|est|es)(?:~(?:given|calculated|found)~(?:by|as|from|using)|~defined~as|~gegeben~durch
    |~donnée?~par)?|~states~that|~says(?:~that)?|~lautet|~(?:is|are)~the~[\w~]+,|,|~[–—-])?~?(?P<colon>:)?~?"""
)
_FORMULA = re.compile(r"(?i)f[oó]rm(?:ul|el)\w*|equations?")
_WHERE = frozenset(roots("where wobei avec où donde"))
_IF = re.compile(r" (?:if|iff|when|wenn|falls|si) ")  # what follows is a condition, and no formula for it
_LETTER = re.compile(
    r"(?:where|wobei|avec|où|donde|,|and) (?P<symbol>\$[^$=]{1,12}\$|[^\W\da]\w?|a(?= is)) (?:is|=|est|es) "
    r"(?:the |l[ae] |el )?(?P<meaning>[^\W\d]{4,}(?: (?!and\b)[^\W\d]+){0,4})(?=[,.]|$| and )"
)


@dataclass(frozen=True, slots=True)
class _Formula:
    name: str  # empty for an identity
    equation: Equation
    source: Source

    def written(self, right: str) -> str:
        left, mark = self.equation.left, self.equation.mark
        is_whole = self.name and left and left != self.name
        return f"{mark}{f'{left} = ' if is_whole else ''}{right}{mark}"


def formulas(entries: Sequence[Entry], notes: Notes) -> Iterator[Draft]:
    found = [*_labelled(entries), *_inline(notes), *_displayed(notes)]
    found = list({formula.equation: formula for formula in reversed(found)}.values())[::-1]
    wording = WORDING[notes.language.code]
    for index, formula in enumerate(found):
        left, right, mark = formula.equation
        if formula.name:
            front = wording.formula_card.format(term=capitalised(formula.name))
            stem = wording.formula.format(term=formula.name)
        else:
            front = f"{mark}{left} ={mark} {BLANK}"
            stem = wording.gap.format(text=front)
        near = found[max(0, index - NEIGHBOURS) : index + NEIGHBOURS + 1]
        options = [formula.written(side) for side in (right, *_wrong_sides(formula, near)[:3])]
        yield formula.source.card(MERIT, front, options[0])
        yield formula.source.question(MERIT, "formula", stem, options)


def _wrong_sides(formula: _Formula, near: Sequence[_Formula]) -> list[str]:
    left, right, mark = formula.equation
    wrong = slips(right, is_latex=bool(mark), is_symbolic=not is_wordy(f"{left} {right}"))
    # One identity is easily taken for the next. A named formula is not, so its neighbours only fill up.
    if formula.name and len(wrong) != 1:
        return wrong
    others = (
        other.equation
        for other in near
        if other.equation.mark == mark and bool(other.name) == bool(formula.name)
    )
    # Two formulas for one quantity are both right.
    apart = (
        other.right
        for other in others
        if (left and left[0] not in other.left + other.right) or (other.left != left and not formula.name)
    )
    sides = [side for side in dict.fromkeys([*wrong, *apart]) if side != right]
    return sides[: 2 if formula.name else None]


def _labelled(entries: Sequence[Entry]) -> Iterator[_Formula]:
    """Density: mass / volume, or Density = mass / volume."""
    fields = repeated_labels(entries)
    for entry in entries:
        label, sentence = entry.label, entry.sentence
        is_named = re.search(r"[^\W\d]{4}", label) and not re.search(r"[$,]", label)
        equation = equation_of(entry.text, sentence.element) if is_named and entry.is_value else None
        if equation and (equation.left or label.lower() not in fields):
            name = f"{entry.owner} – {label}" if label.lower() in fields else label
            yield _Formula(name, equation, sentence.source)


def _inline(notes: Notes) -> Iterator[_Formula]:
    """The momentum of a body is p = mv."""
    for sentence in notes.sentences:
        if "=" not in sentence.text or is_example(sentence.section.heading):
            continue
        lead, equation = in_sentence(sentence.text, sentence.element)
        naming = _NAMING.fullmatch(lead)
        if not equation or not equation.left:
            continue
        if naming and (naming["cue"] or naming["colon"]) and (name := _name(naming["name"], notes)):
            yield _Formula(name, equation, sentence.source)
        elif sentence.element.kind is Kind.ITEM and MATHS.fullmatch(sentence.text) and _is_identity(equation):
            yield _Formula("", equation, sentence.source)


def _is_identity(equation: Equation) -> bool:
    return len(equation.left) > len("E_k") and re.search(r"[a-zA-Z]", equation.right) is not None


def _displayed(notes: Notes) -> Iterator[_Formula]:
    """Formulas on lines of their own, named by the line above them."""
    for before, section in pairwise((*notes.sections[:1], *notes.sections)):
        heading = before.heading if _FORMULA.fullmatch(section.heading) else section.heading
        for lead, run in () if is_example(heading) else displayed(section.elements):
            # "For constant acceleration:" leaves the naming to the heading.
            is_headed = lead.kind is Kind.HEADING or (lead in section.elements[1:2] and _is_lead_in(lead))
            name = _introduced(lead, notes) or (_name(heading, notes) if is_headed else "")
            for line, equation in run if name else ():
                source = source_of(section, _between(section, lead, line))
                yield _Formula(f"{name} ({_side(equation)})" if len(run) > 1 else name, equation, source)


def _is_lead_in(line: Element) -> bool:
    return line.text.endswith(":") and len(line.text.split()) < 6


def _side(equation: Equation) -> str:
    return f"{equation.mark}{equation.left}{equation.mark}"


def _between(section: Section, first: Element, last: Element) -> Sequence[Element]:
    start = section.elements.index(first)
    return section.elements[start : section.elements.index(last, start) + 1]


def _introduced(lead: Element, notes: Notes) -> str:
    last = "" if lead.kind is Kind.HEADING else split(lead.text)[-1]
    if len(lead.bold) == 1 and lead.bold[0] in last and _name(lead.bold[0], notes) and not _IF.search(last):
        return lead.bold[0]
    if titled := re.match(r"\w+ [\d.]* ?\(([^()\d]+)\)[.:]", lead.text):
        return titled[1]  # Theorem 2 (Bayes).
    found = _NAMING.fullmatch(last) if lead.kind is not Kind.FORMULA and not last.endswith(".") else None
    return _name(found["name"], notes) if found else ""


def _name(text: str, notes: Notes) -> str:
    """The text without its article, if it names a quantity or a law."""
    name = without_article(text, notes.language)[1]
    core = re.split(r" (?:of|for|in|on|to|eine[rs]|des|d’une?|de) ", name)[0]
    is_name = is_term(core, notes.language) and not is_generic(core) and not has_verb(text)
    return name if is_name and stands_alone(text, notes.language) else ""


def letters(notes: Notes) -> Iterator[Draft]:
    """... where k is the spring constant."""
    wording = WORDING[notes.language.code].symbol
    for sentence in notes.sentences:
        title = sentence.section.heading
        if _WHERE.isdisjoint(sentence.roots) or is_generic(title):
            continue
        meanings = {one["symbol"]: capitalised(one["meaning"]) for one in _LETTER.finditer(sentence.text)}
        for symbol, meaning in () if is_example(title) else meanings.items():
            yield sentence.source.card(0.5, wording.format(title=title, symbol=symbol), meaning)
