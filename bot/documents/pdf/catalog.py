"""What a PDF says about itself: its title and its outline. Where either is damaged, the pages will do."""

import re
from collections.abc import Iterator
from contextlib import suppress

import pypdfium2

from bot.documents.layout.headings import Bookmark
from bot.documents.spans import tidy

# What programs put in the title when the author did not.
_NO_TITLE = re.compile(
    r"\(?anonymous|untitled|unbenannt|sans titre|microsoft |powerpoint|pr[äée]sentation\d*$"
    r"|(?:slide|folie|document) ?\d*$|.*\.\w{2,4}$|.*[/\\]|\W*$",
    re.IGNORECASE,
)


def title_of(pdf: pypdfium2.PdfDocument) -> str:
    try:
        title = tidy(pdf.get_metadata_value("Title"))
    except UnicodeError:
        return ""
    return "" if _NO_TITLE.match(title) else title


def is_about(title: str, text: str) -> bool:
    """A file that was made from another keeps that one's title, whose words it does not have."""
    words, text = re.findall(r"[^\W\d_]{4,}", title.lower()), text.lower()
    return sum(word in text for word in words) * 2 >= len(words)


def outline_of(pdf: pypdfium2.PdfDocument) -> Iterator[Bookmark]:
    for entry in pdf.get_toc():
        destination = entry.get_dest()
        if destination and (index := destination.get_index()) is not None:
            with suppress(UnicodeError):
                yield Bookmark(entry.get_title(), index + 1, entry.level + 1)
