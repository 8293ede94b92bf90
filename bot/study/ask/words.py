"""The words of a question that matter, and whether a text holds them."""

import re
from collections.abc import Iterable, Sequence

from bot.judging.spelling import is_slip_for
from bot.text.naming import folded

_FUNCTION_WORDS = re.compile(
    r"""a|about|an|and|any|are|as|at|be|been|between|by|called|can|could|define|definition|describe|did
    |difference|do|does|explain|for|from|happens?|has|have|how|i|if|in|into|is|its?|know|many|me|mean(s|t|ing)?
    |much|my|notes|of|on|or|please|s|say|should|so|t|tell|than|that|the|their|there|these|they|this|to|us|used?
    |was|we|were|whats?|when|where|which|whom?|whose|why|will|with|works?|would|your?
    |als|auf|bedeutet|das|de[mnrs]|die|ein|einer?|erklare|fur|ist|man|mit|sind|und|versteht|unter|von|wann
    |warum|wer|welche[rs]?|wie|wird|wo|zu
    |au|ce|comment|d|dans|de|du|est|et|l|la|les?|ou|pour|pourquoi|qu|quand|que|quel|quelle|qui|quoi|sont|une?
    |como|cual|cuando|del|donde|el|en|es|las|los|para|por|quien|significa|son|una|y""",
    re.VERBOSE,
)
# They say what kind of answer is wanted, and a passage that gives it seldom holds them.
_FRAMING = re.compile(
    r"""(function|role|purpose|job|importance|significance|example|term|word|idea|concept|kind|type|way)s?
    |simpl[ey]|brief(ly)?|short(ly)?|exactly|actually|really|basically|just|again|main|important|like|plain
    |summari[sz]e|summary|give|show|understand|get|need|want|help|thanks|hi|hey|don|not|m|am|confused|compare
    |write|think|found|located|occurs?|comes?|go(es)?|looks?
    |vs|versus|aufgabe|funktion|fonction|funcion|papel""",
    re.VERBOSE,
)
_ENDING = re.compile(r"(?:(?<=(.))\1)?(?:e?[sdnrm]?|ings?|al|ly|ions?|ic|ity|is[mt]|ern)")
MAX_WORDS = 12
SPECIALIST = 8  # letters. So long a word is a term, and no turn of phrase
STEM = 4  # letters that two forms of a word must share
ENDING = 3  # and letters in which they may differ


def key_words(question: str) -> list[str]:
    words = (word.rstrip("+#") for word in folded(question).split())
    return list(dict.fromkeys(word for word in words if word and not _FUNCTION_WORDS.fullmatch(word)))[
        :MAX_WORDS
    ]


def subject_words(words: Sequence[str]) -> list[str]:
    """In "what is a function", the framing word is the subject."""
    return [word for word in words if not _FRAMING.fullmatch(word)] or list(words)


def as_typed(words: Sequence[str], question: str) -> list[str]:
    """The index folds letters in its own way, which is not ours for ß or for Korean."""
    typed = {folded(word): word for word in re.findall(r"[^\W_]+", question)}
    return [typed.get(word, word) for word in words]


def missing(words: Sequence[str], text: str) -> list[str]:
    theirs = set(folded(text).split())
    return [word for word in words if not any(_same_word(word, own) for own in theirs)]


def share(words: Sequence[str], text: str) -> float:
    return 1 - len(missing(words, text)) / len(words) if words else 0


def respelt(words: Iterable[str], text: str) -> dict[str, str]:
    """For each word that is a typo for one in the text, that one. A short word is a slip from too many."""
    words = [word for word in words if len(word) >= SPECIALIST]
    theirs = sorted(set(folded(text).split())) if words else []
    meant = {
        word: next((own for own in theirs if own[0] == word[0] and is_slip_for(word, own)), "")
        for word in words
    }
    return {word: own for word, own in meant.items() if own}


def _same_word(a: str, b: str) -> bool:
    if a[0] != b[0]:
        return False
    if a.rstrip("s") == b.rstrip("s+#"):
        return True
    short, long = sorted((a, b), key=len)
    stem = max(STEM, len(long) - ENDING)
    # An example is no form of an exam.
    return a[:stem] == b[:stem] and (not long.startswith(short) or bool(_ENDING.fullmatch(long, len(short))))
