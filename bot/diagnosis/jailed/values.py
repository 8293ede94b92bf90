"""Values as plain JSON, so that they cross the jail's wall without pickle or eval."""

from __future__ import annotations

import math

TYPE_CHECKING = False  # importing typing would double the harness's start-up time
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

MOST_PARTS = 20_000  # of one value; no beginner's answer comes near it
MOST_BITS = 10_000  # Python refuses to print an integer much longer than this
TOLERANCE = 1e-6  # sums of floats differ with the order of adding


class Opaque:
    """A value that is not plain data. It equals nothing, whatever its own `__eq__` claimed."""

    def __init__(self, description: str) -> None:
        self.description = description

    def __repr__(self) -> str:
        return f"<{self.description}>"


def encode(value: object) -> object:
    try:
        return _encode(value, iter(range(MOST_PARTS)))
    except (OverflowError, RecursionError):
        return {"opaque": "a value too large to show"}


def _encode(value: object, allowance: Iterator[int]) -> object:
    too_long = (isinstance(value, str) and len(value) > MOST_PARTS) or (
        isinstance(value, int) and value.bit_length() > MOST_BITS
    )
    if too_long or next(allowance, None) is None:
        raise OverflowError
    if value is None or isinstance(value, (int, float, str)):
        return value
    if isinstance(value, list):
        return [_encode(item, allowance) for item in value]
    if isinstance(value, tuple):
        return {"tuple": [_encode(item, allowance) for item in value]}
    if isinstance(value, (set, frozenset)):
        return {"set": [_encode(item, allowance) for item in value]}
    if isinstance(value, dict):
        return {"dict": [[_encode(part, allowance) for part in pair] for pair in value.items()]}
    if isinstance(value, bytes):
        return {"bytes": value.hex()}
    return {"opaque": f"{type(value).__name__} object"}


def decode(data: Any) -> object:  # noqa: ANN401 - whatever JSON the jail wrote
    """Raises TypeError or ValueError for anything that `encode` could not have written."""
    if isinstance(data, list):
        return [decode(item) for item in data]
    if not isinstance(data, dict):
        return data
    [(kind, content)] = data.items()
    if kind == "tuple":
        return tuple(map(decode, content))
    if kind == "set":
        return set(map(decode, content))
    if kind == "dict":
        return {decode(key): decode(value) for key, value in content}
    return bytes.fromhex(content) if kind == "bytes" else Opaque(str(content)[:60])


def same(got: object, expected: object) -> bool:
    """Python's `==`, with a tolerance for floats at any depth."""
    if got == expected:
        return True
    if isinstance(got, float) or isinstance(expected, float):
        return _close(got, expected)
    if isinstance(got, (list, tuple)) and isinstance(expected, (list, tuple)):
        return type(got) is type(expected) and len(got) == len(expected) and all(map(same, got, expected))
    if isinstance(got, dict) and isinstance(expected, dict):
        return got.keys() == expected.keys() and all(same(got[key], expected[key]) for key in expected)
    return False


def _close(got: object, expected: object) -> bool:
    if not (isinstance(got, (int, float)) and isinstance(expected, (int, float))):
        return False
    try:
        return math.isclose(got, expected, rel_tol=TOLERANCE / 1000, abs_tol=TOLERANCE)
    except OverflowError:
        return False


def tidy(printed: str) -> str:
    """Output as it is compared: spaces at the ends of lines, and blank lines at the end, are invisible."""
    return "\n".join(line.rstrip() for line in printed.rstrip().splitlines())


def is_plain(value: object) -> bool:
    """Whether it could ever be matched: an opaque part or a NaN equals nothing, not even itself."""
    return same(decode(encode(value)), value)
