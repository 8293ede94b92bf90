"""The runs of a Word paragraph, and what is anchored in them."""

import re
from collections.abc import Iterator

from lxml import etree

from bot.documents.office.drawings import SMART_ART, unread_in
from bot.documents.office.office_math import equation
from bot.documents.office.omissions import HOLE, Omissions, Omitted
from bot.documents.office.package import M, Node, W, outermost
from bot.documents.office.runs import LEGIBLE, LINE_HIGH, Run
from bot.documents.office.symbols import as_drawn
from bot.documents.office.word_styles import Settings, Styles, is_on, number, settings_in

PAGE_TURN = f"{W}lastRenderedPageBreak"
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_DELETED = (f"{W}del", f"{W}moveFrom")
_SHIFTS = {"superscript": 1, "subscript": -1}
_DRAWN_FIELD = re.compile(r"\s*(?:EQ|SYMBOL)\b", re.IGNORECASE)  # Word stores no text for these
_INLINE_SIZE = "{*}inline/{*}extent"
_EMU_IN_POINT = 12_700


class Runs:
    """Read in the document's order, since the runs are also where its pages turn."""

    def __init__(
        self, styles: Styles, notes: dict[tuple[str, str], Node], omissions: Omissions, page: int | None
    ) -> None:
        self.page = page
        self.asides: list[Node] = []  # text boxes, SmartArt and notes that were met and are still to be read
        self._styles, self._notes, self._omissions = styles, notes, omissions

    def of(self, paragraph: Node) -> tuple[Settings, list[Run]]:
        own = settings_in(paragraph.find(f"{W}pPr"))
        settings = self._styles.defaults | self._styles.named(own.get("pStyle")) | own
        if next(paragraph.iterancestors(f"{W}tc", f"{W}txbxContent"), None) is not None:
            settings["shd"] = "unknown"  # a cell or a box may be filled, which makes white type visible
        return settings, list(self._runs(paragraph, settings))

    def _runs(self, parent: Node, settings: Settings) -> Iterator[Run]:
        for node in outermost(parent, f"{W}r", f"{M}oMath", f"{W}pPr", f"{W}rt", *_DELETED):
            if node.tag == f"{W}r":
                yield from self._run(node, settings)
            elif node.tag == f"{M}oMath":
                if node.find(f".//{W}del") is not None:
                    self._omissions.add(Omitted.STRUCK, self.page)
                if self.page and node.find(f".//{PAGE_TURN}") is not None:
                    self.page += 1
                etree.strip_elements(node, *_DELETED)
                etree.strip_tags(node, f"{W}ins", f"{W}moveTo")
                yield equation(node)
                if node.getparent().tag == f"{M}oMathPara":
                    yield Run("\n")
            elif node.tag == f"{W}del":
                self._omissions.add(Omitted.STRUCK, self.page)

    def _run(self, run: Node, inherited: Settings) -> Iterator[Run]:
        own = settings_in(run.find(f"{W}rPr"))
        look = _look(inherited | self._styles.named(own.get("rStyle")) | own)
        for node in run:
            match name := str(node.tag).removeprefix(W):
                case "t":
                    yield look._replace(text=node.text or "")
                case "sym":
                    sign = as_drawn(chr(int(node.get(f"{W}char"), 16)), node.get(f"{W}font", ""))
                    yield look._replace(text=sign, font="")
                case "instrText" if _DRAWN_FIELD.match(node.text or ""):
                    yield look._replace(text=HOLE)
                case "ruby":
                    yield from self._runs(node, inherited)
                case "drawing" | "pict" | "object":
                    yield from self._drawing(node, look)
                case _ if name in _CHARACTERS:
                    yield Run(_CHARACTERS[name])
                case _:
                    self._note_mark(node, look)

    def _note_mark(self, mark: Node, look: Run) -> None:
        if mark.tag == PAGE_TURN and self.page:
            self.page += 1
        elif mark.tag == f"{W}commentReference":
            self._omissions.add(Omitted.COMMENT, self.page)
        elif not look.omitted and (key := (mark.tag, mark.get(f"{W}id"))) in self._notes:
            self.asides.append(self._notes.pop(key))

    def _drawing(self, drawing: Node, look: Run) -> Iterator[Run]:
        asides = list(outermost(drawing, f"{W}txbxContent", SMART_ART))
        if asides and (look.omitted or drawing.find("*/{*}docPr[@hidden='1']") is not None):
            self._omissions.add(look.omitted or Omitted.HIDDEN, self.page)
        else:
            self.asides += asides
        unread = unread_in(drawing)
        if not asides and (unread is Omitted.INCOMPLETE or (unread and _is_in_line(drawing))):
            yield Run(HOLE, omitted=look.omitted, is_formula=unread is Omitted.INCOMPLETE)
        elif unread:
            self._omissions.add(unread, self.page)


def _is_in_line(drawing: Node) -> bool:
    if (size := drawing.find(_INLINE_SIZE)) is not None:
        return int(size.get("cy", 0)) <= LINE_HIGH * _EMU_IN_POINT
    style = "" if (shape := drawing.find("{*}shape")) is None else shape.get("style", "")
    height = re.search(r"height:(\d+)[.\d]*pt", style)
    return height is not None and "absolute" not in style and int(height[1]) <= LINE_HIGH


def _look(settings: Settings) -> Run:
    size, highlighted = number(settings, "sz", 20), settings.get("highlight", "none") != "none"
    on_white = not highlighted and settings.get("shd", "auto").upper() in ("AUTO", "FFFFFF")
    omitted = None
    if (
        is_on(settings, "vanish")
        or size / 2 < LEGIBLE
        or (on_white and settings.get("color", "").upper() == "FFFFFF")
    ):
        omitted = Omitted.HIDDEN
    elif is_on(settings, "strike") or is_on(settings, "dstrike"):
        omitted = Omitted.STRUCK
    return Run(
        "",
        settings.get("rFonts", ""),
        bold=is_on(settings, "b") or highlighted,
        italic=is_on(settings, "i"),
        shift=_SHIFTS.get(settings.get("vertAlign", ""), 0),
        size=size / 2,
        omitted=omitted,
    )
