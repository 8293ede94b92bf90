"""OpenDocument text and slides, as LibreOffice saves them."""

from collections.abc import Iterable, Iterator

from bot.documents.model import Document, Element, Progress, check_pages
from bot.documents.office.deck import Box, deck_of, paragraph_of, reading_order, slide_of
from bot.documents.office.flow import GAP
from bot.documents.office.omissions import Omissions, Omitted
from bot.documents.office.open_content import DRAW, Package, Reader
from bot.documents.office.open_styles import attributes, points
from bot.documents.office.package import Node, name_of
from bot.documents.office.prose import Block, Prose, as_note
from bot.documents.office.runs import spans_of
from bot.documents.spans import text_of

_FURNITURE = ("header", "footer", "date-time", "page-number")
_GROUPS = (f"{DRAW}g", f"{DRAW}a")


def read_open_document(content: bytes, progress: Progress) -> Document:
    package = Package(content)
    return _read_text(package) if name_of(package.body) == "text" else _read_slides(package, progress)


def _read_text(package: Package) -> Document:
    omissions = Omissions("Page")
    paged = attributes(package.body).get("use-soft-page-breaks") == "true"
    reader = Reader(package, omissions, 1 if paged else None)
    return Prose(reader.blocks(package.body), omissions).document(reader.page)


def _read_slides(package: Package, progress: Progress) -> Document:
    omissions = Omissions("Slide")
    pages, slides = package.body.findall(f"{DRAW}page"), []
    check_pages(len(pages))
    size = _slide_size(package.shared)
    for number, page in enumerate(pages, 1):
        if (
            package.styles.named("drawing-page", attributes(page).get("style-name")).get("visibility")
            == "hidden"
        ):
            omissions.add(Omitted.HIDDEN_SLIDE, number)
            slides.append(list[Element]())
        else:
            slides.append(_Slide(Reader(package, omissions, number), number, size, omissions).read(page))
        progress(number, len(pages))
    return deck_of(slides, omissions)


def _slide_size(shared: Node) -> tuple[float, float]:
    """In points. Notes and handouts have layouts of their own."""
    used = {attributes(master).get("page-layout-name") for master in shared.iter("{*}master-page")}
    layouts = (one for one in shared.iter("{*}page-layout") if attributes(one).get("name") in used)
    size = next((attributes(properties) for layout in layouts for properties in layout), {})
    return points(size.get("page-width", "")) or 960, points(size.get("page-height", "")) or 540


class _Slide:
    def __init__(self, reader: Reader, number: int, size: tuple[float, float], omissions: Omissions) -> None:
        self._reader, self._number, self._omissions = reader, number, omissions
        self._width, self._height = size

    def read(self, page: Node) -> list[Element]:
        notes = (
            as_note(block, self._omissions)
            for frame in page.iterfind("{*}notes/{*}frame")
            if attributes(frame).get("class") not in _FURNITURE
            for block in self._reader.blocks(frame)
        )
        shapes = [shape for shape in page if shape.tag.startswith(DRAW) or name_of(shape) == "annotation"]
        return [*slide_of(list(self._boxes(shapes)), self._number), *notes]

    def _boxes(self, shapes: Iterable[Node]) -> Iterator[Box]:
        placed = [(*_corner(shape), shape) for shape in shapes]
        for top, left, shape in sorted(placed, key=lambda one: reading_order(one[0] / self._height, one[1])):
            own = attributes(shape)
            if shape.tag in _GROUPS and "display" not in own:
                yield from self._boxes(member for member in shape if member.tag.startswith(DRAW))
            elif "transform" not in own and self._is_parked(top, left, own):
                if "".join(shape.itertext()).strip():
                    self._omissions.add(Omitted.HIDDEN, self._number)
            elif own.get("class") not in _FURNITURE and own.get("placeholder") != "true":
                elements = [one for block in self._reader.blocks(shape) for one in self._elements(block)]
                yield Box(elements, top / self._height, own.get("class") == "title")

    def _is_parked(self, top: float, left: float, own: dict[str, str]) -> bool:
        right, bottom = left + points(own.get("width", "")), top + points(own.get("height", ""))
        return left >= self._width or top >= self._height or right < 0 or bottom < 0

    def _elements(self, block: Block) -> Iterator[Element]:
        if isinstance(block, Element):
            yield block
        elif not text_of(spans := spans_of(block.runs, self._omissions, self._number)).strip():
            yield GAP
        else:
            sizes = [run.size for run in block.runs if run.text.strip()]
            label, size = block.label if block.depth else None, max(sizes) if all(sizes) else 0
            yield from paragraph_of(block.runs, spans, self._number, block.depth or 1, label, size)


def _corner(shape: Node) -> tuple[float, float]:
    """Its top and its left, in points."""
    if shape.tag in _GROUPS:
        return min((_corner(member) for member in shape if member.tag.startswith(DRAW)), default=(0, 0))
    own = attributes(shape)
    left, _, top = own.get("transform", "").partition("translate")[2].strip().partition(" ")
    return points(own.get("y", own.get("y1", top))), points(own.get("x", own.get("x1", left)))
