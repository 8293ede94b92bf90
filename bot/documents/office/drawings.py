"""DrawingML: the text of slides, and the SmartArt, charts and pictures of both Word and PowerPoint."""

from collections import defaultdict
from collections.abc import Iterator

from bot.documents.model import Element, Kind
from bot.documents.office.office_math import equation
from bot.documents.office.omissions import Omissions, Omitted
from bot.documents.office.package import A, M, Node, outermost, parsed
from bot.documents.office.runs import Run, spans_of
from bot.documents.office.symbols import private_as_drawn
from bot.documents.spans import Span, compose

_D = "{http://schemas.openxmlformats.org/drawingml/2006/diagram}"
SMART_ART = f"{_D}relIds"
_UNREAD = {
    **dict.fromkeys(("oleObj", "OLEObject", "videoFile", "audioFile", "model3d"), Omitted.OBJECT),
    "chart": Omitted.CHART,
    **dict.fromkeys(("blip", "imagedata", "contentPart", "textpath"), Omitted.PICTURE),
}


def unread_in(drawing: Node) -> Omitted | None:
    """What it shows besides text. An object comes with a picture of itself, so objects are sought first."""
    for tag, what in _UNREAD.items():
        if (found := drawing.find(f".//{{*}}{tag}")) is not None and found.getparent().tag != f"{A}buBlip":
            is_equation = (found.get("progId") or found.get("ProgID", "")).startswith("Equation")
            return Omitted.INCOMPLETE if is_equation else what
    return None


def runs_in(paragraph: Node) -> list[Run]:
    runs = []
    for node in outermost(paragraph, f"{A}r", f"{A}fld", f"{A}br", f"{M}oMath"):
        if node.tag == f"{M}oMath":
            runs += [Run("\n")] * (node.getprevious() is not None and node.getprevious().tag == node.tag)
            runs.append(equation(node))
        elif node.get("type") != "slidenum":
            runs.append(Run("\n") if node.tag == f"{A}br" else _run(node))
    return runs


def _run(run: Node) -> Run:
    properties = run.find(f"{A}rPr")
    look = {} if properties is None else properties.attrib
    fonts = {font.tag: font.get("typeface", "") for font in run.iter(f"{A}latin", f"{A}sym")}
    font, text = fonts.get(f"{A}latin", ""), run.findtext(f"{A}t", "")
    if (
        len(text) == 1
        and (gap := look.get("spc", "")).isdecimal()
        and int(gap) * 6 > int(look.get("sz", 1800))
    ):
        text += " "  # slides that were made from a PDF have a gap after a letter in place of a space
    omitted = (
        Omitted.HIDDEN
        if run.find(f"{A}rPr/{A}noFill") is not None and run.find(f"{A}rPr/{A}ln") is None
        else None
    )
    return Run(
        private_as_drawn(text, fonts.get(f"{A}sym", font)),
        font,
        bold=look.get("b") in ("1", "true"),
        italic=look.get("i") in ("1", "true"),
        shift=float(look.get("baseline", "0").rstrip("%")),
        omitted=Omitted.STRUCK if look.get("strike", "noStrike") != "noStrike" else omitted,
    )


def on_one_line(holder: Node, omissions: Omissions, page: int | None) -> list[Span]:
    """All the paragraphs of a cell or a box."""
    runs = [run for paragraph in holder.iter(f"{A}p") for run in (*runs_in(paragraph), Run(" "))]
    return spans_of(runs, omissions, page)


def smart_art(markup: bytes, omissions: Omissions, page: int | None) -> Iterator[Element]:
    """As the list that it was typed as. Its boxes are stored in any order, and links give the right one."""
    data = parsed(markup)
    boxes = {box.get("modelId"): box for box in data.iter(f"{_D}pt")}
    below: defaultdict[str, list[str]] = defaultdict(list)
    for link in sorted(data.iter(f"{_D}cxn"), key=lambda link: int(link.get("srcOrd", 0))):
        if link.get("type", "parOf") == "parOf":
            below[link.get("srcId")].append(link.get("destId"))
    linked = {name for names in below.values() for name in names}
    waiting = [(name, 1) for name in reversed(boxes) if name not in linked]
    while waiting:
        name, depth = waiting.pop()
        if (box := boxes.pop(name, None)) is not None:
            item = compose(Kind.ITEM, on_one_line(box, omissions, page), page, depth)
            waiting += [(child, depth + bool(item.text)) for child in reversed(below[name])]
            yield item
