"""What the worker process does with a file of notes."""

from collections.abc import Callable
from dataclasses import replace
from importlib import import_module

from memory.material import Material

Progress = Callable[[int, int], None]


def material_of(content: bytes, progress: Progress, *, name: str) -> Material:
    from bot.documents.decks import read_deck
    from bot.documents.formats import Format, faults_as_unreadable, format_of

    with faults_as_unreadable():
        kind = format_of(name, content)
    if kind is Format.ZIP:
        from bot.notes.bundled import bundled

        return bundled(name, content, progress)
    if deck := read_deck(name, content):
        return replace(deck, deck=True)

    from bot.documents.read import read_document

    def on_page(done: int, total: int) -> None:
        # Loading the rules takes as long as 40 pages. By now a second core is reading those.
        import_module("bot.questions.compose")
        progress(done, total)

    document = read_document(name, content, on_page)
    from bot.questions.compose import compose

    return compose(document)
