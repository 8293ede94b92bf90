"""Evaluates a problem's `inputs`."""

from __future__ import annotations

import itertools
import random
import string

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MOST_DRAWN = 20_000  # a generator may be endless


def generate(request: dict[str, Any]) -> Iterator[object]:
    random.seed(0)  # every student meets the same inputs
    namespace = {"itertools": itertools, "random": random, "string": string}
    try:
        exec(request["prelude"], namespace)
        drawn = list(itertools.islice(eval(request["inputs"], namespace), MOST_DRAWN))
    except Exception as error:  # noqa: BLE001 - the author is told whatever it was
        yield {"fault": f"{type(error).__name__}: {error}"[:200]}
        return
    if not all(isinstance(each, str) for each in drawn):
        yield {"fault": "it must give strings, each a call or a program's input"}
        return
    distinct = sorted(dict.fromkeys(drawn), key=len)
    most = request["most"]
    short, rest = distinct[: most // 2], distinct[most // 2 :]
    yield {"inputs": short + (rest if len(distinct) <= most else random.sample(rest, most // 2))}
