"""How likely each purpose is, for a message: kernel ridge regression over its embedding and its words.

Only the meaning process imports this. A fit takes some seconds, and is kept until the examples or the encoder
change.
"""

import hashlib
import math
import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cache, cached_property
from itertools import groupby, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from bot.intent.purposes import Example, examples
from bot.meaning.bench import Bench
from bot.meaning.encoder import Encoder
from bot.text.when.phrasebook import MONTHS, WEEKDAYS, in_english
from bot.text.words import fold

Floats = NDArray[np.float32]

# These four were chosen by leaving each example out in turn.
MEANING_SHARE = 0.5
FALL_OFF = 1.5  # of likeness, with the distance between embeddings
RIDGE = 0.15
LETTERS_SHARE = 0.6  # runs of letters forgive typos, and carry the languages that the encoder lacks
_WORD = re.compile(r"[^\W_]+|[?=:]")
_OF_TIME = dict.fromkeys((*WEEKDAYS, *MONTHS, "tomorrow"), "date") | {"hours": "length", "minutes": "length"}


@dataclass(frozen=True)
class Fit:
    purposes: NDArray[np.str_]
    vectors: Floats  # of the examples; it has no columns without an encoder
    features: NDArray[np.str_]
    rarity: Floats  # by feature
    starts: NDArray[np.int64]  # of each feature's run in the next two
    holders: NDArray[np.int64]  # the examples that have it
    strengths: Floats
    weights: Floats  # by example and purpose
    sharpness: Floats  # one number, which turns scores into honest chances

    @cached_property
    def places(self) -> Mapping[str, int]:
        return {feature: place for place, feature in enumerate(self.features.tolist())}

    def likeness(self, text: str, vector: Floats) -> Floats:
        """To each example."""
        by_words = np.zeros(len(self.vectors), np.float32)
        for place, strength in _strengths(text, self.places, self.rarity).items():
            run = slice(self.starts[place], self.starts[place + 1])
            by_words[self.holders[run]] += strength * self.strengths[run]
        if not len(vector):
            return by_words
        by_meaning = np.exp(FALL_OFF * (self.vectors @ vector - 1))
        return np.asarray(MEANING_SHARE * by_meaning + (1 - MEANING_SHARE) * by_words, np.float32)


@cache
def fitted(bench: Bench) -> Fit:
    known = examples()
    digest = hashlib.sha256(Path(__file__).read_bytes() + repr(known).encode()).hexdigest()[:16]
    file = bench.cache / f"intent-{bench.encoder_id or 'words'}-{digest}.npz"
    if file.is_file():
        with np.load(file) as kept:
            return Fit(**kept)
    made, _ = fit(known, bench.encoder)
    _keep(made, file)
    return made


def chances(bench: Bench, text: str) -> dict[str, float]:
    model = fitted(bench)
    scores = model.likeness(text, _embedded([text], bench.encoder)[0]) @ model.weights
    return dict(zip(model.purposes.tolist(), _softmax(model.sharpness * scores).tolist(), strict=True))


def fit(known: Sequence[Example], encoder: Encoder | None) -> tuple[Fit, Floats]:
    """Also the chances that each example gets from all the others."""
    model = _indexed(known, encoder)
    kernel = np.array(
        [model.likeness(each.text, row) for each, row in zip(known, model.vectors, strict=True)]
    )
    kernel[np.diag_indices_from(kernel)] += RIDGE
    inverse = np.linalg.inv(kernel)
    truth = np.array([model.purposes == each.purpose for each in known], np.float32)
    weights = inverse @ truth
    unseen = truth.copy()
    for _, group in groupby(range(len(known)), key=lambda place: known[place].template):
        rows = list(group)
        unseen[rows] -= np.linalg.solve(inverse[np.ix_(rows, rows)], weights[rows])
    sharpness = max(range(4, 30), key=lambda each: np.log(_softmax(each * unseen)[truth > 0]).sum())
    return replace(model, weights=weights, sharpness=np.array(sharpness, np.float32)), _softmax(
        sharpness * unseen
    )


def _indexed(known: Sequence[Example], encoder: Encoder | None) -> Fit:
    counts = Counter(feature for each in known for kind in _features(each.text) for feature in kind)
    places = {feature: place for place, feature in enumerate(counts)}
    rarity = np.log(1 + len(known) / np.array(list(counts.values()), np.float32))
    cells = sorted(
        (place, row, strength)
        for row, each in enumerate(known)
        for place, strength in _strengths(each.text, places, rarity).items()
    )
    _, holders, strengths = zip(*cells, strict=True)
    return Fit(
        purposes=np.array(sorted({each.purpose for each in known})),
        vectors=_embedded([each.text for each in known], encoder),
        features=np.array(list(counts)),
        rarity=rarity,
        starts=np.cumsum([0, *counts.values()]),
        holders=np.array(holders),
        strengths=np.array(strengths, np.float32),
        weights=np.zeros(0, np.float32),
        sharpness=np.zeros(0, np.float32),
    )


def _features(text: str) -> tuple[list[str], list[str]]:
    """Its words and pairs of words, and its runs of letters."""
    plain = [word[:20] for word in _WORD.findall(fold(text).replace("'", "").replace("’", ""))]
    words = ["^", *(re.sub(r"\d+", "0", word) for word in plain), "$"]
    kinds = [f"<{_OF_TIME[word]}>" for word in in_english(plain) if word in _OF_TIME]
    whole = [*words[1:-1], *kinds, *map(" ".join, pairwise(words)), f"<{min(len(plain), 12) // 3}>"]
    padded = [f"[{word}]" for word in words[1:-1]]
    runs = [f"~{word[at : at + n]}" for word in padded for n in (3, 4) for at in range(len(word) - n + 1)]
    return list(dict.fromkeys(whole)), list(dict.fromkeys(runs))


def _strengths(text: str, places: Mapping[str, int], rarity: Floats) -> dict[int, float]:
    """A unit vector. What no example has counts towards its length, so a strange text is like none."""
    found: dict[int, float] = {}
    for kind, share in zip(_features(text), (1 - LETTERS_SHARE, LETTERS_SHARE), strict=True):
        known = {places[each]: float(rarity[places[each]]) for each in kind if each in places}
        squares = sum(each**2 for each in known.values()) + (len(kind) - len(known)) * 25
        found |= {place: each * math.sqrt(share / squares) for place, each in known.items()}
    return found


def _embedded(texts: Sequence[str], encoder: Encoder | None) -> Floats:
    return encoder.embed(texts) if encoder else np.zeros((len(texts), 0), np.float32)


def _softmax(scores: Floats) -> Floats:
    raised = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(raised / raised.sum(axis=-1, keepdims=True), np.float32)


def _keep(model: Fit, file: Path) -> None:
    """Where the cache cannot be written, each process fits its own."""
    draft = file.with_name(f"draft-{os.getpid()}.npz")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        np.savez(draft, **{field.name: getattr(model, field.name) for field in fields(model)})
        draft.replace(file)
    except OSError:
        return
