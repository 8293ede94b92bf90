"""A question's options: their labels, several in one cell, and whether their order means something."""

import ast
import re
import warnings
from collections.abc import Callable, Sequence
from contextlib import suppress
from string import ascii_lowercase

from bot.text.words import fold

_LABELLED = re.compile(r"\(?([A-Za-z])[.):]\s+(?=\S)")
_LABELLED_LINE = re.compile(r"\n *+(?=\(?[A-Ja-j][.):]\s)")
_INNER_LABEL = re.compile(r"[\s,;](?=\(?[B-Jb-j][.):]\s)")
# Before a word, "a" is the article, unless it is a capital inside a sentence.
_LETTER = re.compile(r"(?<![\w'’°-])(?:[B-Jb-j]|[Aa](?! \w)|(?<=\w )A|A(?= is ))(?![\w'’-])")
_PLACES = re.compile(r"(?<![\d.,])[1-9]\)?(?:, | [^\W\d]{1,3} | ?& ?)\(?[1-9](?![\d.,]\d|\d)")
_POINTING = re.compile(
    r"\b(?:above|below|previous|preceding|former|latter|anterior(?:es)?|precedent\w*|dessus|acima"
    r"|oben|obige\w*|genannten|vorherige\w*|sopra)\b|выше"
)


def leans_on_order(options: Sequence[str], explanation: str = "") -> bool:
    """Whether one option names others, or the explanation names one.

    It errs towards yes, in any language: an order that is kept for nothing makes nothing false.
    """
    letters = ascii_lowercase[: len(options)]

    def names_a_letter(text: str) -> bool:
        return any(found[0].lower() in letters for found in _LETTER.finditer(text))

    return names_a_letter(explanation) or any(
        (len(option) > 1 and names_a_letter(option))
        or _PLACES.search(option)
        or _POINTING.search(fold(option))
        for option in options
    )


def label_of(text: str) -> tuple[int, str] | None:
    """For "B. Mars", its place from 0 and "Mars"."""
    found = _LABELLED.match(text)
    return (ascii_lowercase.index(found[1].lower()), text[found.end() :]) if found else None


def unlabelled(options: Sequence[str]) -> list[str]:
    """Without A, B and C, where the options carry them in turn. "E. coli" keeps its letter."""
    labels = {place: label_of(option) for place, option in enumerate(options) if option}
    texts = {place: label[1] for place, label in labels.items() if label and label[0] == place}
    return (
        [texts.get(place, "") for place in range(len(options))]
        if len(texts) == len(labels) > 1
        else [*options]
    )


def split_column(cells: Sequence[str]) -> list[list[str] | None]:
    """Each cell's options, parted in one way for the whole column. None where that leaves a doubt."""
    filled = sum(map(bool, cells))
    for split in _SPLITS:
        lists = [[option.strip() for option in split(cell)] if cell else [] for cell in cells]
        if 2 * sum(len(options) > 1 for options in lists) > filled:
            # An option may hold a comma, and then it seems to be two.
            sizes = [len(options) for options in lists if options]
            most = max(sorted(set(sizes)), key=sizes.count) if split is _at_commas else max(sizes)
            return [options if len(options) <= most else None for options in lists]
    return [[cell] if cell else [] for cell in cells]


def split_stem(cell: str) -> tuple[str, list[str]]:
    """A question, and the lettered options that stand under it in the same cell, if any do."""
    stem, *options = _LABELLED_LINE.split(cell)
    options = [option.strip() for option in options]
    return (stem.strip(), options) if unlabelled(options) != options else (cell, [])


def _as_list(cell: str) -> list[str]:
    """As JSON and Python write one."""
    if cell.startswith("[") and cell.endswith("]"):
        with suppress(ValueError, SyntaxError, RecursionError), warnings.catch_warnings(action="ignore"):
            return [str(option) for option in ast.literal_eval(cell)]
    return [cell]


def _at_labels(cell: str) -> list[str]:
    options = [option.strip(" ,;|\n") for option in _INNER_LABEL.split(cell)]
    return options if unlabelled(options) != options else [cell]


def _at(sign: str) -> Callable[[str], list[str]]:
    return lambda cell: cell.split(sign)


_at_commas = _at(",")
_SPLITS = (_as_list, _at_labels, _at("\n"), _at("|"), _at(";"), _at(" / "), _at_commas)  # the surest first
