"""Work on a long file, shared between two cores."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

Part = TypeVar("Part")
Result = TypeVar("Result")


def on_two_cores(work: Callable[[Part], Result], parts: Sequence[Part]) -> Iterator[Result]:
    """`map`. This process starts at the first part and another at the last, so the work must pickle."""
    if len(parts) < 2:
        yield from map(work, parts)
        return
    from concurrent.futures import ProcessPoolExecutor

    with ProcessPoolExecutor(1) as other:
        offers = [other.submit(work, part) for part in reversed(parts[1:])]
        try:
            yield work(parts[0])
            for part, offer in zip(parts[1:], reversed(offers), strict=True):
                yield work(part) if offer.cancel() else offer.result()
        finally:
            other.shutdown(cancel_futures=True)
