"""Words as skills are spelled: C++, C# and .NET are one token each, and Node.js is two."""

import re

TOKEN = re.compile(r"(?<![\w.])\.(?i:net)\b|[^\W_]+(?:\+\+|#(?![^\W\d]))?")

Key = tuple[str, ...]


def key_of(spelling: str) -> Key:
    return tuple(token.casefold() for token in TOKEN.findall(spelling))


def variants(spelling: str) -> list[Key]:
    """As written, run together ("nodejs"), and with the other number ("unit tests", "microservice")."""
    key = key_of(spelling)
    keys = [key, ("".join(key),)]
    if len(spelling) < len("API") or not spelling[-1].isalpha():
        return keys
    if not spelling.endswith(("s", "S")):
        return [*keys, *((*each[:-1], each[-1] + "s") for each in keys)]
    # One algorithm or one database is seldom the subject itself, and nobody means pandas by "panda".
    countable = spelling.endswith("s") and (len(key) > 1 or len(spelling) > len("algorithms"))
    return [*keys, *((*each[:-1], each[-1][:-1]) for each in keys)] if countable else keys


def holds(words: Key, part: Key) -> bool:
    return bool(part) and f" {' '.join(part)} " in f" {' '.join(words)} "
