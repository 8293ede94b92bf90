"""What the worker process draws."""

from bot.documents.model import Progress


def page_picture(content: bytes, _progress: Progress, *, page: int, quote: str) -> bytes:
    from bot.documents.pages import picture

    return picture(content, page, quote)
