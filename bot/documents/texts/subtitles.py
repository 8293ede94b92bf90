"""Subtitles, SRT or VTT, as the prose that was spoken."""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from bot.documents.model import Document, Kind
from bot.documents.signs import UNSPACED, ends_sentence
from bot.documents.spans import Span, compose, tidy

PAUSE = 2  # seconds of silence that end a paragraph
PARAGRAPH = 600  # characters, after which the next full stop ends one

_TIME = r"(?:(\d{1,4}):)?(\d\d?):(\d\d?)(?:[,.]\d{1,3})?"
# A cue's text runs to the next empty line. Its name, and VTT's notes and styles, stand before it.
_CUE = re.compile(
    rf"^ *+{_TIME} *+--> *+{_TIME}.*+((?:\n(?!(?:\d++ *+\n)?[\d:,. ]++-->).++)*+)", re.MULTILINE
)
_SPEAKER = re.compile(r"<v[ .][^<>]*+>")
_MARKUP = re.compile(r"</?(?:[ibucv]|font|lang|ruby|rt|[\d:.]{5,})(?:[ .][^<>]*+)?>|\{\\[^{}]*+\}")
_STRUCK = re.compile(r"<s>[^<]*+</s>")
_SOUND = re.compile(r"^\[[^\W\d][^\[\]]++\]$|^♪.*")
_TURN = re.compile(r"(?:>>|[-–]) +(?=[^\W\d])")


class _Line(NamedTuple):
    text: str
    after_pause: bool
    new_speaker: bool


def read_subtitles(text: str) -> Document:
    paragraphs: list[list[str]] = []
    length = 0
    for line in _lines(text):
        closed = bool(paragraphs) and ends_sentence(paragraphs[-1][-1])
        # Captions that a machine wrote have no full stops.
        is_full = length > PARAGRAPH * (1 if closed or line.after_pause else 3)
        if not paragraphs or line.new_speaker or is_full or (closed and line.after_pause):
            paragraphs.append([])
            length = 0
        elif not UNSPACED.match(paragraphs[-1][-1][-1] + line.text[0]):
            paragraphs[-1].append(" ")
        paragraphs[-1].append(line.text)
        length += len(line.text)
    return Document("", tuple(compose(Kind.PARAGRAPH, [Span("".join(lines))]) for lines in paragraphs))


def _lines(text: str) -> Iterator[_Line]:
    shown: set[str] = set()
    ended, speaker = 0, ""
    for cue in _CUE.finditer(text):
        paused = _seconds(*cue.group(1, 2, 3)) - ended > PAUSE
        voice = named[0] if (named := _SPEAKER.search(cue[7])) else speaker
        lines = [tidy(html.unescape(line)) for line in _MARKUP.sub("", _STRUCK.sub("", cue[7])).split("\n")]
        for line in lines:
            # Rolling captions show each line again, above the next.
            if line and line not in shown and not _SOUND.match(line):
                turn = _TURN.match(line)
                yield _Line(line[turn.end() :] if turn else line, paused, bool(turn) or voice != speaker)
                paused, speaker = False, voice
        shown, ended = set(lines), _seconds(*cue.group(4, 5, 6))


def _seconds(hours: str | None, minutes: str, seconds: str) -> int:
    return (int(hours or 0) * 60 + int(minutes)) * 60 + int(seconds)
