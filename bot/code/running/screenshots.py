"""Tells a screenshot of code from a picture of notes. It runs in the worker, which reads strangers' files."""

import re

from bot.documents.model import Document

# OCR loses lines and indentation, so a program can only be told by its words.
_KEYWORD = re.compile(
    r"\b(def|elif|return|import|print|printf|println|include|void|int|const|function|console|cout|range|self)\b"
)
_CODE_WORD = re.compile(r"\w[(\[]|[=;{}]|\w_\w|\):")
_FEWEST_KEYWORDS = 2  # formulas have the signs, and none of these
_CODE_SHARE = 0.2  # of the words; prose about code has far fewer


def is_picture(name: str) -> bool:
    return name.lower().endswith((".png", ".jpg", ".jpeg", ".gif", ".webp", ".heic", ".bmp"))


def shows_code(document: Document) -> bool:
    text = " ".join(element.text for element in document.elements)
    words = text.split()
    signs = sum(bool(_CODE_WORD.search(word)) for word in words)
    return len(_KEYWORD.findall(text)) >= _FEWEST_KEYWORDS and signs >= _CODE_SHARE * len(words)
