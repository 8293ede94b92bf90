"""What a font's name says about its text."""

import re
from functools import lru_cache
from typing import NamedTuple

from bot.documents.layout.lines import Face
from bot.documents.office.omissions import HOLE
from bot.documents.office.symbols import as_drawn
from bot.documents.signs import MONOSPACED

# Words first, then the abbreviations of TeX's families.
_BOLD = re.compile(
    r"(?i:bold|black|heavy|demi|-medi(?!um)|-bd)|^(?:CM|SF|EC)\w*?(?:BX|SX|RB|BI|B\d)|Lin\w+[TO][BZ]I?$"
)
_ITALIC = re.compile(r"(?i:ital|obli|slant)|It$|^(?:CM|SF|EC)\w*?(?:TI|SL|SI|BI)\d|Lin\w+I$")
_MONO = re.compile(rf"(?i:{MONOSPACED.pattern})|NimbusMon|^(?:CM|SF|EC)\w?TT|^t1?xtt")
_MATH = re.compile(
    r"(?i:math)|-M-|^(?:CM(?:MI|B?SY|EX)|MS[AB]M|EU[FS]M|rsfs|MT(?:MI|SY|EX)|r?[tp]x(?:mi|sy|ex))"
)
_ANONYMOUS = re.compile(r"(?:CIDFont\+)?(?:F|T+|Font)?[\d_]*$|TT\w+t00$")
_ITALIC_FLAG, _BOLD_FLAG = 1 << 6, 1 << 18
_BOLD_WEIGHT = 600

_PICTURES = re.compile(r"Wingdings\d?|Webdings|Dingbats")
_MEANT = "←→↑↓↔⇐⇒⇔✓✗"  # any other little picture is a bullet
# Office gives an equation's stretched signs and accents their number in the font for a code: a sum is "σ".
# Its true letters are in the mathematical alphabets, or else plain Latin, Greek or Cyrillic.
_GLYPH_NUMBERS = (*range(0x180, 0x2B0), *map(ord, "Τςσ"), *range(0x460, 0x1D00))

LOST = "\uf8fe"  # stands for a character that the file does not name. Being private, it is never shown
UNKNOWN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\ue000-\uf8ff\ufffd]")


class Font(NamedTuple):
    face: Face
    signs: dict[int, str]
    keeps_codes: bool  # where it has no map. A bitmap font has no name, and its letters at their usual codes


def is_mathematical(name: str) -> bool:
    return bool(_MATH.search(name.rpartition("+")[2]))


@lru_cache(maxsize=512)
def font_named(name: str, flags: int, weight: int) -> Font:
    name = re.sub(r"^[A-Z]{6}\+", "", name)
    # The weight is worked out from the width of a stem, which many programs record wrongly.
    heavy = bool(_ANONYMOUS.match(name)) and weight >= _BOLD_WEIGHT
    math = is_mathematical(name)
    face = Face(
        bold=bool(_BOLD.search(name) or flags & _BOLD_FLAG or heavy),
        italic=bool(_ITALIC.search(name) or flags & _ITALIC_FLAG) and not math,
        mono=bool(_MONO.search(name)),
        math=math,
    )
    signs = _signs(name)
    return Font(face, signs, keeps_codes=not name or (bool(signs) and not math))


def _signs(name: str) -> dict[int, str]:
    private = range(0xF021, 0xF100)
    if name.replace(" ", "").startswith("CambriaMath"):
        return dict.fromkeys(_GLYPH_NUMBERS, LOST)
    if name.startswith("Symbol"):
        return {code: as_drawn(chr(code), "Symbol").replace(HOLE, LOST) for code in private}
    if family := _PICTURES.match(name.replace("-", "").replace(" ", "")):
        drawn = {code: as_drawn(chr(code), family[0]) for code in (*range(0x21, 0x100), *private)}
        return {code: sign if sign in _MEANT else "•" for code, sign in drawn.items()}
    return {}
