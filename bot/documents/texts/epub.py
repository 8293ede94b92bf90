"""E-books: web pages in a zip, with a list that gives their order."""

import posixpath
import re
from urllib.parse import unquote
from zipfile import ZipFile

from lxml import etree

from bot.documents.archives import check_size, open_archive
from bot.documents.model import MAX_BYTES, Cause, Document, Element, Progress, Unreadable
from bot.documents.office.omissions import Omissions
from bot.documents.spans import tidy
from bot.documents.texts.hypertext import page_of
from bot.documents.texts.nodes import class_styles
from bot.text.decoding import decode

# An HTML parser takes XML's <title/> for a tag that is never closed, and knows <m:math> only as <math>.
_EMPTY_TAG = re.compile(r"<(?!br\b)([\w:]++)([^<>]*+)(?<=/)>")
_PREFIX = re.compile(r"(?<=<)(/?)\w++:")


def read_epub(content: bytes, progress: Progress) -> Document:
    archive, omissions = open_archive(content), Omissions("Chapter")
    listing = _xml(archive, "META-INF/container.xml").findall(".//{*}rootfile")[0].get("full-path", "")
    package = _xml(archive, listing)
    paths = {
        item.get("id"): posixpath.normpath(
            posixpath.join(posixpath.dirname(listing), unquote(item.get("href", "")))
        )
        for item in package.iterfind(".//{*}item")
    }
    order = list(dict.fromkeys(paths.get(one.get("idref"), "?") for one in package.iterfind(".//{*}itemref")))
    sizes = {member.filename: member.file_size for member in archive.infolist()}
    chapters, sheets = (
        [path for path in order if path in sizes],
        [path for path in sizes if path.endswith(".css")],
    )
    check_size("Its text unpacks to", sum(sizes[path] for path in (*chapters, *sheets)), MAX_BYTES)
    if "META-INF/encryption.xml" in sizes and _locked(archive) & set(chapters):  # else only its fonts are
        raise Unreadable(
            Cause.UNKNOWN_TYPE, "Its publisher has locked it (DRM). Send your own notes on it instead."
        )
    styles = class_styles("".join(decode(archive.read(path)) for path in sheets))
    elements: list[Element] = []
    for done, path in enumerate(chapters, 1):
        html = _PREFIX.sub(r"\1", _EMPTY_TAG.sub(_opened_and_closed, decode(archive.read(path))))
        elements += page_of(html, omissions, styles)[1]
        progress(done, len(chapters))
    missing = (
        f"{posixpath.basename(path)}: it is missing from the book." for path in order if path not in sizes
    )
    title = tidy(package.findtext(".//{*}title") or "")
    return Document(title, tuple(elements), left_out=(*missing, *omissions.lines()))


def _opened_and_closed(tag: re.Match[str]) -> str:
    return f"<{tag[1]}{tag[2][:-1]}></{tag[1]}>"


def _xml(archive: ZipFile, path: str) -> etree._Element:
    return etree.fromstring(archive.read(path), etree.XMLParser(recover=True, resolve_entities=False))


def _locked(archive: ZipFile) -> set[str]:
    references = _xml(archive, "META-INF/encryption.xml").iterfind(".//{*}CipherReference")
    return {unquote(reference.get("URI", "")) for reference in references}
