"""Finds where a term begins and ends, without a parser."""

import itertools
import re
from functools import lru_cache

from bot.questions.rules import english
from bot.questions.rules.language import ENGLISH, Language
from bot.questions.rules.notes import Notes
from bot.questions.rules.words import BLANK, pattern, words

MOST_WORDS = 5

_TOKEN = r"\w(?:[\w’'/+‐-]*[\w+])?(?:\(\))?"
_TERM = re.compile(rf"{_TOKEN}(?: {_TOKEN}){{0,{MOST_WORDS - 1}}}")
_TERM_AT_END = re.compile(rf"(?<![\w’'-])(?:{_TERM.pattern})$")
_ARTICLE = re.compile(r"([^\W\d]{1,5}) (?=\S)|([lL])[’']")
_QUOTES = "“”\"„«»‘ '"
_QUOTED = re.compile(r"[“\"„«‘] ?([^”\"“»’]{2,50}?)[.,]? ?[”\"“»’]")
_INFLECTED = {
    "de": pattern(r"(?:Der|Die|Das)~(?:[a-zäöü]+~)?[A-ZÄÖÜ]\w+~(?P<verb>[a-zß-ü]+(?:t|e[lr]?n))~"),
    "fr": pattern(
        r"""(?:(?P<many>Les~)|L[ae]~|L[’'])\w+(?:~\w+)??~
        (?P<verb>(?(many)\w+[^m]ent(?=~)|\w{3,}[et](?=~(?:l[ae]s?~|l[’']|une?~))))"""
    ),
    "es": pattern(
        r"""(?:(?P<many>L[oa]s~)|El~|La~)\w+(?:~\w+)??~
        (?P<verb>(?(many)\w{3,}[ae]n(?=~)|\w{3,}[ae](?=~(?:el|l[oa]s?|una?)~)))"""
    ),
}
_NUMBERED = re.compile(r"(?i)\w+ (?:\d|(?:five|six|seven|eight|nine|ten)$)")  # "Figure 1", "Step six"
_REACH = 6  # words, to the verb
_INDEFINITE = re.compile(rf"\b([Aa])n? (?=[“\"]?{BLANK})")


@lru_cache(maxsize=1 << 12)
def without_article(phrase: str, language: Language) -> tuple[str, str]:
    """The article, in lower case, and the rest."""
    found = _ARTICLE.match(phrase)
    article = (found[1] or found[2]).lower() if found else ""
    if found and article in language.articles:
        return article, phrase[found.end() :].strip(_QUOTES)
    return "", phrase.strip(_QUOTES)


def with_article(name: str, notes: Notes) -> str:
    """With the article that the notes give it as a subject, since that shows its gender and number."""
    articles = sorted(notes.language.articles)
    joined = (f"{article}{joint}" for article in articles for joint in ("’'" if len(article) == 1 else " "))
    phrases = (opening + spelling for opening in joined for spelling in (name, name[0].lower() + name[1:]))
    return next((phrase for phrase in phrases if phrase[0].upper() + phrase[1:] in notes.text), "")


def in_number_of(name: str, other: str, notes: Notes) -> str:
    """The name, singular or plural as the other is; or nothing, if the notes never spell it so."""
    language = notes.language
    if language is not ENGLISH:
        mine, theirs = (with_article(one, notes).partition(" ")[0] for one in (name, other))
        return name if mine and theirs and mine.endswith("s") == theirs.endswith("s") else ""
    head = head_of(name, language)
    if english.is_plural(head) == english.is_plural(head_of(other, language)):
        return name
    form = next((form for form in english.other_numbers(head) if form in notes.spellings), "")
    spelt = with_head(name, head, form)
    return spelt if spelt[1:] in notes.text and not notes.is_proper(head.title()) else ""


def with_head(name: str, head: str, form: str) -> str:
    """The name with another form of its head noun; or nothing, if the head is not where it should be."""
    if not form or not name.lower().split(" of ")[0].endswith(head):
        return ""
    start = name.lower().rindex(head)
    return name[:start] + form + name[start + len(head) :]


@lru_cache(maxsize=1 << 12)
def is_term(phrase: str, language: Language) -> bool:
    """Whether it has the shape of a name for an idea."""
    if len(phrase) < 2 or not _TERM.fullmatch(phrase) or phrase.split(maxsplit=1)[0].isdigit():
        return False
    # A capital letter alone is a label, as in "vitamin A".
    tokens = [token if len(token) == 1 else token.lower() for token in phrase.split()]
    inner = set(tokens[1:-1]) - language.links - (language.articles if language is not ENGLISH else {"the"})
    if not language.function_words.isdisjoint((tokens[0], tokens[-1], *inner)):
        return False
    if language is not ENGLISH:
        return len(tokens[0]) > 1
    if tokens[0] in english.PASSING and not (len(tokens) > 1 and phrase.istitle()) and "law" not in tokens:
        return False
    if len(tokens) == 1 and tokens[0].endswith("ly") and english.is_adverb(tokens[0]):
        return False
    if "called" in tokens:
        return False
    if "the" in tokens and not phrase.rsplit(maxsplit=1)[-1].istitle():
        return False  # "the wall of the heart" is a description already
    if tokens[0] in english.VAGUE and (
        len(tokens) == 1 or tokens[1] in language.links or _NUMBERED.match(phrase)
    ):
        return False
    return not any(map(english.is_adverb, tokens[1:])) and not any(map(english.is_past, phrase.split()[2:]))


def term_at_start(text: str, notes: Notes, marked: tuple[str, ...] = ()) -> str:
    """The term that the text opens with, or nothing."""
    if quoted := _QUOTED.match(text):
        return quoted[1]
    if stretch := next((stretch for stretch in marked if text.startswith(stretch) and len(stretch) > 2), ""):
        return stretch
    found = _TERM.match(text)
    tokens = found[0].split() if found else []
    length = next((index for index in range(len(tokens)) if _ends_term(tokens, index, notes)), len(tokens))
    phrase = " ".join(tokens[:length])
    return phrase if is_term(phrase, notes.language) else ""


def _ends_term(tokens: list[str], index: int, notes: Notes) -> bool:
    token, so_far = tokens[index], " ".join(tokens[: index + 1])
    if token in notes.language.links and 0 < index < len(tokens) - 1:
        following = tokens[index + 1]
        is_named = tokens[0][0].isupper() and following[0].isupper() and token != "in"
        is_set = notes.count(f"{so_far} {following}") > 1 or notes.language.code in ("fr", "es")
        return following in notes.language.function_words or following == "order" or not (is_named or is_set)
    if token in notes.language.function_words:
        return True
    if index == 0 or notes.language is not ENGLISH or token.istitle():
        return False
    is_last = index == len(tokens) - 1
    acts = english.is_verb(token) or english.is_adverb(token) or token.endswith("ing")
    if is_last and notes.count(so_far) > 2:
        return False  # "the quantity demanded"
    return english.is_past(token) or (acts and not is_last and notes.count(so_far) < 2)


def _is_verb_of(noun: str, word: str, notes: Notes) -> bool:
    """ "Banks hold" is a subject and its verb. "Price controls" is a name, if the notes return to it."""
    agrees = english.PLURAL_VERBS if english.is_plural(noun) else english.SINGULAR_VERBS
    return notes.language is ENGLISH and word in agrees and notes.count(f"{noun} {word}") < 2


def term_at_end(text: str, notes: Notes) -> str:
    """The term that the text closes with, back to its article or preposition."""
    found = _TERM_AT_END.search(text[-80:])
    tokens = found[0].split() if found else []
    start = len(tokens)
    while start and tokens[start - 1].lower() not in notes.language.function_words:
        start -= 1
    if 1 < start < len(tokens) and tokens[start - 1] == "of" and tokens[start - 2].istitle():
        start -= 2
    verbs = (at for at in range(start + 1, len(tokens) - 1) if _is_verb_of(tokens[at - 1], tokens[at], notes))
    start = next(verbs, start - 1) + 1
    if 0 < start < len(tokens) - 1 and tokens[start] in english.PLURAL_VERBS:
        start += tokens[start - 1] in english.AUXILIARIES or tokens[start - 1] == "to"  # "to remove introns"
    while start < len(tokens) - 1 and (
        tokens[start] in english.PASSING or re.fullmatch("[a-z]+[’']s", tokens[start])
    ):
        start += 1
    phrase = " ".join(tokens[start:])
    return phrase if is_term(phrase, notes.language) else ""


@lru_cache(maxsize=1 << 12)
def head_of(phrase: str, language: Language) -> str:
    """The noun that the other words describe."""
    tokens = words(without_article(phrase, language)[1].partition(",")[0][:80])
    if language.code in ("fr", "es"):
        return tokens[0] if tokens else ""
    head = ""
    for token in tokens:
        is_clause = token.endswith("ing") or english.is_past(token) or english.is_adverb(token)
        is_clause = is_clause and not (len(tokens) == 3 and english.is_plural(tokens[2]) and "ing" in token)
        if (
            head
            and token != "s"
            and (token in language.function_words or (is_clause and token != tokens[-1]))
        ):
            break
        head = token
    return head


def has_verb(text: str) -> bool:
    """Whether English text seems to be a clause, and not a mere phrase."""
    tokens = text.replace(",", " ").split()
    for before, token in itertools.pairwise(tokens):
        if token in ("that", "which", "who", "whose", "where", "when"):
            return False
        if token in english.AUXILIARIES:
            return True
        if before.lower() not in ENGLISH.articles | ENGLISH.links and before != "to":
            agrees = english.PLURAL_VERBS if english.is_plural(before) else english.SINGULAR_VERBS
            if token in agrees and token != tokens[-1]:
                return True
    return False


def is_clause(text: str) -> bool:
    """As `has_verb`, in the past tense too."""
    main = re.split(r"(?<= that) | (?:who|whose|which|where) ", text)[0].split()
    return has_verb(text) or any(
        english.is_past(word) and after not in ("by", "in", "of", "from") and before not in ENGLISH.articles
        for before, word, after in zip(main, main[1:], main[2:], strict=False)
    )


def has_subject(text: str, language: Language) -> bool:
    """Whether it is a sentence about something of its own, and not a phrase or a bare predicate."""
    if language is ENGLISH:
        return has_verb(text) if text.partition(" ")[0].lower() in english.PLURAL_VERBS else is_clause(text)
    main = re.split(r"[,(]| (?:qui|que|où|dont|donde|cuando) ", text)[0]
    return subject_length(main, language, reach=len(main)) > 0


def subject_length(text: str, language: Language, reach: int = _REACH) -> int:
    """Outside English, the words before a common verb, or before a word that is placed and ended like one."""
    inflected = _INFLECTED[language.code].match(text)
    is_verb = inflected and inflected["verb"] not in language.function_words
    guess = len(text[: inflected.start("verb")].split()) if inflected and is_verb else 0
    known = next((at for at, token in enumerate(text.split()[:reach]) if token in language.verbs), 0)
    return min(filter(None, (guess, known)), default=0)


def blanked(text: str, term: str) -> str:
    """The text with a gap for the term, or nothing if the term does not stand in it as whole words."""
    lower, wanted = text.lower(), term.lower()
    start = lower.find(wanted) if len(lower) == len(text) else -1
    while start >= 0:
        end = start + len(wanted)
        joined = text[start - 1 : start] + text[end : end + 1]
        if not any(sign.isalnum() or sign in "-_\\" for sign in joined) and not _in_maths(text, start):
            return _INDEFINITE.sub(r"\1(n) ", text[:start] + BLANK + text[end:])
        start = lower.find(wanted, end)
    return ""


def _in_maths(text: str, index: int) -> bool:
    return text.count("$", 0, index) % 2 == 1 and text.count("$") % 2 == 0
