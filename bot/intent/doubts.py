"""Whether a sentence that sounds like news or an order may be neither. Embeddings are blind to this."""

from bot.intent.frames import own_words, plain
from bot.intent.purposes import Purpose

_NEGATION = """no not never nor cannot cant dont doesnt didnt isnt arent wasnt werent wont hasnt havent hadnt
    shouldnt wouldnt nunca ni nicht kein keine keinen nie pas jamais aucun"""
_WISH = """hope hoping hopefully wish if unless maybe might perhaps probably possibly imagine suppose someday
    ojala quizas quiza espero si hoffentlich hoffe vielleicht wenn falls ware jespere peutetre aimerais"""
_OTHERS = """he she his her him their friend friends roommate roommates classmate classmates flatmate brother
    brothers sister sisters mum mom dad girlfriend girlfriends boyfriend boyfriends someone
    amigo amiga hermano hermana freund freundin bruder schwester ami amie frere soeur copain copine"""
_MARKS = frozenset(f"{_NEGATION} {_WISH} {_OTHERS}".split())


def is_doubtful(text: str, purpose: Purpose) -> bool:
    """A word that the purpose's own examples use raises no doubt: "no more reminders" is an order."""
    return bool({plain(word) for word in text.split()} & (_MARKS - own_words(purpose.name)))
