"""How likely each purpose is for a message, by its embedding and its words.

Only the meaning process imports this. A fit takes about 30 seconds, and is kept until the examples or the
encoder change.
"""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from bot.intent import features, network
from bot.intent.fitting import file_of
from bot.intent.network import Floats, Network
from bot.intent.purposes import Example, examples, purposes
from bot.meaning.bench import Bench
from bot.meaning.encoder import Encoder


@dataclass(frozen=True)
class Fit:
    rarities: Mapping[str, float]
    network: Network

    @cached_property
    def known(self) -> features.Known:
        return _placed(self.rarities)

    def chances(self, text: str, encoder: Encoder | None) -> dict[str, float]:
        found = self.network.chances(features.vector(text, self.known), _embedded([text], encoder)[0])
        return dict(zip(purposes(), found.tolist(), strict=True))


@cache
def fitted(bench: Bench) -> Fit:
    file = file_of(bench.cache, bench.encoder_id)
    if not file.is_file():
        made = fit(examples(), bench.encoder)
        _keep(made, file)
        return made
    with np.load(file) as kept:
        rarities = dict(
            zip(kept["features"].tobytes().decode().split("\n"), kept["rarities"].tolist(), strict=True)
        )
        return Fit(rarities, Network(kept["sparse"], kept["dense"], kept["out"]))


def fit(given: Sequence[Example], encoder: Encoder | None) -> Fit:
    texts = [each.text for each in given]
    rarities, names = features.rarities(texts), list(purposes())
    known = _placed(rarities)
    sparse = [features.vector(text, known) for text in texts]
    classes = [names.index(each.purpose) for each in given]
    return Fit(rarities, network.trained(sparse, _embedded(texts, encoder), classes))


def _placed(rarities: Mapping[str, float]) -> features.Known:
    return {feature: (place, rarity) for place, (feature, rarity) in enumerate(rarities.items())}


def _embedded(texts: Sequence[str], encoder: Encoder | None) -> Floats:
    return encoder.embed_roughly(texts) if encoder else np.zeros((len(texts), 0), np.float32)


def _keep(made: Fit, file: Path) -> None:
    """Where the cache cannot be written, each process fits its own."""
    draft = file.with_name(f"{os.getpid()}.draft")
    names = np.frombuffer("\n".join(made.rarities).encode(), np.uint8)
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as out:
            np.savez(out, features=names, rarities=[*made.rarities.values()], **vars(made.network))
        for outdated in set(file.parent.glob("*.npz")) - {file}:
            outdated.unlink(missing_ok=True)
        draft.replace(file)
    except OSError:
        return
