"""Word documents. python-docx opens the package, and its markup is walked directly for speed."""

import re
from collections.abc import Iterator
from typing import Any

import docx
from lxml import etree

from bot.documents.model import Document
from bot.documents.office.drawings import SMART_ART, smart_art
from bot.documents.office.omissions import Omissions, Omitted
from bot.documents.office.package import M, Node, R, W, keep_first_choices, outermost, parsed, usual_kind
from bot.documents.office.prose import MOST_COLUMNS, Block, Paragraph, Prose, as_cell, as_note
from bot.documents.office.runs import Run
from bot.documents.office.word_runs import PAGE_TURN, Runs
from bot.documents.office.word_styles import Lists, Settings, Styles, number, settings_in
from bot.documents.spans import Span, compose_row

_TEXT_BEFORE_TURN = etree.XPath(
    "(.//w:lastRenderedPageBreak)[1]/parent::*/preceding-sibling::*//w:t", namespaces={"w": W.strip("{}")}
)
_NOTES = ("footnote", "endnote")


def read_word(content: bytes) -> Document:
    package = docx.Document(usual_kind(content))
    parts = {
        link.reltype.rpartition("/")[2]: link.target_part
        for link in package.part.rels.values()
        if not link.is_external
    }
    body = _as_shown(package.element.body)
    notes = {
        (f"{W}{kind}Reference", note.get(f"{W}id")): note
        for kind in _NOTES
        if f"{kind}s" in parts
        for note in _as_shown(parsed(parts[f"{kind}s"].blob))
    }
    paged = body.find(f".//{PAGE_TURN}") is not None  # only Word itself records where its pages turned
    omissions = Omissions("Page")
    styles = Styles(package.styles.element)
    if (paper := package.element.find(f"{W}background")) is not None:
        styles.defaults["shd"] = paper.get(f"{W}color", "auto")
    runs = Runs(styles, notes, omissions, 1 if paged else None)
    lists = Lists(parsed(parts["numbering"].blob) if "numbering" in parts else None)
    prose = Prose(_Reader(runs, lists, package.part.related_parts, omissions).blocks(body), omissions)
    return prose.document(runs.page)


def _as_shown(root: Node) -> Node:
    """One copy of each part, and a paragraph whose end was deleted joined to the next."""
    keep_first_choices(root)
    carried: list[Node] = []
    for paragraph in list(root.iter(f"{W}p")) if root.find(f".//{W}rPr/{W}del") is not None else ():
        following = paragraph.getnext()
        is_open = paragraph.find(f"{W}pPr/{W}rPr/{W}del") is not None and paragraph.find(f".//{W}p") is None
        if is_open and following is not None and following.tag == f"{W}p":
            carried += [node for node in paragraph if node.tag != f"{W}pPr"]
            paragraph.getparent().remove(paragraph)
        elif carried:
            paragraph[:0], carried = carried, []
    for mark in root.findall(f".//{M}ctrlPr/{W}del"):  # a deleted fraction or root leaves what was in it
        mark.getparent().getparent().getparent().tag = f"{M}box"
    return root


class _Reader:
    def __init__(self, runs: Runs, lists: Lists, parts: dict[str, Any], omissions: Omissions) -> None:
        self._runs, self._lists, self._parts, self._omissions = runs, lists, parts, omissions

    def blocks(self, parent: Node) -> Iterator[Block]:
        for node in outermost(parent, f"{W}p", f"{W}tbl", f"{W}altChunk"):
            if node.tag == f"{W}p":
                yield self._paragraph(node)
            elif node.tag == f"{W}tbl":
                yield from self._table(node)
            else:
                self._omissions.add(Omitted.OBJECT, self._runs.page)
            asides, self._runs.asides = self._runs.asides, []
            for aside in asides:
                yield from self._aside(aside)

    def _aside(self, aside: Node) -> Iterator[Block]:
        if aside.tag == SMART_ART:
            if (data := self._parts.get(aside.get(f"{R}dm"))) and "diagramData" in data.content_type:
                yield from smart_art(data.blob, self._omissions, self._runs.page)
            else:  # in a note, whose links are its own
                self._omissions.add(Omitted.PICTURE, self._runs.page)
        elif aside.tag.removeprefix(W) in _NOTES:
            yield from (as_note(block, self._omissions) for block in self.blocks(aside))
        else:
            yield from self.blocks(aside)

    def _table(self, table: Node) -> Iterator[Block]:
        above: list[list[Span]] = []
        for row in outermost(table, f"{W}tr"):
            cells, page = list(outermost(row, f"{W}tc")), self._runs.page
            if len(cells) == 1:  # a box around some text
                yield from self.blocks(cells[0])
                continue
            texts = _empty_cells(number(settings_in(row.find(f"{W}trPr")), "gridBefore"))
            for cell in cells:
                merged = cell.find(f"{W}tcPr/{W}vMerge")
                goes_on = (
                    merged is not None and merged.get(f"{W}val") != "restart" and len(texts) < len(above)
                )
                texts.append(above[len(texts)] if goes_on else self._cell(cell))
                texts += _empty_cells(number(settings_in(cell.find(f"{W}tcPr")), "gridSpan", 1) - 1)
            if page and self._runs.page:  # each cell of a row that is split records the same turn
                self._runs.page = min(self._runs.page, page + 1)
            yield compose_row(above := texts, page)

    def _cell(self, cell: Node) -> list[Span]:
        return as_cell(map(self._paragraph, outermost(cell, f"{W}p")), self._omissions)

    def _paragraph(self, paragraph: Node) -> Paragraph:
        page = self._runs.page
        settings, runs = self._runs.of(paragraph)
        if page != self._runs.page and not _TEXT_BEFORE_TURN(paragraph):
            page = self._runs.page
        style, depth, label = settings.get("name", "").lower(), 0, ""
        if number(settings, "numId") and any(run.text.strip() for run in runs):
            level = number(settings, "ilvl")
            label = self._lists.next_label(settings["numId"], level)
            runs.insert(0, Run(self._lists.letter(settings["numId"], level)))
            depth = max(level + 1, int(style[-1]) if re.fullmatch(r"list \w+ \d", style) else 0)
        return Paragraph(runs, page, style, _rank(style, settings), depth, label)


def _empty_cells(count: int) -> list[list[Span]]:
    """In the columns that a merged cell covers, so that the rest stay under their headers."""
    return [[] for _ in range(min(count, MOST_COLUMNS))]


def _rank(style: str, settings: Settings) -> int:
    """0 for text that is no heading."""
    if named := re.fullmatch(r"heading (\d)", style):
        return int(named[1])
    return (number(settings, "outlineLvl", 9) + 1) % 10
