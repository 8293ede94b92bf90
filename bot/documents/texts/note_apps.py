"""What Obsidian, Logseq and Notion add to Markdown, as a plugin for its parser."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from itertools import takewhile
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from bot.documents.office.omissions import HOLE, Omissions, Omitted
from bot.documents.texts.cards import MOST_LINES
from bot.documents.texts.hypertext import CARD, GAP, TWO_WAY_CARD

_CODE = r"^[ \t>]*+(?P<fence>```|~~~)(?s:.*?)(?:(?P=fence)|\Z)|`[^`\n]*+`"
_COMMENT = r"%%(?s:.*?)%%"
_LOGBOOK = r"^[ \t]*+:LOGBOOK:\n(?:[ \t]*+[A-Z*].*+\n)*+[ \t]*+:END:\n?"
_PROPERTY = (
    r"^[ \t]*+(?:[^\W\d][\w.-]*+::(?: .*+)?|(?:SCHEDULED|DEADLINE): <.*+)$\n?|(?<=- )[a-z][\w.-]*+:: .*+"
)
_DECK = re.compile(r"(?:(?<!\S)#|^tags:.{0,200}|^ *+- )flashcards\b", re.MULTILINE)
_SIDES = re.compile(r"((?:[^`$:]|`[^`]*+`|\$[^$]*+\$|:(?!:)|[`$])*+)(:::?)(.+)")
_CARD_TAG = re.compile(r"(?<!\S)(?:#(?:flash)?card(?:[/-]reverse)?|\[\[card\]\])(?!\S)")
_TAGS = r"(?:#(?:\[\[[^\[\]\n]++\]\]|[^\W\d][\w/-]*+)[ \t]*+)++"
_NOT_SHOWN = re.compile(
    rf"^{_TAGS}$|(?<=[.!?)] ){_TAGS}$"  # a tag within a sentence is one of its words
    r"|(?:^|(?<= ))\^[A-Za-z\d-]{4,}+$|^\^$|^(?:TODO|DOING|DONE|LATER|NOW) (?=\S)"  # block ids, tasks
    r"|^#\+(?:BEGIN|END)_\w++.*| ?\(?\[\\?\[link\\?\]\]\(#[^)\n]{0,200}\)\)?"  # other markup's leavings
    r"|\{:[^}\n]{0,300}\}| \{#[\w-]++\}$",
    re.MULTILINE,
)
_BLOCK_REFERENCE = re.compile(r"\(\([\da-f-]{36}\)\)")
_UNDER_TOGGLE = " " * 4  # the line that Notion leaves
_CALLOUT = re.compile(r"\[![\w-]++\]([+-]?) *+(.*)\n?")
_TIGHT_HEADING = re.compile(r"(#{2,6}+|#(?=[A-Z]\w*+ [^#]))([^\s#].*)")


def without_private_parts(text: str, omissions: Omissions) -> str:
    """Each may span paragraphs or stand within one, so it goes before the parser sees them."""

    def kept(what: Omitted, found: re.Match[str]) -> str:
        if found["code"] is None:
            omissions.add(what, None)
        return found["code"] or ""

    # In a note of cards, two colons part a card's sides.
    properties = _LOGBOOK if _DECK.search(text) else f"{_LOGBOOK}|{_PROPERTY}"
    for what, pattern in ((Omitted.COMMENT, _COMMENT), (Omitted.PROPERTY, properties)):
        text = re.sub(f"(?P<code>{_CODE})|{pattern}", partial(kept, what), text, flags=re.MULTILINE)
    return text


def environment(text: str, omissions: Omissions) -> dict[str, Any]:
    return {"omissions": omissions, "has_cards": bool(_DECK.search(text))}


def plugin(parser: MarkdownIt) -> None:
    parser.block.ruler.before("list", "long_card", _long_card)
    parser.block.ruler.before("lheading", "short_card", _short_card, {"alt": ["paragraph"]})
    parser.block.ruler.before("lheading", "tight_heading", _tight_heading, {"alt": ["paragraph"]})
    parser.core.ruler.before("inline", "note_apps", _mark_blocks)
    parser.inline.ruler.before("link", "note_apps", _inline)


def line_at(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]].rstrip()


def _push(state: StateBlock, kind: str, content: str) -> None:
    token = state.push(kind, "", 0)
    token.content, token.children = content, []


def _push_card(state: StateBlock, front: str, back: str, *, both_ways: bool) -> None:
    _push(state, "html_block", f'<details class="{TWO_WAY_CARD if both_ways else CARD}"><summary>')
    _push(state, "inline", front.strip())
    _push(state, "html_block", "</summary>")
    _push(state, "inline", back.strip())
    _push(state, "html_block", "</details>")


def _short_card(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """`front::back`, or `front:::back` for both ways."""
    sides = state.env["has_cards"] and "::" in line_at(state, start) and _SIDES.match(line_at(state, start))
    if sides and not silent:
        _push_card(state, sides[1], sides[3], both_ways=sides[2] == ":::")
        state.line = start + 1
    return bool(sides)


def _long_card(state: StateBlock, start: int, end: int, _silent: bool) -> bool:
    """Lines with `?` between them, or `??` for both ways, up to a blank line."""
    if not state.env["has_cards"] or re.match(r"#+ ", line_at(state, start)):
        return False
    numbers = range(start, min(end, start + MOST_LINES))
    lines = list(takewhile(bool, (line_at(state, number) for number in numbers)))
    turn = next((index for index, line in enumerate(lines) if line in ("?", "??")), 0)
    if turn:
        _push_card(
            state, "\n".join(lines[:turn]), "\n".join(lines[turn + 1 :]), both_ways=lines[turn] == "??"
        )
        state.line = start + len(lines)
    return bool(turn)


def _tight_heading(state: StateBlock, start: int, _end: int, silent: bool) -> bool:
    """Typed with no space after its marks."""
    found = _TIGHT_HEADING.match(line_at(state, start))
    if found and not silent:
        state.push("heading_open", f"h{len(found[1])}", 1)
        _push(state, "inline", found[2])
        state.push("heading_close", f"h{len(found[1])}", -1)
        state.line = start + 1
    return bool(found)


def _mark_blocks(state: StateCore) -> None:
    tokens, quotes, lines = state.tokens, [], state.src.split("\n")
    for index, token in enumerate(tokens):
        if token.type == "blockquote_open":
            quotes.append(_open_callout(token, tokens[index + 1 : index + 3]))
        elif token.type == "blockquote_close" and quotes.pop():
            token.tag = "details"
        elif token.type == "inline":
            below = "".join(lines[token.map[1] : token.map[1] + 1]) if token.map else ""
            has_paragraph = any(one.type == "paragraph_open" for one in tokens[index + 2 : index + 3])
            is_toggle = has_paragraph and (token.content.endswith("?") or below == _UNDER_TOGGLE)
            _mark_card(tokens[max(0, index - 2) : index], token, is_toggle=is_toggle)
            token.content = _BLOCK_REFERENCE.sub(HOLE, _NOT_SHOWN.sub("", token.content)).strip()


def _open_callout(quote: Token, inside: Sequence[Token]) -> bool:
    """Whether the quote is a callout, which folds as a toggle does."""
    found = _CALLOUT.match(inside[-1].content) if inside[-1].type == "inline" else None
    if not found:
        return False
    title, rest = found[2], inside[-1].content[found.end() :]
    inside[-1].content = f"<summary>{title}</summary>{rest}"
    inside[0].hidden = True
    quote.tag = "details"
    return True


def _mark_card(before: Sequence[Token], text: Token, *, is_toggle: bool) -> None:
    """Logseq tags a card's first line. Notion writes a toggle as an item with a paragraph under it."""
    if not before:
        return
    holder = before[0] if before[0].type == "list_item_open" else before[-1]
    tag = _CARD_TAG.search(text.content)
    if tag or (is_toggle and holder.type == "list_item_open" and holder.markup == "-"):
        holder.attrSet("class", TWO_WAY_CARD if tag and "reverse" in tag[0] else CARD)
        text.content = _CARD_TAG.sub("", text.content)


def _inline(state: StateInline, silent: bool) -> bool:
    for pattern, shown in _INLINE:
        if found := pattern.match(state.src, state.pos, state.posMax):
            if not silent:
                shown(state, found)
            state.pos = found.end()
            return True
    return False


def _wiki_link(state: StateInline, found: re.Match[str]) -> None:
    """Its label, or else the name of the note without its folder and block id."""
    target, _, label = found[1].partition("|")
    note, _, section = target.rstrip("\\").partition("#")
    is_path = note.count("/") > 1 or note.endswith(".md")
    name = note.rpartition("/")[2].removesuffix(".md") if is_path else note
    state.push("text", "", 0).content = label or name or ("" if section.startswith("^") else section)


def _embedded(state: StateInline, found: re.Match[str]) -> None:
    is_picture = re.search(r"\.(?:png|jpe?g|gif|webp|svg|bmp)\b", found[0], re.IGNORECASE)
    state.env["omissions"].add(Omitted.PICTURE if is_picture else Omitted.OBJECT, None)


def _marked(state: StateInline, text: str, *, is_gap: bool) -> None:
    state.push("html_inline", "", 0).content = f'<mark class="{GAP * is_gap}">'
    inner: list[Token] = []
    state.md.inline.parse(text.strip(), state.md, state.env, inner)
    state.tokens += inner
    state.tokens_meta += [None] * len(inner)
    state.push("html_inline", "", 0).content = "</mark>"


_INLINE: Sequence[tuple[re.Pattern[str], Callable[[StateInline, re.Match[str]], None]]] = (
    (re.compile(r"!\[\[[^\[\]\n]*+\]\]|\{\{(?:embed|video|query|cards|renderer) [^{}\n]*+\}\}"), _embedded),
    (re.compile(r"#?\[\[([^\[\]\n]++)\]\](?!\()"), _wiki_link),
    (
        re.compile(r"(?<![\w=])==(?=[^\s=])([^=\n]++)(?<=\S)=="),
        lambda state, found: _marked(state, found[1], is_gap=state.env["has_cards"]),
    ),
    (
        re.compile(r"\{\{cloze ([^{}\n]++)\}\}"),  # a cue may follow two backslashes
        lambda state, found: _marked(state, found[1].rsplit("\\\\", 1)[0], is_gap=True),
    ),
)
