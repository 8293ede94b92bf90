"""What a glyph's name says that it is: by Adobe's list, and by the names that TeX's fonts add to it."""

import re

from fontTools import agl

_TEX = """
    prime ′ negationslash \u0338 mapsto ↦ bardbl ‖ angbracketleft ⟨ angbracketright ⟩ angleleft ⟨
    angleright ⟩ ceilingleft ⌈ ceilingright ⌉ floorleft ⌊ floorright ⌋ lessmuch ≪ greatermuch ≫
    similarequal ≃ owner ∋ lessorequalslant ≤ greaterorequalslant ≥ lessorsimilar ≲ greaterorsimilar ≳
    precedesequal ⪯ followsequal ⪰ follows ≻ equivasymptotic ≍ defines ≜ turnstileleft ⊢
    turnstileright ⊣ latticetop ⊤ circledot ⊙ circleminus ⊖ unionsq ⊔ intersectionsq ⊓ unionmulti ⊎
    subsetsqequal ⊑ supersetsqequal ⊒ subsetnoteql ⊊ notbar ∤ coproduct ∐ contintegral ∮
    arrownortheast ↗ arrowsoutheast ↘ arrownorthwest ↖ arrowsouthwest ↙ arrowbothv ↕ harpoonrightleft ⇌
    harpoonleftright ⇋ Rfractur ℜ Ifractur ℑ lscript ℓ planckover2pi ℏ planckover2pi1 ℏ epsilon1 ϵ
    rho1 ϱ pi1 ϖ Delta Δ Omega Ω mu μ vector \u20d7 star ⋆ triangle △ triangleright ▷ triangleleft ◁
    trianglerightsld ▶ square □ squaresolid ■ diamondmath ⋄ check ✓ dotlessj ȷ Rbbb ℝ Nbbb ℕ Zbbb ℤ
    Qbbb ℚ Cbbb ℂ
""".split()  # noqa: SIM905
_MEANINGS = dict(zip(_TEX[::2], _TEX[1::2], strict=True))
_VARIANT = re.compile(r"(?:[bB]igg?\d?|display|text|low|char|(?<=[A-Z])cal)$")
_PRIVATE = re.compile("[\ue000-\uf8ff]")
_OWN_CODE = re.compile(r"[A-Za-z]{1,2}([\dA-F]{2,3})")


def meaning_of(name: str) -> str:
    """Empty if the name does not say. `f_i` is "fi", `seven.oldstyle` is "7" and `parenleftBig` is "("."""
    stem = _VARIANT.sub("", name.partition(".")[0])
    meaning: str = _MEANINGS.get(stem) or agl.toUnicode(name) or agl.toUnicode(stem)
    # Adobe gives private codes to variants of ASCII, and to the pieces of a tall bracket, which mean nothing.
    if meaning and all("\uf721" <= sign <= "\uf7ff" for sign in meaning):
        return "".join([chr(ord(sign) - 0xF700) for sign in meaning])
    return "" if _PRIVATE.search(meaning) else meaning


def is_named_for(name: str, code: int) -> bool:
    """Some programs call the letter A `G41` or `a65`, and leave it at its code in ASCII."""
    found = _OWN_CODE.fullmatch(name)
    return found is not None and 32 <= code < 127 and found[1].lstrip("0") in (str(code), f"{code:X}")
