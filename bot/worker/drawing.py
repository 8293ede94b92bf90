"""What the worker process draws."""

import json

from bot.documents.model import Progress
from bot.pictures.formulas import typeset
from bot.pictures.svg import png


def formulas(paragraphs: bytes, _progress: Progress) -> bytes:
    return typeset(json.loads(paragraphs))


def chart(svg: bytes, _progress: Progress) -> bytes:
    return png(svg.decode())


def page(pdf: bytes, _progress: Progress, *, number: int, quote: str) -> bytes:
    from bot.documents.pages import picture

    return picture(pdf, number, quote)
