"""The one gate that every generated question passes, whether a rule or a model wrote it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from enum import StrEnum
from functools import lru_cache
from itertools import chain, permutations

from bot.questions.rules.language import LANGUAGES, content
from bot.questions.rules.words import holds, overlap, pattern, plain, roots
from memory.material import FROM_FILE, FROM_MODEL, Question

FEWEST_DISTRACTORS = 2  # with one, a coin passes half the time
MOST_DISTRACTORS = 4
SUPPORTED_SHARE = 1 / 3  # of the key's words, in the quote; a model may put the rest in its own words
LONGEST_KEY_RATIO = 1.6  # of the longest distractor; students learn to pick the long option
LENGTH_SLACK = 12  # characters; nobody reads a hint into "Endoplasmic reticulum" beside "Lysosome"
SAME_STEM_OVERLAP = 0.8
MOST_PER_KEY = 3  # questions, each on a different fact
SAME_POINT_OVERLAP = 0.2  # of two quotes with one key, when they state the same fact
_COMMON_WORD = 40  # stems; a word in more of them says nothing about which one is a twin

_ARTICLES = frozenset().union(*(language.articles for language in LANGUAGES))
_UNSEEN = pattern(
    r"""\b(?=\w)(?:(?:fig(?:ure|ura|\.)|table(?:au)?|tabla|tabelle|abbildung|abb\.|eq(?:uation|n?\.)|gleichung|slide
            |page|section|chapter|exercise|example|beispiel|satz|bemerkung|definition|theorem|lemma
            |listing)~?\(?\d
    | (?:this|that|these|above|previous|preceding|next)~
        (?:figure|diagram|picture|image|graph|table|slide|chapter|section|passage|text|example|page|lab)s?\b
    | (?:in|to|from)~the~(?:figure|diagram|picture|passage|excerpt|text)\b(?!~(?:of|editor|file))
    | (?:shown|described|mentioned|listed|given|seen?|discussed)~(?:above|below|here|earlier)\b
    | (?:(?-i:Figure)|ci-dess(?:us|ous)|siehe|véase)\b)
    | ^(?:this|these|those|it~(?!is~\w+~(?:to|that))|they|he|she|such|diese[rs]?|cette|ces|est[eao]s?)\b""",
    re.IGNORECASE,
)
_ALIAS = pattern(
    r"""(?:,|~is|~are)?~\(?(?:also~(?:called|known~as)|auch|aussi~appelée?s?
    |también~llamad[oa]s?)~(?:the~|an?~)?
    |~\((?P<bracketed>[^()]{2,40})\)"""
)
# Options are shuffled, so none may speak of the others' places.
_BY_PLACE = re.compile(
    r"(?i:\b(?:all|none|both|neither) of (?:the above|the below|these|them)\b)"
    r"|^(?i:both |options? )[A-Ea-e] (?:and|or) [A-Ea-e]\b"
)


class Fault(StrEnum):
    INCOMPLETE = "incomplete"
    SAME_OPTIONS = "same_options"
    QUOTE_NOT_FOUND = "quote_not_found"
    UNSUPPORTED = "unsupported"
    STEM_HOLDS_ANSWER = "stem_holds_answer"
    MISSING_CONTEXT = "missing_context"
    SECOND_ANSWER = "second_answer"
    KEY_STANDS_OUT = "key_stands_out"
    REPEATED_ANSWER = "repeated_answer"
    DUPLICATE = "duplicate"


# A teacher's own question keeps the teacher's options.
_AUTHORS_CHOICE = (Fault.STEM_HOLDS_ANSWER, Fault.KEY_STANDS_OUT, Fault.REPEATED_ANSWER)


class Gate:
    """Admits questions one by one, and remembers them so that none is asked twice."""

    def __init__(self, known: Iterable[Question] = ()) -> None:
        self._answers: defaultdict[tuple[str, bool], list[Question]] = defaultdict(list)
        self._asked: list[tuple[frozenset[str], Question]] = []
        self._stems_with: defaultdict[str, list[int]] = defaultdict(list)
        self._wordings: set[str] = set()
        for question in known:
            self._remember(question)

    def admit(self, question: Question, source_text: str) -> Fault | None:
        """The question's first fault, or None once it has been admitted."""
        faults = chain(
            _form_faults(question), _evidence_faults(question, source_text), self._repeats(question)
        )
        waived = _AUTHORS_CHOICE if question.origin == FROM_FILE else ()
        fault = next((fault for fault in faults if fault not in waived), None)
        if fault is None:
            self._remember(question)
        return fault

    def _repeats(self, question: Question) -> Iterator[Fault]:
        stem = content(question.stem)
        lists = (self._stems_with.get(word, []) for word in stem)
        sharing = Counter(chain.from_iterable(found for found in lists if len(found) <= _COMMON_WORD))
        near = (self._asked[index] for index, shared in sharing.items() if 2 * shared >= len(stem))
        if plain(question.stem) in self._wordings or any(
            overlap(stem, words) > SAME_STEM_OVERLAP and not _contrasts(question, other)
            for words, other in near
        ):
            yield Fault.DUPLICATE
        earlier = self._answers[_answer_key(question)]
        if len(earlier) >= (1 if question.origin == FROM_MODEL else MOST_PER_KEY) or any(
            other.quote == question.quote or overlap(_point(question), _point(other)) > SAME_POINT_OVERLAP
            for other in earlier
        ):
            yield Fault.REPEATED_ANSWER

    def _remember(self, question: Question) -> None:
        stem = content(question.stem)
        for word in stem:
            self._stems_with[word].append(len(self._asked))
        self._asked.append((stem, question))
        self._wordings.add(plain(question.stem))
        self._answers[_answer_key(question)].append(question)


def leans_on_context(text: str) -> bool:
    return _UNSEEN.search(text) is not None


def _contrasts(question: Question, earlier: Question) -> bool:
    """Whether it is the other half of a pair, such as the stems for "hypotonic" and "hypertonic"."""
    is_reworded = set(plain(question.stem).split()) != set(plain(earlier.stem).split())
    return is_reworded and _option_key(question.answer) in map(_option_key, earlier.distractors)


def _point(question: Question) -> frozenset[str]:
    """What its quote says about the key."""
    return content(question.quote) - content(question.answer)


def _answer_key(question: Question) -> tuple[str, bool]:
    """A term that a rule asks to recall may also be the key of one model-written question."""
    return _option_key(question.answer), question.origin == FROM_MODEL


def _option_key(option: str) -> str:
    first, *rest = plain(option).split() or [""]
    kept = rest if rest and first in _ARTICLES and rest[0].isalpha() else [first, *rest]
    return " ".join(word.removesuffix("s") if len(word) > len("gas") else word for word in kept)


def _form_faults(question: Question) -> Iterator[Fault]:
    options = (question.answer, *question.distractors)
    is_full = FEWEST_DISTRACTORS <= len(question.distractors) <= MOST_DISTRACTORS
    if not is_full or not all(map(plain, (question.stem, *options))):
        yield Fault.INCOMPLETE
    if len(set(map(_option_key, options))) < len(options):
        yield Fault.SAME_OPTIONS
    if leans_on_context(question.stem) or any(map(_BY_PLACE.search, options)):
        yield Fault.MISSING_CONTEXT
    if _gives_away(question):
        yield Fault.STEM_HOLDS_ANSWER
    longest = max(map(len, question.distractors), default=0)
    if len(question.answer) > max(longest * LONGEST_KEY_RATIO, longest + LENGTH_SLACK):
        yield Fault.KEY_STANDS_OUT


def _gives_away(question: Question) -> bool:
    """Whether the key, and not every option, can be read off the stem."""
    stem = content(question.stem)
    common = content(question.answer).intersection(*map(content, question.distractors))

    def shows(option: str) -> bool:
        own = {word for word in content(option) - common if len(word) > 1}
        return bool(content(option)) and (holds(question.stem, option) or set() < own <= stem)

    return shows(question.answer) and not all(map(shows, question.distractors))


@lru_cache(maxsize=4)
def _searchable(source_text: str) -> str:
    return f" {plain(source_text)} "


def _evidence_faults(question: Question, source_text: str) -> Iterator[Fault]:
    quote, key = question.quote, content(question.answer)
    if not plain(quote) or (quote not in source_text and f" {plain(quote)} " not in _searchable(source_text)):
        yield Fault.QUOTE_NOT_FOUND
    is_quoted = f" {plain(question.answer)} " in f" {plain(quote)} "
    if not is_quoted and (not key or len(key.intersection(roots(quote))) < SUPPORTED_SHARE * len(key)):
        yield Fault.UNSUPPORTED
    for alias in _ALIAS.finditer(quote):
        before, after = plain(quote[: alias.start()]), plain(alias["bracketed"] or quote[alias.end() :])
        for other in question.distractors:
            pairs = permutations(map(plain, (question.answer, other)))
            if any(
                before.endswith(first) and f"{after} ".startswith(f"{second} ") for first, second in pairs
            ):
                yield Fault.SECOND_ANSWER
