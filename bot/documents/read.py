"""The one way in: any file to a Document. A reader's libraries are loaded only when it is needed."""

import re
from dataclasses import replace
from pathlib import PurePath

from bot.documents.formats import Format, faults_as_unreadable, format_of, not_read
from bot.documents.model import Cause, Document, Progress, Unreadable, check_pages
from bot.documents.trimming import trimmed
from bot.text.decoding import decode


def read_document(name: str, content: bytes, progress: Progress | None = None) -> Document:
    """Raises Unreadable, and nothing else, for a file that is at fault."""
    with faults_as_unreadable():
        document = _read(format_of(name, content), content, progress or (lambda _done, _total: None))
    check_pages(document.pages or 0)
    elements = trimmed([element for element in document.elements if element.text])
    if not elements:
        raise Unreadable(Cause.EMPTY, " ".join(document.left_out))
    return replace(document, title=document.title or title_from(name), elements=elements)


def title_from(name: str) -> str:
    """A file's name as words: `cell_biology (1).pdf` is "Cell biology". Notion adds an id to each name."""
    stem = re.sub(r" ?\(\d+\)$| [\da-f]{32}$", "", PurePath(name).stem)
    words = " ".join(re.split(r"[_\s]+|(?<=[^\W\d])-(?=[^\W\d])", stem)).strip()
    return words[:1].upper() + words[1:] or "Notes"


def _read(kind: Format, content: bytes, progress: Progress) -> Document:
    match kind:
        case Format.PDF:
            from bot.documents.pdf.reader import read_pdf

            return read_pdf(content, progress)
        case Format.PICTURE:
            from bot.documents.scans import read_picture

            return read_picture(content, progress)
        case Format.WORD:
            from bot.documents.office.word import read_word

            return read_word(content)
        case Format.SLIDES:
            from bot.documents.office.slides import read_slides

            return read_slides(content, progress)
        case Format.OPEN_TEXT | Format.OPEN_SLIDES:
            from bot.documents.office.open_document import read_open_document

            return read_open_document(content, progress)
        case Format.WORKBOOK | Format.OPEN_SHEET | Format.ANKI:
            raise Unreadable(Cause.UNKNOWN_TYPE, "It holds cards or a table, not notes.")
        case Format.EPUB:
            from bot.documents.texts.epub import read_epub

            return read_epub(content, progress)
        case Format.ZIP:
            raise Unreadable(Cause.UNKNOWN_TYPE, "It is a zip. Unpack it, and send the file that you mean.")
    return _read_text(kind, decode(content))


def _read_text(kind: Format, text: str) -> Document:
    match kind:
        case Format.MARKDOWN:
            from bot.documents.texts.markdown import read_markdown

            return read_markdown(text)
        case Format.HTML:
            from bot.documents.texts.hypertext import read_html

            return read_html(text)
        case Format.NOTEBOOK:
            from bot.documents.texts.notebook import read_notebook

            return read_notebook(text)
        case Format.LATEX:
            from bot.documents.texts.latex import read_latex

            return read_latex(text)
        case Format.SUBTITLES:
            from bot.documents.texts.subtitles import read_subtitles

            return read_subtitles(text)
        case Format.TEXT:
            from bot.documents.texts.plain import read_plain

            return read_plain(text)
    raise not_read(f".{kind.name.lower()}")
