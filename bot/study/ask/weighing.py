"""From a sentence's signs to how likely it is to be the answer."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path

WEIGHTS = Path(__file__).with_name("weights.toml")


def odds(signs: Mapping[str, float]) -> float:
    """Their logarithm, against the notes having no answer."""
    weights = _weights()["meaning" if "like" in signs else "words"]
    return sum(weights[name] * value for name, value in signs.items())


@cache
def _weights() -> Mapping[str, Mapping[str, float]]:
    return tomllib.loads(WEIGHTS.read_text(encoding="utf-8"))
