"""A zip of notes: which of its files to read, and why not the others."""

import posixpath
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

from bot.documents.archives import check_size, open_archive, too_large
from bot.documents.formats import PICTURE_SUFFIXES, TEXT_SUFFIXES, faults_as_unreadable, not_read
from bot.documents.model import MAX_BYTES, MAX_SCANNED_PAGES, Unreadable
from bot.documents.office.omissions import some_of
from bot.documents.spans import tidy
from bot.text.decoding import decode

MAX_FILES = 1000
# Elsewhere a file's contents decide. Here they would make notes of every script and style sheet.
_READ = frozenset({
    ".pdf", ".docx", ".pptx", ".odt", ".odp", ".epub", ".txt", ".csv", ".tsv", ".xlsx", ".ods", ".apkg",
    ".colpkg", ".gift", ".json", *TEXT_SUFFIXES,
})  # fmt: skip
_INCLUDED = re.compile(r"\\[\\%]|%.*|\\(input|include|subfile|usepackage) *+\{([^{}\n]++)\}")
_TEX = (".tex", ".sty")
_MOST_INCLUDES = 15  # one within another, as in TeX
_UTF8_NAME = 0x800


class Member(NamedTuple):
    path: str
    content: bytes


class Bundle(NamedTuple):
    members: list[Member]  # in the order of their names
    left_out: list[str]


def unpacked(content: bytes) -> Bundle:
    """What is read is held to the size of one file."""
    files = dict(sorted(_files(open_archive(content)), key=lambda named: _in_order(named[0])))
    if len(files) == 1 and (only := next(iter(files))).suffix.lower() == ".zip":  # as Notion sends it
        check_size("The zip inside it has", files[only][1].file_size, MAX_BYTES)
        files = dict(sorted(_files(open_archive(_read(files[only]))), key=lambda named: _in_order(named[0])))
    apps = {path: folder for path in files if (folder := _app_folder(path))}
    own = [path for path in files if path not in apps]
    pictures = [path for path in own if path.suffix.lower() in PICTURE_SUFFIXES]
    chosen = [path for path in own if path.suffix.lower() in (*_READ, *_TEX)] or pictures
    if len(chosen) > (most := MAX_SCANNED_PAGES if chosen is pictures else MAX_FILES):
        what = "pictures" if chosen is pictures else "files of notes"
        raise too_large(f"It holds {len(chosen):,} {what}, and the limit is {most:,}.")
    check_size("Its notes unpack to", sum(files[path][1].file_size for path in chosen), MAX_BYTES)
    contents, left_out = {}, []
    for path in chosen:
        try:
            contents[path] = _read(files[path])
        except Unreadable:
            left_out.append(f"{path}: it is damaged, or packed in a way that I can't unpack.")
    others = set(own).difference(chosen, pictures)
    left_out += [f"{path}: {_why_not(path)}" for path in own if path in others]
    if pictures and chosen is not pictures:
        left_out.append(f"{some_of([path.name for path in pictures])}: in a zip with notes, I skip pictures.")
    left_out += [f"{folder}: an app keeps it for itself." for folder in dict.fromkeys(apps.values())]
    return Bundle(list(_with_latex_joined(contents)), left_out)


def _files(archive: ZipFile) -> Iterator[tuple[PurePosixPath, tuple[ZipFile, ZipInfo]]]:
    for member in archive.infolist():
        # macOS writes names in UTF-8 without saying so, and Windows in its own code page.
        name = member.filename
        if not member.flag_bits & _UTF8_NAME and not name.isascii():
            name = decode(name.encode("cp437", errors="replace"))
        path = PurePosixPath(tidy(name).replace("\\", "/"))
        if not member.is_dir() and "__MACOSX" not in path.parts and path.name != ".DS_Store":
            yield path, (archive, member)


def _read(file: tuple[ZipFile, ZipInfo]) -> bytes:
    with faults_as_unreadable():
        return file[0].read(file[1])


def _in_order(path: PurePosixPath) -> str:
    """Week 2 before week 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(9), str(path).casefold())


def _app_folder(path: PurePosixPath) -> str:
    """Settings, deleted notes and old copies."""
    for depth, part in enumerate(path.parts, 1):
        is_backup = part == "logseq" and path.parts[depth : depth + 1] not in (("pages",), ("journals",))
        if part.startswith(".") or is_backup or part == "node_modules":
            return "/".join(path.parts[:depth])
    return ""


def _why_not(path: PurePosixPath) -> str:
    if path.suffix.lower() == ".zip":
        return "it is a zip within the zip. Send it by itself."
    return not_read(path.suffix.lower()).detail or "its name is not that of notes or cards."


def _with_latex_joined(contents: dict[PurePosixPath, bytes]) -> Iterator[Member]:
    """A LaTeX project is one text: its chapters use its preamble's macros. Each part goes in once."""
    parts = {path: decode(content) for path, content in contents.items() if path.suffix in _TEX}

    def whole(text: str, folder: PurePosixPath, depth: int) -> str:
        def included(found: re.Match[str]) -> str:
            name, suffix = found[2] or "", ".sty" if found[1] == "usepackage" else ".tex"
            path = PurePosixPath(posixpath.normpath(folder / (name.removesuffix(suffix) + suffix)))
            return f"{whole(parts.pop(path), folder, depth - 1)}\n" if depth and path in parts else found[0]

        return _INCLUDED.sub(included, text)

    joined = {}
    for path in [path for path, text in parts.items() if "\\documentclass" in text]:
        if path in parts:
            joined[path] = whole(parts.pop(path), path.parent, _MOST_INCLUDES).encode()
    for path, content in contents.items():
        if path.suffix not in _TEX or path in joined or (path in parts and path.suffix == ".tex"):
            yield Member(str(path), joined.get(path, content))
