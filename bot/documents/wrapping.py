"""Hard-wrapped lines back into paragraphs."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import groupby, pairwise

from bot.documents.signs import ENTRY, ends_sentence, list_marker

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "et", "ou", "y", "o"})
_WRAP_COLUMNS = range(36, 133)  # from a phone's width to a line printer's


def wrap_width(lines: Sequence[str]) -> int | None:
    """The column at which the text was wrapped, or None when its lines end where the author ended them."""
    lengths = sorted(len(line) for line in lines if line.strip())
    if not lengths or (width := lengths[len(lengths) * 19 // 20]) not in _WRAP_COLUMNS:
        return None
    full = [line for line in lines if len(line) > width * 0.8]
    # A program breaks a line only when it is full. An author who types one fact a line breaks it anywhere.
    broken = [
        len(line) > width * 0.7
        for line, following in pairwise(lines)
        if len(line) >= _WRAP_COLUMNS.start and not ends_sentence(line) and following.lstrip()[:1].islower()
    ]
    is_even = sum(broken) * 3 >= len(broken) * 2
    return width if is_even and sum(not ends_sentence(line) for line in full) * 2 >= len(full) else None


def run_on(lines: Sequence[str], width: int | None) -> list[bool]:
    """For each break between two lines, whether it fell inside a paragraph."""
    joined, start = [], 0
    for may, breaks in groupby(continues(*pair, width) for pair in pairwise(lines)):
        end = start + len(list(breaks))
        is_prose = may and _is_prose(lines[start : end + 1], width)
        joined += [is_prose or (may and line.rstrip().endswith((",", "-"))) for line in lines[start:end]]
        start = end
    return joined


def _is_prose(lines: Sequence[str], width: int | None) -> bool:
    """Lines that could be one are so on two signs of three: one capital, a closing stop, an even margin."""
    opens = not lines[0].lstrip()[0].islower() and any(line.lstrip()[0].islower() for line in lines[1:])
    return bool(list_marker(lines[0])) or opens + ends_sentence(lines[-1]) + (width is not None) >= 2


def continues(line: str, following: str, width: int | None) -> bool:
    """Whether the break between two lines may have fallen inside a paragraph."""
    start = following.strip()
    if not start or not line.strip() or list_marker(start):
        return False
    full = width is not None and len(line) + len(start.split()[0]) + 1 > width * 0.9
    if ENTRY.match(start):
        like_line = ENTRY.match(line.strip()) or start[0].isupper()
        return full and not ends_sentence(line) and not like_line
    return full or (start[0].islower() and len(line) >= _WRAP_COLUMNS.start and not ends_sentence(line))


class Vocabulary:
    """A document's own words, which say how to mend the ones that were broken."""

    def __init__(self, text: str, breaks_words: bool = True) -> None:
        self._breaks_words = breaks_words  # slides seldom do, so a hyphen after a whole word is meant
        self._counts = Counter(text.lower().split())
        punctuated = [token for token in self._counts if not token.isalpha()]
        for token, count in [(token, self._counts.pop(token)) for token in punctuated]:
            for word in _WORD.findall(token):
                self._counts[word] += count
        self._endings = {word.rpartition("-")[2] for word in self._counts if "-" in word}

    def count(self, word: str) -> int:
        return self._counts[word.lower()]

    def hyphen_between(self, line: str, following: str) -> str:
        """What takes the place of the hyphen that ends `line`: nothing, itself, or itself and a space."""
        before, after = _WORD.findall(line[-40:]), _WORD.match(following)
        if not before or not after or not line[-2:-1].isalpha():
            return "-"
        head, tail = before[-1], after[0]
        if tail in _CONJUNCTIONS and not self.count(head + tail):  # "pre- and postnatal"
            return "- "
        joined, hyphenated = self.count(head + tail), self.count(f"{head}-{tail}")
        if joined or hyphenated:
            return "" if joined >= hyphenated else "-"
        if (
            tail[0].isupper() != head.isupper()
            or "-" in head
            or (
                self.count(head) > 1 and (not self._breaks_words or (len(tail) > 4 and tail in self._endings))
            )
        ):
            return "-"
        # Each half is counted once for this very break, so a word in its own right is counted more often.
        both_words = all(len(half) > 3 and self.count(half) > 2 for half in (head, tail))
        return "-" if both_words else ""
