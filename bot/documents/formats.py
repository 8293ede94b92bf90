"""What kind of file this is. Its bytes decide, and its name only chooses between kinds of text."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from enum import Enum, auto
from pathlib import PurePath

import puremagic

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
    EPUB = auto()
    ZIP = auto()  # of other files
    PICTURE = auto()
    HTML = auto()
    MARKDOWN = auto()
    NOTEBOOK = auto()
    LATEX = auto()
    SUBTITLES = auto()
    JSON = auto()
    XML = auto()
    YAML = auto()
    TEXT = auto()


_PDF = re.compile(rb"[^%]{0,1000}%PDF-\d\.\d\s*[%\d]|%PDF-")  # viewers let other bytes come first
PICTURE_SUFFIXES = frozenset({".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".gif", ".webp", ".bmp"})
_BY_MEMBER = {
    "word/document": Format.WORD,
    "ppt/presentation": Format.SLIDES,
    "xl/workbook": Format.WORKBOOK,
    "collection.anki2": Format.ANKI,
    "META-INF/container.xml": Format.EPUB,
}
_BY_MEDIA_TYPE = {
    b"application/vnd.oasis.opendocument.text": Format.OPEN_TEXT,
    b"application/vnd.oasis.opendocument.presentation": Format.OPEN_SLIDES,
    b"application/vnd.oasis.opendocument.spreadsheet": Format.OPEN_SHEET,
    b"application/epub+zip": Format.EPUB,
}
TEXT_SUFFIXES = {
    **dict.fromkeys((".md", ".markdown", ".mdx", ".rmd", ".qmd"), Format.MARKDOWN),
    **dict.fromkeys((".html", ".htm", ".xhtml"), Format.HTML),
    **dict.fromkeys((".tex", ".latex", ".ltx"), Format.LATEX),
    **dict.fromkeys((".srt", ".vtt"), Format.SUBTITLES),
    **dict.fromkeys((".yaml", ".yml"), Format.YAML),
    ".ipynb": Format.NOTEBOOK,
    ".jsonl": Format.JSON,
    ".xml": Format.XML,
}
_OPENINGS = {
    Format.HTML: r"(?is)(?>(?:<\?xml[^>]*>|<!--.*?-->|\s)*)<(?:!doctype html|html|head|body|h1|p)[\s>]",
    Format.XML: r"\s*<\?xml\b",
    Format.LATEX: r"(?>(?:%.*|\s)*)\\document(?:class|style)\b",
    Format.SUBTITLES: r"\s*+(?:WEBVTT|\d+\s+[\d:]+[,.]\d+ *--> *\d)",
}
_MARKDOWN = re.compile(r"^#{1,6} \w|^```|\*\*\w[^*\n]*\*\*", re.MULTILINE)
_LOCK = "EncryptedPackage".encode("utf-16-le")  # in an Office file with a password
_BINARY_SUFFIXES = frozenset(
    {".pdf", ".docx", ".pptx", ".xlsx", ".odt", ".odp", ".ods", ".apkg", ".epub", ".zip", *PICTURE_SUFFIXES}
)
_AS_TEXT = "Save cards as CSV, with the columns question and answer, or notes as text or Markdown."
_SAVE_AS = {
    **dict.fromkeys((".doc", ".rtf", ".pages", ".one", ".mht", ".mhtml"), "Save it as DOCX or PDF."),
    **dict.fromkeys((".ppt", ".key"), "Save it as PPTX or PDF."),
    **dict.fromkeys((".xls", ".numbers"), "Save it as XLSX or CSV."),
    **dict.fromkeys((".heic", ".heif", ".avif", ".svg"), "Save the picture as JPEG or PNG."),
    **dict.fromkeys((".7z", ".rar", ".tar", ".gz"), "Pack the files as a zip."),
    **dict.fromkeys((".mobi", ".azw3", ".djvu", ".ps"), "Save it as EPUB or PDF."),
    **dict.fromkeys((".ass", ".ssa", ".sbv", ".ttml"), "Save the subtitles as SRT or VTT."),
    **dict.fromkeys((".json", ".xml", ".yaml", ".toml", ".bib", ".ics", ".edn"), _AS_TEXT),
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\ufffd]")
_SAMPLE = 8192


def format_of(name: str, content: bytes) -> Format:
    if len(content) > MAX_BYTES:
        raise Unreadable(Cause.TOO_LARGE, TOO_MANY_BYTES)
    suffix = PurePath(name).suffix.lower()
    if is_archive(content):
        return _archive_format(suffix, content)
    if _PDF.match(content):
        return Format.PDF
    sample = decode(content[:_SAMPLE])
    if len(content) <= _SAMPLE and not sample.strip():
        raise Unreadable(Cause.EMPTY)
    signed = _signatures(content)
    # Notes may open with a signature, as "BMI" does with a bitmap's. A picture has control bytes too.
    if signed & PICTURE_SUFFIXES and re.search(rb"[\x00-\x08]", content[:_SAMPLE]):
        return Format.PICTURE
    if ".doc" in signed and _LOCK in content:
        raise Unreadable(Cause.ENCRYPTED)
    if other := next(iter(signed & {".rtf", ".doc", ".rar", ".7z"}), ""):
        raise not_read(suffix if suffix in _SAVE_AS else other)
    if suffix in _BINARY_SUFFIXES:  # often a sign-in page, saved under the name of the file behind it
        raise Unreadable(Cause.BROKEN)
    if not sample or len(_CONTROL.findall(sample)) > 2 + len(sample) // 50:
        raise not_read(suffix)
    return _text_format(suffix, sample, content)


def not_read(suffix: str) -> Unreadable:
    """The refusal of a format, by its name where we know what to save it as."""
    advice = _SAVE_AS.get(suffix)
    return Unreadable(
        Cause.UNKNOWN_TYPE, f"I don't read {suffix[1:].upper()} files. {advice}" if advice else ""
    )


def _signatures(content: bytes) -> set[str]:
    """The usual suffixes of the files that begin as this one does."""
    try:
        return {match.extension for match in puremagic.magic_string(content[:_SAMPLE]) if match.offset == 0}
    except puremagic.PureError:
        return set()


def _archive_format(suffix: str, content: bytes) -> Format:
    archive = open_archive(content)
    members = archive.namelist()
    if "mimetype" in members and (kind := _BY_MEDIA_TYPE.get(archive.read("mimetype").strip())):
        return kind
    for start, kind in _BY_MEMBER.items():
        if any(member.startswith(start) for member in members):
            return kind
    if suffix not in (".zip", "") or "mimetype" in members:  # some other program's own format
        raise Unreadable(Cause.BROKEN) if suffix in _BINARY_SUFFIXES else not_read(suffix)
    return Format.ZIP


def _text_format(suffix: str, sample: str, content: bytes) -> Format:
    if suffix in TEXT_SUFFIXES:
        return TEXT_SUFFIXES[suffix]
    if sample.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            data = json.loads(decode(content))
            return Format.NOTEBOOK if isinstance(data, dict) and "nbformat" in data else Format.JSON
    if suffix == ".json":
        return Format.JSON
    if suffix in _SAVE_AS:
        raise not_read(suffix)
    by_opening = next((kind for kind, opening in _OPENINGS.items() if re.match(opening, sample)), None)
    return by_opening or (Format.MARKDOWN if len(_MARKDOWN.findall(sample)) >= 2 else Format.TEXT)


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
