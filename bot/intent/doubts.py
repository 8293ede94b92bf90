"""Whether a sentence that sounds like news or an order may be neither. Embeddings are blind to this."""

from itertools import pairwise

from bot.intent.frames import own_pairs, plain
from bot.intent.purposes import Purpose

_NEGATION = """no not never nor cannot cant dont doesnt didnt isnt arent wasnt werent wont hasnt havent hadnt
    shouldnt wouldnt couldnt almost nearly nunca ni casi nicht kein keine keinen nie pas jamais aucun"""
_WISH = """hope hoping hopefully wish if unless maybe might perhaps probably possibly imagine suppose someday
    ojala quizas quiza espero si hoffentlich hoffe vielleicht wenn ware jespere peutetre aimerais"""
_OTHERS = """he she his her him their friend friends roommate roommates classmate classmates flatmate brother
    brothers sister sisters cousin mum mom dad girlfriend girlfriends boyfriend boyfriends gf bf someone
    amigo amiga hermano hermana primo prima freund freundin bruder schwester mitbewohner
    ami amie frere soeur copain copine coloc"""
_MARKS = frozenset(f"{_NEGATION} {_WISH} {_OTHERS}".split())


def is_doubtful(text: str, purpose: Purpose) -> bool:
    """Words that the purpose's own examples use raise no doubt: "no more reminders" is an order."""
    words = [plain(word) for word in text.split()]
    return any(pair[0] in _MARKS and pair not in own_pairs(purpose.name) for pair in pairwise([*words, ""]))
