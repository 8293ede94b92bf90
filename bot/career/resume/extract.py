"""What the worker process does with a resume."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from bot.career.contact import without_contact
from bot.career.resume import jsonresume, lines, sections
from bot.career.resume.model import TOO_LONG, Resume
from bot.documents.formats import Format, faults_as_unreadable, format_of
from bot.documents.model import Cause, Element, Progress, Unreadable
from bot.documents.read import read_document
from bot.text.decoding import decode

MAX_CHARACTERS = 60_000  # some twenty pages


def resume_in(content: bytes, _progress: Progress, *, name: str) -> Resume:
    with faults_as_unreadable():
        is_text = format_of(name, content) in (Format.TEXT, Format.MARKDOWN, Format.JSON)
        text = decode(content) if is_text else ""
    _check_length(len(text))
    if name.lower().endswith(".json") or text.lstrip().startswith("{"):
        resume = jsonresume.resume_of(text)
    else:
        resume = sections.resume_of(elements_in(name, content))
    work = (
        replace(
            each,
            title=without_contact(each.title),
            heading=_clean(each.heading),
            bullets=_clean(each.bullets),
        )
        for each in resume.work
    )
    return Resume(_clean(resume.skill_rows), tuple(work), _clean(resume.rest))


def elements_in(name: str, content: bytes) -> Sequence[Element]:
    """Of a resume or a posting, without text that is white or too small to see."""
    with faults_as_unreadable():
        elements = _read(format_of(name, content), name, content)
    _check_length(sum(len(element.text) for element in elements))
    return elements


def _read(kind: Format, name: str, content: bytes) -> Sequence[Element]:
    if kind is Format.TEXT:
        return lines.elements_of(decode(content))
    if kind is Format.WORD:
        from bot.career.resume.word import without_layout_tables

        content = without_layout_tables(content)
    if kind is Format.PDF:
        from bot.career.resume.pdf import read_pdf

        if document := read_pdf(content):
            return document.elements
    return read_document(name, content).elements


def _check_length(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise Unreadable(Cause.AMBIGUOUS, TOO_LONG)


def _clean(texts: Iterable[str]) -> tuple[str, ...]:
    return tuple(filter(None, map(without_contact, texts)))
