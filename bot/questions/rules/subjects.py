"""What a sentence is about, and what it goes on to say."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.documents.model import Kind
from bot.questions.rules import english
from bot.questions.rules.language import ENGLISH
from bot.questions.rules.notes import Notes, Sentence
from bot.questions.rules.phrases import head_of, is_term, subject_length, without_article
from bot.questions.rules.prose import later_clauses
from bot.questions.rules.words import pattern

_LEAD = pattern(
    r"""(?:In|On|At|As~an?|Under|During|By|After|Within|En|Dans|Passed|Signed|Founded|Formed|Forming|Starting
    |Beginning)~[^,]{3,60},~(?:\d{4},~)?"""
)
_SUBJECT = pattern(
    r"""(?:(?P<article>An?|an?|[Tt]he)~(?:(?<=he~)(?:term|word)~(?!of~))?)?(?P<words>[\w’'/+-]+(?:~[\w’'/+-]+){0,6})
    (?P<aside>~\([^()]{1,40}\)|,~(?:which~is~|or~)?(?:also|or)~[^,]{2,50},)?"""
)
_SETTING = re.compile(
    r"(?P<lead>In |At |During |Under |According to )(?:(?P<article>the|an?) )?(?P<term>[^,]{3,40}), "
)
_WHICH = re.compile(
    r"(?<! of )(?<! and )\bthe (?P<name>[A-Z]\w+(?: (?:of )?[A-Z]\w+)+)(?: of \d{4})?, which "
)
_DUMMY = re.compile(r"It (?:is|was|has been|seems|takes) (?:\w+ ){1,3}(?:that|to|whether) ")
_UNKNOWN_VERB = re.compile(
    r"[A-Z][a-z]{2,}[^isu]s [a-z]+(?<!ing)(?<!s) (?:the|an?|[a-z]+ly) "
)  # "Bees pollinate the"
_FILLER = re.compile(r"^(?:of \d{4},? )?(?:(?:also|then|thus|therefore|actually) )?")


@dataclass(frozen=True, slots=True, eq=False)
class Clause:
    lead: str  # "In 1765, "
    article: str
    subject: str
    aside: str  # " (ER)", or the comma after a setting
    predicate: str
    sentence: Sentence

    @property
    def is_setting(self) -> bool:
        return self.aside == ","


def clauses_of(notes: Notes) -> list[Clause]:
    """The sentences whose subject has the shape of a term."""
    read = _english if notes.language is ENGLISH else _other
    told = (sentence for sentence in notes.sentences if not sentence.text.endswith("?"))
    return [clause for sentence in told for clause in read(sentence, notes)]


def later_parts(notes: Notes) -> Iterator[Sentence]:
    """The second halves of sentences, which often define the second of two terms."""
    for sentence in notes.sentences if notes.language is ENGLISH else ():
        if not sentence.text.endswith("?") and not _LEAD.match(sentence.text):
            yield from (replace(sentence, text=text, opens=False) for text in later_clauses(sentence.text))


def later_subjects(parts: Sequence[Sentence], notes: Notes) -> list[Clause]:
    return [clause for part in parts for clause in _english(part, notes)]


def remarks_of(clauses: Sequence[Clause], notes: Notes) -> Iterator[Clause]:
    """What English prose says of a thing where it is not the subject, or is not named."""
    if notes.language is not ENGLISH:
        return
    subjects = {clause.sentence: clause for clause in clauses}
    for sentence in notes.sentences:
        yield from _setting(sentence)
        yield from _relative(sentence)
        if (before := notes.before(sentence)) in subjects and before.element is sentence.element:
            yield from _continued(subjects[before], sentence)


def _setting(sentence: Sentence) -> Iterator[Clause]:
    """During metaphase, the chromosomes line up."""
    if (found := _SETTING.match(sentence.text)) and is_term(found["term"], ENGLISH):
        rest = sentence.text[found.end() :]
        yield Clause(found["lead"], found["article"] or "", found["term"], ",", rest, sentence)


def _relative(sentence: Sentence) -> Iterator[Clause]:
    """Congress passed the Homestead Act of 1862, which gave land to settlers."""
    if ", which " in sentence.text and (found := _WHICH.search(sentence.text)):
        yield Clause("", "the", found["name"], "", _FILLER.sub("", sentence.text[found.end() :]), sentence)


def _continued(clause: Clause, sentence: Sentence) -> Iterator[Clause]:
    """The Tea Act was passed in May. It let the company sell directly."""
    head = head_of(clause.subject, ENGLISH)
    pronoun = "They " if english.is_plural(head) else "It "
    opening = next((one for one in (pronoun, f"The {head} ") if sentence.text.startswith(one)), "")
    if opening and not _DUMMY.match(sentence.text):
        source = replace(sentence.source, quote=f"{clause.sentence.source.quote} {sentence.source.quote}")
        predicate = _FILLER.sub("", sentence.text[len(opening) :])
        yield replace(clause, lead="", predicate=predicate, sentence=replace(sentence, source=source))


def _lead(sentence: Sentence) -> str:
    found = _LEAD.match(sentence.text)
    return found[0] if found else ""


def _english(sentence: Sentence, notes: Notes) -> Iterator[Clause]:
    lead = _lead(sentence)
    found = _SUBJECT.match(sentence.text, len(lead))
    tokens = found["words"].split() if found else []
    if not found or tokens[0].lower() in ENGLISH.function_words:
        return
    length = next((n for n in range(1, len(tokens)) if _starts_predicate(tokens, n, notes)), len(tokens))
    unknown = _UNKNOWN_VERB.match(found["words"]) if sentence.element.kind is Kind.ITEM else None
    if unknown and tokens[1] not in ENGLISH.function_words and not english.is_verb(tokens[0].lower()):
        length = 1
    term = " ".join(tokens[:length])
    if not is_term(term, ENGLISH) or (" of " in term and notes.count(term) < 2):
        return
    aside = found["aside"] or "" if length == len(tokens) else ""
    predicate = _FILLER.sub("", sentence.text[found.start("words") + len(term) + len(aside) :].strip())
    yield Clause(lead, (found["article"] or "").lower(), term, aside, predicate, sentence)


def _starts_predicate(tokens: list[str], index: int, notes: Notes) -> bool:
    if tokens[index] == "of" and "".join(tokens[index + 1 : index + 2]).isdigit():
        return True  # "the Stamp Act of 1765"
    word, after = tokens[index], tokens[index + 1] if index + 1 < len(tokens) else ""
    if word in english.AUXILIARIES or english.is_adverb(word):
        return True
    agrees = english.PLURAL_VERBS if english.is_plural(tokens[index - 1].lower()) else english.SINGULAR_VERBS
    if word not in agrees:
        return english.is_past(word)
    return after not in english.AUXILIARIES and notes.count(f"{tokens[index - 1]} {word}") <= 2


def _other(sentence: Sentence, notes: Notes) -> Iterator[Clause]:
    lead = _lead(sentence)
    tokens = sentence.text[len(lead) :].split()
    length = subject_length(sentence.text[len(lead) :], notes.language)
    article, term = without_article(" ".join(tokens[:length]), notes.language)
    if is_term(term, notes.language):
        yield Clause(lead, article, term, "", " ".join(tokens[length:]), sentence)
