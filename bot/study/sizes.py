"""The arguments of /quiz and /cards: what on, and how many."""

import re

from bot.chat import Refusal, say
from bot.turn import Args

MOST = 50
_SIZE = re.compile(
    r"(?:\bwith )?\b(\d{1,4}) ?(?:questions?|qs?|(?:flash ?)?cards?)\b|^(\d\d?)$", re.IGNORECASE
)
_AROUND = re.compile(r"^(?:me\b ?)?(?:(?:on|about|from) )?|[ ,]{0,2}\bplease$", re.IGNORECASE)


def parse(text: str) -> Args:
    """Of "/quiz me with 10 questions on Rome": Rome, and 10."""
    text = " ".join(text.split())
    size = _SIZE.search(text)
    rest = " ".join(text.replace(size[0], " ", 1).split()) if size else text
    return {"topic": _AROUND.sub("", rest), "count": (size[1] or size[2]) if size else ""}


def wanted(args: Args, usual: int, noun: str) -> int:
    typed = args.get("count", "").strip()
    if not typed:
        return usual
    if not (typed.isdecimal() and len(typed) <= 2 and 1 <= int(typed) <= MOST):
        raise Refusal("bad_count", say("I can give 1 to {most} {noun} at a time.", most=MOST, noun=noun))
    return int(typed)
