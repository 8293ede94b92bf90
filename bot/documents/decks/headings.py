"""What a column's name says that it holds. A name is read as words, however they are joined."""

import re
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from bot.text.words import fold


class Role(Enum):
    FRONT = auto()
    BACK = auto()
    KEY = auto()  # says which option is right
    OPTION = auto()
    OPTIONS = auto()  # all in one cell
    WRONG = auto()
    TOPIC = auto()
    EXPLANATION = auto()
    LANGUAGE = auto()  # one side of a word list
    SETTING = auto()  # another program's, with nothing to learn in it


class Heading(NamedTuple):
    role: Role
    rank: int = 0  # of two columns in one role, the lower is taken
    label: str = ""  # the "2" of "Option 2"
    plural: bool = False


# Within a role, the surest word comes first.
_WORDS = {
    Role.SETTING: "type tipo typ time tiempo zeit points puntos punkte difficulty dificultad",
    Role.EXPLANATION: "explanation rationale feedback erklarung explicacion explication explicacao "
    "spiegazione justificacion retroalimentacion объяснение",
    Role.WRONG: "wrong incorrect distractor falsch falsche incorrecta incorrecte mauvaise errada sbagliata "
    "неправильныи",
    Role.KEY: "correct right key solution richtig richtige losung correcta correcto solucion correcte bonne "
    "correta corretta правильныи",
    Role.OPTION: "option choice alternative opcion alternativa choix opcao opzione вариант",
    Role.BACK: "answer ans back definition meaning translation antwort ruckseite bedeutung ubersetzung "
    "respuesta definicion significado traduccion reponse traduction verso risposta resposta ответ",
    Role.FRONT: "question frage pregunta domanda pergunta вопрос enunciado q front term word prompt stem "
    "vorderseite begriff wort termino palabra terme mot recto text",
    Role.TOPIC: "topic chapter section unit category deck subject thema kapitel kategorie tema categoria "
    "sujet theme chapitre тема",
    Role.LANGUAGE: "english spanish french german italian latin chinese japanese russian portuguese korean "
    "arabic deutsch englisch franzosisch spanisch latein espanol ingles frances aleman francais anglais "
    "allemand",
}
_MEANINGS = {
    word: Heading(role, rank) for role, words in _WORDS.items() for rank, word in enumerate(words.split())
}
_FILLERS = ["the", "of", "to", "de", "la", "der", "html", "name", "is", "texto", "limit"]
_POINTERS = ["index", "idx", "number", "letter", "letra", "no", "nr", "id", "#"]
_KNOWN = frozenset((*_MEANINGS, *_FILLERS, *_POINTERS))
_PLURALS = ("s", "es", "n", "en")
_LABEL = re.compile(r"(?:[a-j]|\d\d?)(?:text)?")
_REMARK = re.compile(r"[(\n]|\s[-–—]\s")
_LONGEST = 40  # characters


def heading_of(cell: str) -> Heading | None:
    return _heading(squeezed(cell))


def squeezed(cell: str) -> str:
    """Without its case, accents, punctuation or a remark after it."""
    name = _REMARK.split(cell.strip()[:_LONGEST].lstrip("#"), 1)[0]
    return "".join(sign for sign in fold(name) if sign.isalnum() or sign == "#")


@lru_cache(maxsize=1024)
def _heading(name: str) -> Heading | None:
    if not (parsed := _words(name)):
        return None
    words, label, plural = parsed
    known = [_MEANINGS[word] for word in words if word in _MEANINGS]
    if not known:
        return Heading(Role.OPTION, label=label) if label and not words else None
    # In "Answer explanation" or "Wrong answer", the role that stands earlier in the table decides.
    role, rank = min(
        ((each.role, each.rank) for each in known), key=lambda at: ([*_WORDS].index(at[0]), at[1])
    )
    if role in (Role.OPTION, Role.BACK) and label:
        return Heading(Role.OPTION, label=label)
    if any(word in _POINTERS for word in words) and role is not Role.KEY:
        return Heading(Role.KEY if role is Role.BACK else Role.SETTING)
    if role is Role.OPTION:
        return Heading(Role.OPTIONS)
    return Heading(role, rank, label, plural) if role is Role.WRONG or not label else None


def _words(name: str, most: int = 5) -> tuple[tuple[str, ...], str, bool] | None:
    """The known words that spell it, its label, and whether it is a plural."""
    if not name or _LABEL.fullmatch(name):
        return (), name.removesuffix("text"), False
    for length in range(len(name) if most else 0, 0, -1):
        if (word := name[:length]) in _KNOWN:
            for ending in ("", *_PLURALS):
                if name.startswith(ending, length) and (
                    rest := _words(name[length + len(ending) :], most - 1)
                ):
                    return (word, *rest[0]), rest[1], rest[2] or bool(ending)
    return None
