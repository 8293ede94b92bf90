"""Fonts that draw something else in a letter's place: an m in Symbol is μ."""

import re

from bot.documents.office.omissions import HOLE

_PRIVATE = re.compile("[\ue000-\uf8ff]")
_SHIFT = 0xF000  # Office keeps such a font's codes as they are, or moved up by this much


def _table(stretches: dict[int, str]) -> dict[int, str]:
    """From the signs that follow each code. A code that is not given is a hole."""
    signs = dict.fromkeys(range(0x21, 0x100), HOLE) | {0x20: " ", 0xA0: " "}
    for first, stretch in stretches.items():
        signs.update(enumerate(stretch, first))
    return signs | {code + _SHIFT: sign for code, sign in signs.items()}


_SYMBOL = _table(
    {
        0x21: "!∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
        0x61: "αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA1: "ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…|—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
        0xF1: "⟩∫",
    }
)
_DINGBATS = _table({0x33: "✓✔✕✖✗✘", 0x48: "★", 0x6C: "●❍■❏❐❑❒▲▼◆❖", 0xAC: "①②③④⑤⑥⑦⑧⑨⑩", 0xD4: "➔→↔↕"})
# Of the picture fonts, the signs that notes use: arrows, ticks, bullets and ringed numbers.
_FONTS = {
    "symbol": _SYMBOL,
    "symbolmt": _SYMBOL,
    "standardsymbolsl": _SYMBOL,
    "standardsymbolsps": _SYMBOL,
    "euclidsymbol": _SYMBOL,
    "wingdings": _table(
        {
            0x45: "☜☞",
            0x4A: "☺😐☹",
            0x6C: "●○■□□❑❒♦♦◆❖♦",
            0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
            0x9E: "·•",
            0xA1: "○",
            0xA7: "▪□",
            0xAB: "★",
            0xD8: "➢",
            0xDF: "←→↑↓↖↗↙↘←→↑↓↖↗↙↘⇐⇒⇑⇓⇔⇕",
            0xFB: "✗✓☒☑",
        }
    ),
    "wingdings2": _table({0x4F: "✗✓☒☑☒☒", 0x97: "•", 0xA3: "□"}),
    "wingdings3": _table({0x21: "←→↑↓↖↗↙↘", 0x66: "←→↑↓↖↗↙↘↔↕▲▼△▽◀▶"}),
    "webdings": _table({0x33: "◀▶▲▼", 0x61: "✓", 0x72: "✗"}),
    "zapfdingbats": _DINGBATS,
    "itczapfdingbats": _DINGBATS,
    "monotypesorts": _DINGBATS,
    "mtextra": _table({0x4B: "…⋯⋮", 0x68: "ℏ", 0x6C: "ℓ∓", 0x6F: "∘"}),
    "marlett": _table({}),
    "bookshelfsymbol7": _table({}),
    "msreferencespecialty": _table({}),
}


def as_drawn(text: str, font: str) -> str:
    """With a hole for each sign that only its font knows."""
    table = _FONTS.get(font.lower().replace(" ", ""))
    return _PRIVATE.sub(HOLE, text.translate(table) if table else text)


def private_as_drawn(text: str, font: str) -> str:
    """For a font that draws only the private codes, and leaves the letters to another."""
    return _PRIVATE.sub(lambda found: as_drawn(found[0], font), text)


def letter_in_bullet(bullet: str, font: str) -> str:
    """Office makes a bullet of a symbol that is typed first on a line, even the λ of "λ = h/p"."""
    drawn = as_drawn(bullet, font)
    return drawn if drawn != bullet and drawn.isalpha() else ""
