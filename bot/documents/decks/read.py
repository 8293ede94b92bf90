"""The one way in: a file to a deck, if it is one."""

from pathlib import PurePath

from bot.documents.decks.entries import Part, material_of
from bot.documents.formats import Format, faults_as_unreadable, format_of
from bot.documents.read import title_from
from bot.text.decoding import decode
from memory.material import Material

_TABLES = (".csv", ".tsv", ".tab")


def read_deck(name: str, content: bytes) -> Material | None:
    """None for a file that is no deck, and may be notes. Raises Unreadable for one that is at fault."""
    with faults_as_unreadable():
        parts = _parts(name, content)
    return None if parts is None else material_of(parts, title_from(name))


def _parts(name: str, content: bytes) -> list[Part] | None:
    """A reader's libraries are loaded only when it is needed."""
    match format_of(name, content):
        case Format.ANKI:
            from bot.documents.decks.package import read_package

            return read_package(content)
        case Format.WORKBOOK:
            from bot.documents.decks.workbook import read_workbook

            return read_workbook(content)
        case Format.OPEN_SHEET:
            from bot.documents.decks.open_sheet import read_open_sheet

            return read_open_sheet(content)
        case Format.XML:
            from bot.documents.decks.moodle import read_moodle

            return read_moodle(decode(content))
        case Format.TEXT | Format.MARKDOWN | Format.HTML:
            return _from_text(PurePath(name).suffix.lower(), content)
    return None


def _from_text(suffix: str, content: bytes) -> list[Part] | None:
    if suffix not in (*_TABLES, ".txt", "", ".gift", ".aiken"):
        return None
    from bot.documents.decks.aiken import read_aiken
    from bot.documents.decks.delimited import read_delimited
    from bot.documents.decks.gift import read_gift

    text = decode(content)
    if suffix in _TABLES:
        return read_delimited(text, named=True)
    return (
        read_gift(text, named=suffix == ".gift")
        or read_aiken(text, named=suffix == ".aiken")
        or read_delimited(text, named=False)
    )
