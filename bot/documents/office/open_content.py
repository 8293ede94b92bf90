"""The paragraphs, lists, tables and frames of OpenDocument, which are the same in a text and on a slide."""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.documents.archives import open_archive
from bot.documents.model import Cause, Unreadable
from bot.documents.office.flow import GAP
from bot.documents.office.mathml import as_latex
from bot.documents.office.omissions import HOLE, Omissions, Omitted
from bot.documents.office.open_styles import Settings, Styles, attributes, is_white, look_of, points
from bot.documents.office.package import Node, name_of, outermost, parsed
from bot.documents.office.prose import MOST_COLUMNS, Block, Paragraph, as_cell, as_note
from bot.documents.office.runs import LINE_HIGH, Run, formula
from bot.documents.spans import Span, compose_row

DRAW = "{urn:oasis:names:tc:opendocument:xmlns:drawing:1.0}"
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
_WHITE_SPACE = re.compile(r"[ \t\r\n]+")
_CHARACTERS = {"tab": "\t", "line-break": "\n"}
_WIDEST_GAP = 80  # spaces
# What is about the text and not of it: contents, picture descriptions, readings, and the numbers of pages.
_APPARATUS = re.compile(
    r"table-of-content|\w+-index|bibliography|title|desc|ruby-text|(?:page-)?number|forms"
)
_UNREAD = {
    **dict.fromkeys(("object", "object-ole", "plugin", "applet", "floating-frame"), Omitted.OBJECT),
    "image": Omitted.PICTURE,
}


class Package:
    def __init__(self, content: bytes) -> None:
        self._archive = open_archive(content)
        self._members = set(self._archive.namelist())
        if "META-INF/manifest.xml" in self._members and b"encryption-data" in self._archive.read(
            "META-INF/manifest.xml"
        ):
            raise Unreadable(Cause.ENCRYPTED)
        root = parsed(self._archive.read("content.xml"))
        self.shared = parsed(self._archive.read("styles.xml")) if "styles.xml" in self._members else root
        self.body, self.styles = root.find("{*}body/*"), Styles(self.shared, root)

    def embedded(self, holder: Node) -> Node:
        """The markup of a formula or a chart, or the holder itself if it has none. Each is read once."""
        member = f"{attributes(holder).get('href', '').removeprefix('./').rstrip('/')}/content.xml"
        if member not in self._members:
            return next(holder.iter("{*}math"), holder)
        self._members.remove(member)
        markup = self._archive.read(member)
        return parsed(markup) if markup else holder


class Reader:
    """Reads in the document's order, since the text is also where its pages turn."""

    def __init__(self, package: Package, omissions: Omissions, page: int | None) -> None:
        self.page = page
        self._package, self._styles, self._omissions = package, package.styles, omissions
        self._asides: list[Node] = []  # frames and notes that were met and are still to be read
        self._counts: dict[str, list[int]] = {}  # where each list, and the last of each style, left off
        self._turns_pages = name_of(package.body) == "text"
        self._has_begun = False
        papers = map(attributes, package.shared.iter("{*}page-layout-properties"))
        self._is_white = self._turns_pages and all(map(is_white, papers))

    def blocks(self, node: Node) -> Iterator[Block]:
        name = name_of(node)
        if self._is_passed_over(node):
            return
        if name in ("p", "h"):
            yield self._paragraph(node)
        elif name == "list":
            yield from self._list(node, "", [])
        elif name == "table":
            yield from (*self._table(node), GAP)
        elif name == "frame":
            yield from self._frame(node)
        else:
            yield from (block for child in node for block in self.blocks(child))
        asides, self._asides = self._asides, []
        for aside in asides:
            is_note = name_of(aside) == "note-body"
            yield from (as_note(one, self._omissions) if is_note else one for one in self.blocks(aside))

    def _is_passed_over(self, node: Node) -> bool:
        name, own = name_of(node), attributes(node)
        if name == "soft-page-break":
            self._turn_page()
        elif name == "annotation":
            self._omissions.add(Omitted.COMMENT, self.page)
        elif name == "tracked-changes":
            if node.find("*/{*}deletion") is not None:
                self._omissions.add(Omitted.STRUCK, None)
        elif _is_hidden(node, own):
            self._omissions.add(Omitted.HIDDEN, self.page)
        elif _APPARATUS.fullmatch(name):
            for _ in node.iter("{*}soft-page-break"):
                self._turn_page()
        else:
            return False
        return True

    def _turn_page(self) -> None:
        if self.page and self._turns_pages:
            self.page += 1

    def _start(self, settings: Settings) -> None:
        if self._has_begun and (settings.get("break-before") == "page" or settings.get("master-page-name")):
            self._turn_page()
        self._has_begun = True

    def _paragraph(self, node: Node) -> Paragraph:
        own = attributes(node)
        settings = self._styles.named("paragraph", own.get("style-name"))
        self._start(settings)
        page, on_paper = self.page, self._is_white and not _is_boxed(node)
        runs = list(self._runs(node, self._styles.named("paragraph", "") | settings, on_paper))
        if not node.text and len(node) and name_of(node[0]) == "soft-page-break":
            page = self.page
        if settings.get("break-after") == "page":
            self._turn_page()
        rank = int(own.get("outline-level", 1)) if name_of(node) == "h" else 0
        return Paragraph(runs, page, settings.get("title", "").lower(), rank)

    def _runs(self, parent: Node, settings: Settings, on_paper: bool) -> Iterator[Run]:
        look = look_of(settings, on_paper=on_paper)
        yield look._replace(text=_WHITE_SPACE.sub(" ", parent.text or ""))
        for node in parent:
            name, own = name_of(node), attributes(node)
            if self._is_passed_over(node):
                pass
            elif name == "s":
                yield look._replace(text=" " * min(int(own.get("c", 1)), _WIDEST_GAP))
            elif name in _CHARACTERS:
                yield Run(_CHARACTERS[name])
            elif name == "note":
                self._asides += [] if look.omitted else node.findall("{*}note-body")
            elif node.tag.startswith(DRAW):
                yield from self._anchored(node, look)
            else:
                yield from self._runs(
                    node, settings | self._styles.named("text", own.get("style-name")), on_paper
                )
            yield look._replace(text=_WHITE_SPACE.sub(" ", node.tail or ""))

    def _anchored(self, shape: Node, look: Run) -> Iterator[Run]:
        own = attributes(shape)
        in_line = name_of(shape) == "frame" and own.get("anchor-type") == "as-char" and len(shape)
        if look.omitted:
            yield look._replace(text=HOLE)
        elif in_line and name_of(shape[0]) in ("object", "object-ole"):
            yield self._object(shape[0], points(own.get("height", "")))
        elif in_line and name_of(shape[0]) == "image" and points(own.get("height", "")) <= LINE_HIGH:
            yield Run(HOLE)
        else:
            self._asides.append(shape)

    def _object(self, holder: Node, height: float) -> Run:
        inside = self._package.embedded(holder)
        if name_of(inside) == "math":
            return formula(as_latex(inside))
        if 0 < height <= 2 * LINE_HIGH:  # most often a fraction from another equation editor
            return formula(HOLE)
        is_chart = inside.find("{*}body/{*}chart") is not None
        self._omissions.add(Omitted.CHART if is_chart else Omitted.OBJECT, self.page)
        return Run("")

    def _frame(self, frame: Node) -> Iterator[Block]:
        """What follows its first part is a poorer copy for other programs."""
        for first in frame[:1]:
            if name_of(first) in ("object", "object-ole"):
                yield Paragraph([self._object(first, 0)], self.page)
                continue
            if unread := _UNREAD.get(name_of(first)):
                self._omissions.add(unread, self.page)
            yield from self.blocks(first)

    def _list(self, node: Node, style: str, above: list[int]) -> Iterator[Block]:
        own = attributes(node)
        style, depth = own.get("style-name", style), len(above) + 1
        goes_on = own.get("continue-list") or (style if own.get("continue-numbering") == "true" else "")
        left_off = self._counts.get(goes_on, [])
        count = left_off[depth - 1] if len(left_off) >= depth else self._styles.first_number(style, depth) - 1
        for item in node:
            is_item = name_of(item) == "list-item"
            if is_item and (not count or item.find("{*}list") is not next(iter(item), None)):
                count = int(attributes(item).get("start-value", count + 1))
            self._counts[style] = [*above, count]
            label = self._styles.label(style, [*above, count]) if is_item else None
            for child in item:
                if name_of(child) == "list":
                    yield from self._list(child, style, [*above, count])
                    continue
                for block in self.blocks(child):
                    if label is not None and isinstance(block, Paragraph):
                        yield replace(block, depth=depth, label=label)
                        label = None
                    else:
                        yield block
        self._counts.update(
            dict.fromkeys(filter(None, (own.get("id"), goes_on)), self._counts.get(style, []))
        )

    def _table(self, table: Node) -> Iterator[Block]:
        self._start(self._styles.named("table", attributes(table).get("style-name")))
        spanning: dict[
            int, tuple[int, list[Span]]
        ] = {}  # by column: the row that it ends before, and its text
        for number, row in enumerate(outermost(table, f"{_TABLE}table-row")):
            if (before := row.getprevious()) is not None and name_of(before) == "soft-page-break":
                self._turn_page()
            if _is_one_cell(row):  # a box around some text, or the table's title
                yield from self.blocks(row[0])
                continue
            page, texts = self.page, list[list[Span]]()
            for cell in row:
                own, (end, text) = attributes(cell), spanning.get(len(texts), (0, []))
                if name_of(cell) == "table-cell":
                    text = as_cell(self.blocks(cell), self._omissions)
                    spanning[len(texts)] = number + int(own.get("number-rows-spanned", 1)), text
                elif number >= end:
                    text = []
                texts += [text] * min(
                    int(own.get("number-columns-repeated", 1)), MOST_COLUMNS - len(texts) or 1
                )
            if page and self.page:  # each cell of a row that is split records the same turn
                self.page = min(self.page, page + 1)
            yield compose_row(texts, page)


def _is_one_cell(row: Node) -> bool:
    covered = sum(int(attributes(cell).get("number-columns-repeated", 1)) for cell in row)
    return covered > 0 and covered == int(attributes(row[0]).get("number-columns-spanned", 1))


def _is_boxed(paragraph: Node) -> bool:
    boxes = paragraph.iterancestors(f"{_TABLE}table-cell", f"{DRAW}*")
    return next(boxes, None) is not None


def _is_hidden(node: Node, own: Settings) -> bool:
    """A section, a shape or a field that is switched off, or a paragraph that a field in it switches off."""
    if name_of(node) in ("p", "h"):
        return any(attributes(field).get("is-hidden") == "true" for field in node.iter("{*}hidden-paragraph"))
    return own.get("is-hidden") == "true" or (own.get("display") in ("none", "printer") and len(node) > 0)
