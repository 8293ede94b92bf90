"""Lines of text with LaTeX in them, typeset. Neither platform can show a formula any other way."""

import re
from collections.abc import Iterator, Sequence

from bot.pictures.svg import png

# As pandoc reads it, so that "$5 and $10" is money. A search for a closing mark gives up at the next
# opening one, which keeps it linear.
_FORMULA = re.compile(
    r"""\$\$(.+?)\$\$
    | (?<!\\) \\\( ((?:[^\\]|\\[^()])++) \\\)
    | (?<!\\) \\\[ ((?:[^\\]|\\[^][])++) \\\]
    | (?<![\\\w]) \$(?=\S) ([^$]++) (?<=\S)\$(?!\d)""",
    re.DOTALL | re.VERBOSE,
)
_NEEDS_TYPESETTING = re.compile(r"[\\^_{]")  # $x$ and $a + b$ read well as they are
_EMOJI = re.compile("[\u2700-\u275f\ufe0f\U0001f000-\U0001faff]")  # the font would draw empty boxes
MAX_CHARACTERS = 2000
LINE_CHARACTERS = 52  # legible on a phone
MAX_SIDE = 3000  # in points; a picture's memory goes with its area
_MARGIN = 14


def worth_typesetting(paragraphs: Sequence[str]) -> bool:
    formulas = (_latex(found) for paragraph in paragraphs for found in _FORMULA.finditer(paragraph))
    return sum(map(len, paragraphs)) <= MAX_CHARACTERS and any(map(_NEEDS_TYPESETTING.search, formulas))


def typeset(paragraphs: Sequence[str]) -> bytes:
    """Empty when the LaTeX is not understood, or comes out too large: the reader still has its source."""
    from ziamath.zmath import Text

    lines = "\n".join(line for paragraph in paragraphs for line in _wrapped(_EMOJI.sub("", paragraph)))
    try:
        text = Text(lines, size=18, linespacing=1.9)
        drawing, (width, height) = text.svg(), text.getsize()
        if max(width, height) > MAX_SIDE:
            return b""
        return png(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width + 2 * _MARGIN}" '
            f'height="{height + 2 * _MARGIN}">'
            f'<g transform="translate({_MARGIN} {_MARGIN})">{drawing}</g></svg>'
        )
    except Exception:  # noqa: BLE001 - its parsers raise many types, with no common base
        return b""


def _latex(found: re.Match[str]) -> str:
    return " ".join(next(filter(None, found.groups())).split())


def _words(paragraph: str) -> Iterator[tuple[str, int]]:
    """Each with about its width in characters. A formula stays whole, with any punctuation beside it."""
    formulas = [_latex(found) for found in _FORMULA.finditer(paragraph)]
    for word in _FORMULA.sub("\0", paragraph).replace("$", r"$\mathdollar$").split():
        filled = re.sub("\0", lambda _: f"${formulas.pop(0)}$", word)
        yield filled, len(re.sub(r"\\[a-zA-Z]+", "x", filled).translate(dict.fromkeys(map(ord, "${}^_"))))


def _wrapped(paragraph: str) -> Iterator[str]:
    line, used = "", 0
    for word, width in _words(paragraph):
        if line and used + width > LINE_CHARACTERS:
            yield line.rstrip()
            line, used = "", 0
        line, used = f"{line}{word} ", used + width + 1
    yield line.rstrip()
