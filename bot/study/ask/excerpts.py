"""The sentences of a passage, as places in its text. Stored vectors are in this order."""

from collections.abc import Iterator, Sequence

from bot.text.sentences import sentences
from bot.text.words import language_of

LONGEST = 450  # characters of a quote
_ENOUGH = 200  # characters of one paragraph
_A_LIST = 250  # and of the lines under a heading
_TOO_SHORT = 60  # to stand alone: a heading, or a bullet that the next one completes
_LEADS_IN = ":?"

Span = tuple[int, int]


def spans(text: str) -> list[Span]:
    return [part for start, end in whole_sentences(text) for part in _parts(text, start, end)]


def whole_sentences(text: str, after: int = 0) -> Iterator[Span]:
    end = after
    for sentence in sentences(text[after:], language_of(text)):
        start = text.index(sentence, end)
        end = start + len(sentence)
        yield start, end


def around(text: str, found: Sequence[Span], at: int, *, stands_alone: bool) -> Span:
    """A sentence with what a reader needs beside it: its paragraph's nearest, or what it leads in to."""
    start, end = found[at]
    opens_a_list = text[end - 1] in _LEADS_IN or (end - start < _TOO_SHORT and text[end - 1].isalnum())
    for count, (begins, ends) in enumerate(found[at + 1 :]):
        same_line = "\n" not in text[end:begins]
        wanted = end - start < _ENOUGH and same_line if count else same_line or end - start < _TOO_SHORT
        in_the_list = opens_a_list and not same_line and end - start < _A_LIST
        if ends - start > LONGEST or not (wanted or in_the_list or text[end - 1] in _LEADS_IN):
            break
        end = ends
    begins, ends = found[max(0, at - 1)]
    leans_on_it = not stands_alone and "\n" not in text[ends:start]
    if end - begins <= LONGEST and (leans_on_it or text[ends - 1] in _LEADS_IN):
        start = begins
    return start, end


def _parts(text: str, start: int, end: int) -> Iterator[Span]:
    """A sentence that is too long to quote is halved, at a pause if there is one near its middle."""
    if end - start <= LONGEST:
        yield start, end
        return
    third = (end - start) // 3
    pauses = (text.find(pause, start + third, end - third) + len(pause) for pause in ("; ", ", ", " "))
    cut = next((at for at in pauses if at > start + third), (start + end) // 2)
    yield from _parts(text, start, cut - (text[cut - 1] == " "))
    yield from _parts(text, cut, end)
