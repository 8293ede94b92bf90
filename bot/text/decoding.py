"""Bytes to text, in whatever encoding they were saved."""

import re

# What editors and spreadsheets really write. Rarer code pages only win by accident, on short files.
_ENCODINGS = (
    "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be",
    "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "koi8-r", "mac-roman", "cp850",
    "cp932", "euc-jp", "gb18030", "big5", "cp949",
)  # fmt: skip
_NOT_TEXT = re.compile(r"[\ufeff\x00]|\x1b\[[\d;]*m")  # marks, padding and a terminal's colours


def decode(content: bytes) -> str:
    """The text of a file, with no byte-order mark and each line ended by a line feed. Never raises."""
    import chardet

    found = chardet.detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)
    text = content.decode(found["encoding"] or "utf-8", errors="replace")
    return _NOT_TEXT.sub("", text).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")
