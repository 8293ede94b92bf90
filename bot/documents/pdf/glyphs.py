"""Mending what a broken font map did to words.

A font with no map for its ligatures gives some other character for each: `gene3c`, `pa>erns`. Which ligature
is meant shows in the letters around it.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.documents.layout.lines import Line
from bot.documents.office.omissions import HOLE
from bot.documents.pdf.fonts import UNKNOWN
from bot.documents.spans import Span, split_at, text_of

# Common surroundings of each ligature, which stands at the underscore. < and > are the ends of the word.
_SURROUNDINGS = {
    "ti": "[acuinpsor]_on [easor]_c [aci]_v [nr]_al n_[fnt] [acsrnu]_ng l_p [ir]_es a_o> a_en s_ll s_m n_bo "
    "n_ge r_l <_me <_ssu <_tle",
    "tt": "a_er e_er i_er a_en i_en i_le a_ac a_ri a_em o_om a_le u_er u_on e_e> i_el",
    "tti": "e_ng i_ng u_ng a_ce a_tu",
    "ft": "<a_er <o_en le_> so_w so_> hi_> ri_> ra_> ha_>",
    "fi": "de_n i_c i_e[ds] <_rst <_nd <_nal <_eld <_gur <_tness <_le> <_ber <_ve> <_x n_rm n_ni ro_[tl]",
    "fl": "<_ow <_uid n_ue n_at re_e n_ic <_ex <_oa",
    "ff": "di_er di_us <e_ec <a_ec <e_or <o_er <o_sp u_er",
    "ffi": "<e_ci su_ci di_cu <o_c oe_ci ra_c",
}
_CLUES = {ligature: re.compile("|".join(clues.split())) for ligature, clues in _SURROUNDINGS.items()}
_STAND_IN = r"[0-9A-Z!#$%&()*+,;:<=>?@\[\\\]^`{|}~\x00-\x08\u0180-\u01cc\ue000-\uf8fd]"
_SUSPECT = re.compile(rf"(?<![\w/.=])([A-Za-z]?[a-z]*?)({_STAND_IN})([a-z]*)(?![\w(=/])")
_INSIDE_WORD = re.compile(rf"{_STAND_IN}(?<=[a-z].)[a-z]")
_LABEL = re.compile(rf"\s*{UNKNOWN.pattern}{{1,2}}[.)]? +(?=\w\w)")
_JOINT = "\n"  # between the spans of a line, which never hold one
_PROOF = 3  # different words that a single stand-in must explain before the map is taken for broken

_ACCENTS = {"¨": "\u0308", "´": "\u0301", "ˆ": "\u0302", "˜": "\u0303", "`": "\u0300"}
_LOOSE_ACCENT = re.compile(r"([¨´ˆ˜]|(?<=[a-z])`(?=[aeou])|`(?=a ))([aeiıounAEIOU])")
_SLANTED = re.compile(
    "[ℎ\U0001d400-\U0001d49b\U0001d6a8-\U0001d755]"
)  # Word's italic 𝑥 is the x that one types
# Signs that are drawn in two pieces, which may be in two fonts.
_PIECES = {
    "-\xad‐": "-", "c¸": "ç", "¸c": "ç", "\u0338=": "≠", "\u0338∈": "∉", "∈/": "∉", "/∈": "∉",
    "\u0338≡": "≢", "\u0338⊂": "⊄", "\u0338⊆": "⊈", "↦→": "↦", "↦−→": "↦", "=⇒": "⇒", "⇐⇒": "⇔",
    "⇐=": "⇐", "−→": "→", "←−": "←",
}  # fmt: skip
_IN_PIECES = re.compile("|".join(f"{_JOINT}?".join(map(re.escape, pieces)) for pieces in _PIECES))


def mend_glyphs(lines: Sequence[Line]) -> None:
    meanings = _meanings([line.text for line in lines if not line.mono])
    for line in lines:
        if meanings or not line.text.isascii() or ("`" in line.text and not line.mono):
            parts = _mended(_JOINT.join([span.text for span in line.spans]), meanings).split(_JOINT)
            line.rewrite([span._replace(text=part) for span, part in zip(line.spans, parts, strict=True)])


def mark_unknown(lines: Sequence[Line]) -> None:
    """A hole for each character that is still not known, unless it is a list's bullet or number."""
    for line in lines:
        if UNKNOWN.search(line.text):
            spans = line.spans
            if not line.math and (label := _LABEL.match(text_of(spans))):
                spans = [Span("• "), *split_at(spans, label.end())[1]]
            line.rewrite([span._replace(text=UNKNOWN.sub(HOLE, span.text)) for span in spans])


def _likely(head: str, tail: str) -> list[str]:
    word = f"<{head.lower()}_{tail}>"
    return [ligature for ligature, clues in _CLUES.items() if clues.search(word)]


def _meanings(texts: Sequence[str]) -> dict[str, str]:
    """The ligature for which each character stands; empty when the font map is sound."""
    words: defaultdict[str, set[tuple[str, str]]] = defaultdict(set)
    for text in filter(_INSIDE_WORD.search, texts):
        for head, sign, tail in _SUSPECT.findall(text):
            if head and tail and len(head + tail) > 3:
                words[sign].add((head, tail))
    meanings, proven = {}, False
    for sign, found in words.items():
        votes = Counter(ligature for head, tail in found for ligature in _likely(head, tail))
        for ligature, count in votes.most_common(1):
            if count * 2 >= len(found):
                meanings[sign] = ligature
                proven |= count >= _PROOF
    return meanings if proven else {}


def _mended(text: str, meanings: dict[str, str]) -> str:
    def word(found: re.Match[str]) -> str:
        head, sign, tail = found.groups()
        if sign not in meanings:
            return found[0]
        likely = _likely(head, tail)
        # At the edge of a word it may be a true bracket, capital or comma.
        sure = (head and tail and len(head + tail) > 2) or (
            meanings[sign] in likely and (head or not sign.isalpha())
        )
        ligature = likely[0] if likely and meanings[sign] not in likely else meanings[sign]
        return head + ligature + tail if sure else found[0]

    text = _SLANTED.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _IN_PIECES.sub(_whole, text)
    text = _LOOSE_ACCENT.sub(_accented, text)
    for sign, ligature in meanings.items():  # the first of two in one word, as in `sta3s3cs`
        text = re.sub(rf"(?<=[a-z]{{2}}){re.escape(sign)}(?=[a-z]+{re.escape(sign)}[a-z])", ligature, text)
    return _SUSPECT.sub(word, text) if meanings else text


def _whole(found: re.Match[str]) -> str:
    return _PIECES[found[0].replace(_JOINT, "")] + _JOINT * found[0].count(_JOINT)


def _accented(found: re.Match[str]) -> str:
    return unicodedata.normalize("NFC", found[2].replace("ı", "i") + _ACCENTS[found[1]])
