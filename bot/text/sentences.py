"""Where sentences end."""

import sentencex

from bot.text.languages import Language


def sentences(text: str, language: Language = Language.ENGLISH) -> list[str]:
    """Each as it stands in the text. A line's end is a sentence's too, since notes often have no stops."""
    found = (each.strip() for line in text.splitlines() for each in sentencex.segment(language, line))
    return [each for each in found if each]
