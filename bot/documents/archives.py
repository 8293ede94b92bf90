"""Zip files, which is what Office files, e-books and Anki decks are."""

import io
import math
import zipfile

from bot.documents.model import Cause, Unreadable

MAX_UNPACKED = 200 * 1024 * 1024
# Markup takes ten times its size once it is parsed. A thousand pages from Word are about half of this.
_MAX_MARKUP = 60 * 1024 * 1024
_MARKUP = (".xml", ".rels", ".xhtml", ".html", ".htm")
_MAX_MEMBERS = 50_000
_LOCKED = 0x1


def is_archive(content: bytes) -> bool:
    return content.startswith((b"PK\x03\x04", b"PK\x05\x06"))


def open_archive(content: bytes) -> zipfile.ZipFile:
    """Judged by the sizes that it declares, which is safe: zipfile reads no further than those."""
    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
    except (zipfile.BadZipFile, ValueError, NotImplementedError) as error:
        raise Unreadable(Cause.BROKEN) from error
    members = archive.infolist()
    if any(member.flag_bits & _LOCKED for member in members):
        raise Unreadable(Cause.ENCRYPTED)
    unpacked = sum(member.file_size for member in members)
    markup = sum(member.file_size for member in members if member.filename.endswith(_MARKUP))
    if len(members) > _MAX_MEMBERS:
        raise too_large(f"It holds {len(members):,} files, and the limit is {_MAX_MEMBERS:,}.")
    check_size("It unpacks to", unpacked, MAX_UNPACKED)
    check_size("Its text and markup unpack to", markup, _MAX_MARKUP)
    return archive


def check_size(subject: str, size: int, limit: int) -> None:
    if size > limit:
        raise too_large(f"{subject} {math.ceil(size / 2**20):,} MB, and the limit is {limit >> 20} MB.")


def too_large(limit_passed: str) -> Unreadable:
    return Unreadable(Cause.TOO_LARGE, f"{limit_passed} Split it, and send the parts.")
