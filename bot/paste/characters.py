"""Undoes what keyboards, word processors and web pages do to the characters of code."""

import html
import re

from bot.paste.syntax import LITERALS, bare, is_python

_DOUBLE, _SINGLE = "“”„‟«»＂″「」", "‘’‚‛‹›＇′´"
_SPACES = "\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_INVISIBLE = (0xAD, 0xFEFF, *range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A))
_QUOTES = str.maketrans(dict.fromkeys(_DOUBLE, '"') | dict.fromkeys(_SINGLE, "'"))
_PLAIN = (
    {code: chr(code - 0xFEE0) for code in range(0xFF01, 0xFF5F) if not chr(code).isalpha()}  # full-width
    | dict.fromkeys(_INVISIBLE, "")
    | dict.fromkeys(map(ord, _SPACES), " ")
    | dict.fromkeys(map(ord, "‐‑–−"), "-")
    | {ord("—"): "--", ord("…"): "...", ord("\u2028"): "\n", ord("\u2029"): "\n", ord("\u037e"): ";"}
    | _QUOTES
)
_CURLED = "|".join(
    rf"[{marks}]{{3}}.*?(?:[{marks}{straight}]{{3}}|\Z)"
    rf"|(?<!\\)[{marks}{straight}](?:\\.|[^{marks}{straight}\\\n])*+[{marks}{straight}]"
    for marks, straight in ((_DOUBLE, '"'), (_SINGLE, "'"))
)
_ENTITY = re.compile(r"&(?:lt|gt|amp|quot|nbsp|#39|#x27);")
_SLACK_LINK = re.compile(r"<(?:https?://|mailto:)[^<>|\s]+\|([^<>\n]+)>")


def straighten(source: str, language: str) -> str:
    """Well-formed strings and comments keep whatever they hold."""

    def mended(found: re.Match[str]) -> str:
        return found["kept"] or found[0].translate(_QUOTES if found["curled"] else _PLAIN)

    if source.isascii():
        return source
    pattern = rf"(?P<kept>{LITERALS[language]})|(?P<curled>{_CURLED})|[^\x00-\x7f]"
    careful = re.sub(pattern, mended, source, flags=re.DOTALL)
    # In print("a”, "b”) the straight quotes pair up with each other, and only the parser can tell.
    if language == "python" and not is_python(careful) and is_python(blunt := source.translate(_PLAIN)):
        return blunt
    return careful


def unescape(source: str, language: str) -> str:
    """Text that was escaped has no angle bracket of its own left, which `p = &lt;` in real C would have."""
    unlinked = _SLACK_LINK.sub(r"\1", source)
    code = bare(source, language)
    if "<" in unlinked or ">" in unlinked or not (_ENTITY.search(code) or "<" in code):
        return source
    return _ENTITY.sub(lambda found: html.unescape(found[0]), unlinked)
