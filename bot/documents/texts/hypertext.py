"""Web pages, without their menus and scripts."""

import re
from collections import ChainMap
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import count
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from bot.documents import scripts
from bot.documents.model import Document, Element, Kind
from bot.documents.office.omissions import Omissions, Omitted
from bot.documents.signs import ends_sentence
from bot.documents.spans import Span, compose, compose_row, text_of, tidy
from bot.documents.texts import cards, nodes

_HEADINGS = {f"h{level}": level for level in range(1, 7)}
_KINDS = {"li": Kind.ITEM, "pre": Kind.CODE, "figcaption": Kind.CAPTION, "caption": Kind.CAPTION}
_KINDS |= dict.fromkeys(_HEADINGS, Kind.HEADING)
_BLOCKS = frozenset({
    "p", "div", "section", "article", "main", "header", "aside", "blockquote", "figure", "details", "summary",
    "center", "ul", "ol", "dl", "dt", "dd", "table", "hr", "body", *_KINDS,
})  # fmt: skip
_BOLD = re.compile(r"font-weight: ?(?:bold|[6-9]00)")
_ITALIC = re.compile(r"font-style: ?italic")
_DISPLAYED = re.compile(r"\$\$([^$]+)\$\$[.,]?|\$([^$]+)\$[.,]?|\\\[(.+)\\\]")
_FORMULA = re.compile(r"\\\((.{1,300}?)\\\)|\\\[(.{1,300}?)\\\]", re.DOTALL)  # as MathJax is given it

# How Markdown marks its cards. The summary, or else the first line, is the front.
CARD, TWO_WAY_CARD, GAP = "flashcard", "two-way-flashcard", "cloze"


class _Inside(NamedTuple):
    """The role and style of the text inside a tag."""

    kind: Kind = Kind.PARAGRAPH
    level: int = 0
    look: Span = Span("")
    labels: Iterator[str] | None = None  # of the list
    lists: int = 0
    one_line: bool = False  # a cell or a definition, which no tag breaks
    in_cell: bool = False
    in_link: bool = False


def read_html(text: str) -> Document:
    omissions = Omissions("Page")
    title, elements = page_of(text, omissions)
    return Document(title, tuple(elements), left_out=omissions.lines())


def page_of(
    html: str, omissions: Omissions, sheet: dict[str, str] | None = None
) -> tuple[str, list[Element]]:
    """Its title and its elements. `sheet` has the styles of classes that the page does not define itself."""
    tree = nodes.parsed(html)
    title, root = (
        tree.css_first("head > title"),
        tree.css_first("main:not([hidden]), [role=main]") or tree.body,
    )
    own = nodes.class_styles("".join(style.text() for style in tree.css("style")))
    page = _Page(
        omissions, ChainMap(own, sheet or {}), from_notion=bool(tree.css_first("article.page .page-body"))
    )
    if root:
        page.read(root)
    return tidy(title.text()) if title else "", list(omissions.whole(page.elements))


class _Page:
    def __init__(self, omissions: Omissions, styles: Mapping[str, str], *, from_notion: bool) -> None:
        self.elements: list[Element] = []
        self._omissions, self._styles, self._from_notion = omissions, styles, from_notion
        self._steps: list[Callable[[], None]] = []  # the last comes next. Pages nest too deep for recursion
        self._spans: list[Span] = []
        self._cells: list[list[Span]] = []
        self._gaps: list[str] = []
        self._label: str | None = None  # of an item whose first line is still to come
        self._after_summary = 0
        self._only_links = True

    def read(self, root: LexborNode) -> None:
        self._visit(root, _Inside())
        while self._steps:
            self._steps.pop()()
        self._flush(_Inside())

    def _visit(self, node: LexborNode, outer: _Inside) -> None:
        if node.is_text_node:
            text = node.text_content or ""
            self._add(text if outer.look.mono else _FORMULA.sub(_in_dollars, text), outer)
        elif not node.is_element_node:
            return
        elif (latex := nodes.formula(node)) is not None:
            gap = " " * nodes.is_displayed(node)
            self._add(f"{gap}${tidy(latex)}${gap}" if latex.strip() else "", outer)
        elif node.tag not in nodes.WITHOUT_MATTER:
            own = node.attributes.get("style") or ""
            style = ";".join([*(self._styles.get(name, "") for name in nodes.classes(node)), own])
            if what := nodes.omitted(node, style):
                self._omissions.add(what, None)
            else:
                self._enter(node, outer, _inside(node, outer, style))

    def _enter(self, node: LexborNode, outer: _Inside, inside: _Inside) -> None:
        if node.tag == "dd" and self._spans:  # a term and its definition make one line, as in a glossary
            self._spans[-1] = self._spans[-1]._replace(text=self._spans[-1].text.rstrip(": \n"))
            self._add(": ", outer)
            inside = inside._replace(one_line=True)
        elif node.tag == "br" and outer.kind not in (Kind.PARAGRAPH, Kind.ITEM):
            self._add("\n", outer)
        elif node.tag in _BLOCKS or node.tag == "br":
            self._break(outer)
        if node.tag == "li":
            self._label = next(outer.labels or iter(()), "")
        self._steps.append(partial(self._leave, node, inside, len(self.elements), len(self._spans)))
        children = (one for one in node.iter(include_text=True) if node.tag != "dl" or one.is_element_node)
        self._steps += reversed([partial(self._visit, child, inside) for child in children])

    def _leave(self, node: LexborNode, inside: _Inside, first_element: int, first_span: int) -> None:
        marks = nodes.classes(node)
        if node.tag in ("sup", "sub") and len(self._spans) > first_span:
            self._shift(node.tag, first_span, inside)
        elif node.tag in ("td", "th"):
            self._end_cell(inside)
        elif node.tag == "tr":
            self._end_row()
        elif node.tag == "dd":
            self._break(inside._replace(one_line=inside.in_cell))
        elif node.tag in _BLOCKS and node.tag != "dt":
            self._break(inside)
        if node.tag == "summary":
            self._after_summary = len(self.elements)
        if GAP in marks and len(self._spans) - first_span < cards.MOST_LINES:
            self._gaps.append(tidy(text_of(self._spans[first_span:])))
        if node.tag == "details" or CARD in marks or TWO_WAY_CARD in marks:
            self._make_card(node, first_element, marks)

    def _shift(self, tag: str, first: int, inside: _Inside) -> None:
        text, before = text_of(self._spans[first:]), text_of(self._spans[max(0, first - 2) : first])
        del self._spans[first:]
        self._add(scripts.raised(text, before) if tag == "sup" else scripts.lowered(text), inside)

    def _end_cell(self, inside: _Inside) -> None:
        if inside.in_cell:
            self._cells.append(self._spans)
            self._spans = []
        else:
            self._flush(inside)

    def _end_row(self) -> None:
        cells, self._cells = self._cells, []
        if cells:
            self.elements.append(compose_row(cells) if len(cells) > 1 else compose(Kind.PARAGRAPH, cells[0]))

    def _make_card(self, node: LexborNode, first: int, marks: list[str]) -> None:
        turn = self._after_summary if node.tag == "details" else first + 1
        self._after_summary = 0  # a toggle that holds others is a section
        if not first < turn < len(self.elements) <= first + cards.MOST_LINES:
            return
        front, back = self.elements[first:turn], self.elements[turn:]
        # On other pages a toggle may hide anything, under a label such as "Show more".
        is_meant = self._from_notion or CARD in marks or TWO_WAY_CARD in marks
        if is_meant or cards.is_whole_question(front[-1].text):
            front[0] = replace(front[0], marker="")
            self.elements[first:] = (
                cards.cards_of(front, back, both_ways=TWO_WAY_CARD in marks) or self.elements[first:]
            )

    def _add(self, text: str, inside: _Inside) -> None:
        if text.strip() or self._spans or inside.kind is Kind.CODE:
            self._spans.append(inside.look._replace(text=text))
            self._only_links &= inside.in_link or not any(map(str.isalnum, text))

    def _break(self, inside: _Inside) -> None:
        if inside.one_line:
            self._add(" ", inside)
        else:
            self._flush(inside)

    def _flush(self, inside: _Inside) -> None:
        spans, gaps, self._spans, self._gaps = self._spans, self._gaps, [], []
        kind = Kind.PARAGRAPH if inside.kind is Kind.ITEM and self._label is None else inside.kind
        level = inside.level if kind is inside.kind else 0
        element = compose(kind, spans, None, level, (self._label or "") if kind is Kind.ITEM else "")
        if kind is Kind.PARAGRAPH and (found := _DISPLAYED.fullmatch(element.text)):
            element = compose(Kind.FORMULA, [Span(found[found.lastindex or 0])])
        only_links, self._only_links = self._only_links, True
        if (
            kind is Kind.PARAGRAPH
            and only_links
            and any(map(str.isalnum, element.text))
            and not ends_sentence(element.text)
        ):
            self._omissions.add(Omitted.LINKS, None)
        elif element.text.strip(" .,;"):
            self.elements += cards.gap_cards(element, gaps) or [element]
            self._label = None


def _in_dollars(formula: re.Match[str]) -> str:
    return f"${(formula[1] or formula[2]).strip()}$"


def _inside(node: LexborNode, outer: _Inside, style: str) -> _Inside:
    tag = node.tag or ""
    is_bold = tag in ("b", "strong", "dfn", "dt", "mark") and "font-weight:normal" not in style
    inside = outer._replace(
        kind=_KINDS.get(tag, outer.kind),
        level=max(1, outer.lists) if tag == "li" else _HEADINGS.get(tag, outer.level),
        in_link=outer.in_link or (tag == "a" and "href" in node.attributes),
        look=Span(
            "",
            bold=outer.look.bold or is_bold or bool(_BOLD.search(style)),
            italic=outer.look.italic or tag in ("i", "em") or bool(_ITALIC.search(style)),
            mono=outer.look.mono or tag in ("pre", "code", "kbd", "samp", "tt"),
        ),
    )
    if tag in ("ul", "ol"):
        return inside._replace(lists=outer.lists + 1, labels=_labels(node) if tag == "ol" else None)
    if tag in ("td", "th") and not _lays_out_the_page(node):
        return inside._replace(one_line=True, in_cell=True)
    return inside


def _lays_out_the_page(cell: LexborNode) -> bool:
    return cell.css_first("h1, h2, h3, h4, h5, h6, table, pre") is not None


def _labels(ordered: LexborNode) -> Iterator[str]:
    start, style = ordered.attributes.get("start") or "", ordered.attributes.get("type") or "1"
    for number in count(int(start) if start.isdecimal() and len(start) < 6 else 1):
        yield (
            f"{chr(ord(style) + number - 1)}." if style in ("a", "A") and 1 <= number <= 26 else f"{number}."
        )
