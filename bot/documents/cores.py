"""Work on a long file, shared between two cores."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")

_CORES = 2  # each process holds its own copy of the file, so more would multiply the memory


def on_two_cores(work: Callable[[Part], Result], parts: Sequence[Part]) -> Iterator[Result]:
    """`map`, in other processes if there are several parts. So the work, parts and results must pickle."""
    if len(parts) < 2:
        yield from map(work, parts)
        return
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(_CORES) as pool:
        yield from pool.map(work, parts)
