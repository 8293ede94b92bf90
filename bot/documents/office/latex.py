"""The pieces of LaTeX in which equations are written. Signs stay in Unicode, which reads well untypeset."""

import re
import unicodedata
from collections.abc import Iterable

from bot.documents.office.omissions import HOLE

_COMMANDS = (
    {sign: f"\\{sign}" for sign in "{}%#&_"}
    | {"\\": r"\backslash", "$": r"\mathdollar", "^": r"\wedge", "~": r"\sim", "−": "-", "ℎ": "h"}
    | {"≤": r"\leq", "≥": r"\geq", "≠": r"\neq", "‖": r"\|", "⟨": r"\langle", "⟩": r"\rangle"}
    | {"\u2329": r"\langle", "\u232a": r"\rangle", "\u3008": r"\langle", "\u3009": r"\rangle"}
    | {"∑": r"\sum", "∏": r"\prod", "∫": r"\int", "∬": r"\iint", "∭": r"\iiint", "∮": r"\oint"}
    | {"⋃": r"\bigcup", "⋂": r"\bigcap", "ⅆ": "d", "ⅇ": "e", "ⅈ": "i"}
    | dict.fromkeys("\u200b\u2061\u2062\u2063\u2064", "")
)
_FUNCTION = re.compile(r"(?:arc)?(?:sin|cos|tan)|sinh|cosh|tanh|cot|sec|csc|ln|log|exp|lim|max|min|det|gcd")
_ALPHABETS = {"double-struck": "mathbb", "script": "mathcal", "fraktur": "mathfrak", "bold": "mathbf"}
_ACCENTS = {
    mark: command
    for command, marks in {
        "hat": "\u0302^ˆ",
        "tilde": "\u0303~˜",
        "overline": "\u0304\u0305¯‾ˉ",
        "dot": "\u0307˙",
        "ddot": "\u0308¨",
        "dddot": "\u20db",
        "check": "\u030cˇ",
        "breve": "\u0306˘",
        "acute": "\u0301´",
        "grave": "\u0300`",
        "vec": "\u20d7\u20d1→",
        "overbrace": "⏞",
    }.items()
    for mark in marks
}
_UNDER = {"⏟": "underbrace", "_": "underline", "\u0332": "underline", "¯": "underline"}
_TALL = re.compile(r"\\(?:frac|begin|sum|prod|int|genfrac)")
_COMMAND_AT_END = re.compile(r"\\[a-zA-Z]+$")


def joined(parts: Iterable[str]) -> str:
    """A command's name must not run into the letter after it."""
    pieces: list[str] = []
    for part in filter(None, parts):
        if pieces and part[0].isalpha() and _COMMAND_AT_END.search(pieces[-1][-20:]):
            pieces.append(" ")
        pieces.append(part)
    return "".join(pieces)


def finished(latex: str) -> str:
    """Without the spaces around it, which would undo its dollar signs."""
    return " ".join(latex.split()).removeprefix(r"\ ").rstrip("\\ ")


def signs(text: str, alphabet: str = "") -> str:
    """`alphabet` is a name, of which "bold", "script", "fraktur" or "double-struck" may be a part."""
    if command := next((command for name, command in _ALPHABETS.items() if name in alphabet), ""):
        return joined(rf"\{command}{{{_plain(sign)}}}" if sign.isalpha() else _sign(sign) for sign in text)
    return joined(map(_sign, text))


def _sign(sign: str) -> str:
    if "\U0001d400" <= sign <= "\U0001d7ff":  # PowerPoint has a character for each letter in each alphabet
        return signs(_plain(sign), unicodedata.name(sign, "").lower())
    return r"\ " if sign.isspace() else _COMMANDS.get(sign, sign)


def _plain(letter: str) -> str:
    return unicodedata.normalize("NFKC", letter)


def upright(text: str) -> str:
    """A function's name, a unit, or words among the signs."""
    if _FUNCTION.fullmatch(text):
        return f"\\{text}"
    return joined(
        rf"\text{{{part}}}" if index % 2 else signs(part)
        for index, part in enumerate(re.split(r"( ?[A-Za-zÀ-ÖØ-öø-ž][A-Za-zÀ-ÖØ-öø-ž ]*)", text))
    )


def fraction(above: str, below: str, *, bar: bool = True) -> str:
    return rf"\frac{{{above}}}{{{below}}}" if bar else table([[above], [below]])


def root(base: str, degree: str = "") -> str:
    return rf"\sqrt[{degree}]{{{base}}}" if degree else rf"\sqrt{{{base}}}"


def scripted(base: str, below: str = "", above: str = "") -> str:
    has_room = base.endswith(")") or (base and "^" not in base and "_" not in base)
    whole = base if has_room else f"{{{base}}}"
    return whole + (f"_{{{below}}}" if below else "") + (f"^{{{above}}}" if above else "")


def over(base: str, mark: str) -> str:
    return rf"\{_ACCENTS[mark]}{{{base}}}" if mark in _ACCENTS else _stacked("overset", base, mark)


def under(base: str, mark: str) -> str:
    if _COMMAND_AT_END.fullmatch(base):  # a limit or a sum
        return scripted(base, mark)
    return rf"\{_UNDER[mark]}{{{base}}}" if mark in _UNDER else _stacked("underset", base, mark)


def _stacked(command: str, base: str, mark: str) -> str:
    if len(mark) == 1 and unicodedata.combining(mark):
        return HOLE
    return rf"\{command}{{{mark}}}{{{base}}}" if mark else base


def fenced(opening: str, inside: str, closing: str) -> str:
    left, right = signs(opening), signs(closing)
    if _TALL.search(inside):
        return joined((r"\left", left or ".", inside, r"\right", right or "."))
    return joined((left, inside, right))


def table(rows: Iterable[Iterable[str]]) -> str:
    return r"\begin{matrix}" + r" \\ ".join(" & ".join(row) for row in rows) + r"\end{matrix}"
