"""What the worker process does with a file that may be notes: tell what it is, and read it if it is."""

from dataclasses import dataclass

from bot.intent.model import Content
from bot.notes.extract import Progress, material_of
from memory.material import Material


@dataclass(frozen=True, slots=True)
class Opened:
    content: Content
    material: Material | None = None


def sort_and_read(content: bytes, progress: Progress, *, name: str, among: str) -> Opened:
    from bot.career.sorting.glance import glance
    from bot.code.running.screenshots import is_picture, shows_code

    if (look := str(glance(name, content))) in among.split():
        return Opened(Content(look))
    if not (is_picture(name) and Content.SCREENSHOT in among.split()):
        return Opened(Content.NOTES, material_of(content, progress, name=name))

    from bot.documents.read import read_document
    from bot.questions.compose import compose

    document = read_document(name, content, progress)
    return Opened(Content.SCREENSHOT) if shows_code(document) else Opened(Content.NOTES, compose(document))
