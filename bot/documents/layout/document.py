"""The steps from pages of lines to a document."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from bot.documents.layout.blocks import Block, blocks_of, usual_leading
from bot.documents.layout.elements import Typography, elements_of
from bot.documents.layout.headings import Bookmark, heading_levels, slide_subtitle, slide_title
from bot.documents.layout.lines import Line, Sheet
from bot.documents.layout.margins import drop_running_lines, drop_side_bars
from bot.documents.layout.order import in_reading_order
from bot.documents.layout.tables import Row, with_rows
from bot.documents.model import Document, Kind
from bot.documents.office.omissions import Omitted
from bot.documents.wrapping import Vocabulary

_THROUGHOUT = 0.8  # a style that is on this share of the text marks nothing
_PROJECTED = 0.016  # type this large, as a share of the page's width, is meant for a screen


def document_of(sheets: Sequence[Sheet], outline: Sequence[Bookmark] = ()) -> Document:
    drop_side_bars(sheets)
    sizes: Counter[float] = Counter()
    mono = bold = 0
    for sheet in sheets:
        for line in sheet.lines:
            sizes[round(line.size * 2) / 2] += len(line.text)
            mono += len(line.text) * line.mono
            bold += len(line.text) * line.bold
    if not sizes:
        return Document("", (), len(sheets))
    body_size = sizes.most_common(1)[0][0]
    slides = sum(s.width > s.height and body_size > s.width * _PROJECTED for s in sheets) * 2 > len(sheets)
    if bold > _THROUGHOUT * sizes.total():
        _drop_bold(sheets)
    drop_running_lines(sheets, body_size, slides)
    shown = _without_builds(sheets) if slides else sheets
    lines = [in_reading_order(sheet) for sheet in shown]
    _mark_openings([line for page in lines for line in page])
    leading, typewritten = usual_leading(lines), mono > _THROUGHOUT * sizes.total()
    pages = [blocks_of(with_rows(page), leading, typewritten) for page in lines]
    vocabulary = Vocabulary(" ".join([line.text for page in lines for line in page]), breaks_words=not slides)
    if slides:
        levels: dict[Block, int] = {}
        for page, sheet in zip(pages, shown, strict=True):
            levels |= _lead_with_titles(page, sheet, body_size)
    else:
        levels = heading_levels(
            [part for page in pages for part in page if isinstance(part, Block)], body_size, outline
        )
    typography = Typography(body_size, slides, levels, vocabulary)
    found = elements_of([part for page in pages for part in page], typography)
    elements = tuple(sorted(found, key=lambda element: element.page or 0))  # a footnote stays with its page
    title = next((e.text for e in elements[:3] if e.kind is Kind.HEADING and e.level == 1), "")
    return Document(title, elements, len(sheets), slides)


def _mark_openings(lines: Sequence[Line]) -> None:
    words = set(" ".join([line.text for line in lines]).split())
    for line in lines:
        first = line.text.partition(" ")[0]
        line.opens = (
            first.istitle() and first.isalpha() and first.lower() in words and not line.text.istitle()
        )


def _drop_bold(sheets: Sequence[Sheet]) -> None:
    for sheet in sheets:
        for line in sheet.lines:
            line.spans = [span._replace(bold=False) for span in line.spans]
            line.bold = False


def _without_builds(sheets: Sequence[Sheet]) -> list[Sheet]:
    """A slide that is revealed step by step is saved as a page for each step. The last has it all."""
    shown = []
    for sheet, following in pairwise(sheets):
        if {line.text for line in sheet.lines} <= {line.text for line in following.lines}:
            sheet.omitted.discard(Omitted.HIDDEN)  # until the next step
        else:
            shown.append(sheet)
    return [*shown, sheets[-1]]


def _lead_with_titles(page: list[Block | Row], sheet: Sheet, body_size: float) -> dict[Block, int]:
    blocks = [part for part in page if isinstance(part, Block)]
    title = slide_title(blocks, sheet.height, body_size)
    subtitle = title and slide_subtitle(title, blocks, body_size)
    page.sort(key=lambda part: (part is not title, part is not subtitle))
    return {block: level for level, block in enumerate((title, subtitle), 1) if block}
