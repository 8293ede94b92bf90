"""The one way in: a file to a deck, if it is one."""

from pathlib import PurePath

from bot.documents.decks.entries import Entry, material_of
from bot.documents.formats import Format, faults_as_unreadable, format_of
from bot.documents.read import title_from
from bot.text.decoding import decode
from memory.material import Material


def read_deck(name: str, content: bytes) -> Material | None:
    """None for a file that is no deck, and may be notes. Raises Unreadable for one that is at fault."""
    with faults_as_unreadable():
        entries = _entries(name, content)
    return None if entries is None else material_of(entries, title_from(name))


def _entries(name: str, content: bytes) -> list[Entry] | None:
    kind, suffix = format_of(name, content), PurePath(name).suffix.lower()
    if kind is Format.ANKI:
        from bot.documents.decks.package import read_package

        return read_package(content)
    if kind is Format.WORKBOOK:
        from bot.documents.decks.workbook import read_workbook

        return read_workbook(content)
    named = suffix in (".csv", ".tsv", ".tab")
    if kind in (Format.TEXT, Format.MARKDOWN, Format.HTML) and (named or suffix in (".txt", "")):
        from bot.documents.decks.delimited import read_delimited

        return read_delimited(decode(content), named)
    return None
