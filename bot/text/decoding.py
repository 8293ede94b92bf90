"""Bytes to text, in whatever encoding they were saved."""

import codecs
import re

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
# What editors and spreadsheets really write. Rarer code pages only win by accident, on short files.
_LEGACY = [
    "cp1252", "cp1250", "cp1251", "cp1253", "cp1254", "cp1255", "cp1256", "koi8_r", "mac_roman", "cp850",
    "cp932", "euc_jp", "gb18030", "big5", "cp949",
]  # fmt: skip
_SAMPLE = 4096
_NOT_TEXT = re.compile(r"[\ufeff\x00]|\x1b\[[\d;]*m")  # marks, padding and a terminal's colours


def decode(content: bytes) -> str:
    """The text of a file, with no byte-order mark and each line ended by a line feed. Never raises."""
    text = content.decode(_encoding_of(content), errors="replace")
    return _NOT_TEXT.sub("", text).replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def _encoding_of(content: bytes) -> str:
    for mark, encoding in _MARKS:
        if content.startswith(mark):
            return encoding
    even, odd = content[0:_SAMPLE:2].count(0), content[1:_SAMPLE:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + min(len(content), _SAMPLE) // 32:
        return "utf-16-be" if even > odd else "utf-16-le"
    as_utf8 = content.decode(errors="replace")
    faults = as_utf8.count("\ufffd")
    beyond_ascii = len(as_utf8) - len(as_utf8.encode("ascii", errors="ignore"))
    # A stray byte, or a file cut inside a character, does not make the rest another encoding.
    return "utf-8" if faults * 4 <= beyond_ascii else _legacy_encoding_of(content)


def _legacy_encoding_of(content: bytes) -> str:
    from charset_normalizer import from_bytes

    if _reads_as_western(content[: _SAMPLE * 16].decode("cp1252", errors="replace")):
        return "cp1252"
    best = from_bytes(content, cp_isolation=_LEGACY).best()
    return best.encoding if best else "cp1252"


def _reads_as_western(text: str) -> bool:
    """Western text has an accent here and there; other scripts, misread, are runs of accents and signs."""
    runs = re.findall(r"[^\x00-\x7f]+", text)
    inside_words = re.findall(r"(?<=[a-z])[ŽŠŸˆƒ†‡‰‚„¹³¿¾¼¥£ø](?=[a-z])|\ufffd", text)
    foreign = [sign for sign in inside_words if sign != "ø" or "å" not in text]
    return not foreign and sum(len(run) for run in runs if len(run) > 3) * 3 <= sum(map(len, runs))
