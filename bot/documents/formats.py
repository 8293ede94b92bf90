"""What kind of file this is. Its bytes decide, and its name only chooses between kinds of text."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from pathlib import PurePath

from bot.documents.archives import is_archive, open_archive
from bot.documents.model import MAX_BYTES, TOO_MANY_BYTES, Cause, Unreadable
from bot.text.decoding import decode


class Format(Enum):
    PDF = auto()
    WORD = auto()
    SLIDES = auto()
    WORKBOOK = auto()
    OPEN_TEXT = auto()
    OPEN_SLIDES = auto()
    OPEN_SHEET = auto()
    ANKI = auto()
    PICTURE = auto()
    HTML = auto()
    MARKDOWN = auto()
    TEXT = auto()


_PDF = re.compile(rb"\A[^%]{0,1000}%PDF-\d\.\d\s*[%\d]|\A%PDF-")
_PICTURE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|II\*\x00|MM\x00\*|GIF8[79]a|RIFF....WEBP|BM....\x00{4}", re.DOTALL
)
_BY_MEMBER = (
    ("word/", Format.WORD),
    ("ppt/", Format.SLIDES),
    ("xl/", Format.WORKBOOK),
    ("collection.anki2", Format.ANKI),
)
_BY_MEDIA_TYPE = {
    b"application/vnd.oasis.opendocument.text": Format.OPEN_TEXT,
    b"application/vnd.oasis.opendocument.presentation": Format.OPEN_SLIDES,
    b"application/vnd.oasis.opendocument.spreadsheet": Format.OPEN_SHEET,
}
_COMPOUND = b"\xd0\xcf\x11\xe0"  # Office before 2007, and any Office file with a password
_LOCK = "EncryptedPackage".encode("utf-16-le")
_BINARY_SUFFIXES = frozenset({".pdf", ".docx", ".pptx", ".xlsx", ".apkg", ".png", ".jpg", ".jpeg"})
_SAVE_AS = {
    **dict.fromkeys((".doc", ".odt", ".rtf", ".pages"), "Save it as DOCX or PDF."),
    **dict.fromkeys((".ppt", ".odp", ".key"), "Save it as PPTX or PDF."),
    **dict.fromkeys((".xls", ".ods", ".numbers"), "Save it as XLSX or CSV."),
    **dict.fromkeys((".heic", ".heif"), "Save the photo as JPEG."),
    **dict.fromkeys((".zip", ".7z", ".rar"), "Unpack it, and send the files inside."),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\ufffd]")
_HTML = re.compile(r"(?is)\s*(?:<\?xml[^>]*>\s*|<!--.*?-->\s*)?<(?:!doctype html|html|head|body|h1|p)[\s>]")
_MARKDOWN = re.compile(r"^#{1,6} \w|^```|\*\*\w[^*\n]*\*\*", re.MULTILINE)
_SAMPLE = 8192


def format_of(name: str, content: bytes) -> Format:
    if len(content) > MAX_BYTES:
        raise Unreadable(Cause.TOO_LARGE, TOO_MANY_BYTES)
    suffix = PurePath(name).suffix.lower()
    unknown = Unreadable(Cause.UNKNOWN_TYPE, _SAVE_AS.get(suffix, ""))
    if _PDF.match(content):
        return Format.PDF
    if _PICTURE.match(content):
        return Format.PICTURE
    if is_archive(content):
        if kind := _archive_format(content):
            return kind
        raise unknown
    if content.startswith(_COMPOUND):
        raise Unreadable(Cause.ENCRYPTED) if _LOCK in content else unknown
    sample = decode(content[:_SAMPLE])
    if len(content) <= _SAMPLE and not sample.strip():
        raise Unreadable(Cause.EMPTY)
    if suffix in _BINARY_SUFFIXES:  # often a sign-in page, saved under the name of the file behind it
        raise Unreadable(Cause.BROKEN)
    if sample.startswith("{\\rtf") or not sample or len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise unknown
    return _text_format(suffix, sample)


def _archive_format(content: bytes) -> Format | None:
    archive = open_archive(content)
    members = archive.namelist()
    if "mimetype" in members:
        return _BY_MEDIA_TYPE.get(archive.read("mimetype").strip())
    return next((kind for start, kind in _BY_MEMBER if any(one.startswith(start) for one in members)), None)


def _text_format(suffix: str, sample: str) -> Format:
    if suffix in (".md", ".markdown", ".mdx", ".rmd", ".qmd"):
        return Format.MARKDOWN
    if suffix in (".html", ".htm", ".xhtml") or _HTML.match(sample):
        return Format.HTML
    return Format.MARKDOWN if len(_MARKDOWN.findall(sample)) >= 2 else Format.TEXT


@contextmanager
def faults_as_unreadable() -> Iterator[None]:
    """Parsers raise nearly anything on a damaged file, and promise no list."""
    try:
        yield
    except (Unreadable, ImportError):
        raise
    except MemoryError as error:
        raise Unreadable(Cause.TOO_HEAVY) from error
    except Exception as error:
        raise Unreadable(Cause.BROKEN) from error
