"""The harness's way in and out: one JSON request on standard input, and JSON lines in answer.

It uses the C half of `json` directly. Importing the package brings in `re`, which takes longer than
running most submissions, in each of a diagnosis's jails.
"""

from __future__ import annotations

import _json
import sys
import warnings

from .watching import start_clock

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator
    from typing import Any


class _Grammar:
    strict, object_hook, object_pairs_hook = True, None, None
    parse_int, parse_float, parse_constant = int, float, float


def serve(task: Callable[[dict[str, Any]], Iterator[object]]) -> None:
    request, _ = _json.make_scanner(_Grammar)(sys.stdin.read(), 0)  # type: ignore[arg-type]
    to_json = _json.make_encoder(
        None, repr, _json.encode_basestring_ascii, None, ":", ",", False, False, True
    )
    out, errors = sys.stdout, sys.stderr
    warnings.simplefilter("ignore")
    start_clock()
    try:
        for answer in task(request):
            # Flushed line by line, so that a program that kills the jail loses only its own answer.
            out.write("\n" + "".join(to_json(answer, 0)) + "\n")
            out.flush()
    finally:
        sys.stdout, sys.stderr = out, errors
