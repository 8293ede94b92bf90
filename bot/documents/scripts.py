"""Superscripts and subscripts as plain text, so that 10² does not become 102."""

import re

_SUPER = dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_SUB = dict(zip("0123456789+-−=()aehijklmnoprstuvx", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₐₑₕᵢⱼₖₗₘₙₒₚᵣₛₜᵤᵥₓ", strict=True))
_READ_AS_THEY_STAND = re.compile(r"st|nd|rd|th|er|re|[èe]me|TM|[^\w+−-]+")
_BRACKETED = re.compile(r"\([^()]*\)")
_NOTE_MARK = re.compile(r"\[?\d{1,3}(?:[,–-] ?\d{1,3})*\]?|[*†‡§]+")
# A unit, a variable or a chemical symbol is shorter than this, and takes a power.
_BEFORE_NOTE_MARK = re.compile(r"(?:^|[^\W\d_]{4}\)?|[.,;:!?”’\"]\)?)$")


def raised(text: str, before: str) -> str:
    """Empty for the mark of a footnote."""
    core = text.strip()
    if _NOTE_MARK.fullmatch(core) and _BEFORE_NOTE_MARK.search(before[-8:]):
        return text.replace(core, "")
    if re.fullmatch(r"[IVX]+e", before[-2:] + core) or (
        core == "e" and before[-1:].isdigit()
    ):  # "XIXe siècle"
        return text
    return _shifted(text, _SUPER, "^")


def lowered(text: str) -> str:
    return _shifted(text, _SUB, "_")


def power(text: str) -> str:
    """In a formula, where nothing that is raised is a footnote's mark or an ordinal's ending."""
    if not text.strip("′″∗*†°◦"):
        return text.replace("◦", "°")
    marked = _marked(text, _SUPER, "^")
    return f"^({text})" if marked == f"^{text}" and len(text) > 1 and text.isalnum() else marked


def index(text: str) -> str:
    return _marked(text, _SUB, "_")


def _shifted(text: str, letters: dict[str, str], sign: str) -> str:
    core = text.strip()
    if not core or len(core) > 12 or _READ_AS_THEY_STAND.fullmatch(core):
        return text
    return text.replace(core, _marked(core, letters, sign))


def _marked(core: str, letters: dict[str, str], sign: str) -> str:
    if all(letter in letters for letter in core) and sum(map(str.isalpha, core)) <= 2:
        return "".join(letters[letter] for letter in core)
    return sign + (core if core.isalnum() or len(core) == 1 or _BRACKETED.fullmatch(core) else f"({core})")
