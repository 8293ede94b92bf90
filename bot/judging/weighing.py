"""Judging an answer that is not the key itself. It runs in the meaning process."""

import re
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import TYPE_CHECKING

from bot.judging.clashes import clash, in_place_of
from bot.judging.likeness import cosine, likeness
from bot.judging.spelling import TERM_WORDS, alternatives, is_slip_for
from bot.judging.statement import Statement, Word, read, stems_of
from bot.judging.verdict import Clash, Grade, Verdict, best
from bot.text.languages import Language
from bot.text.words import fold, language_of

if TYPE_CHECKING:
    from bot.meaning.bench import Bench
    from bot.meaning.encoder import Encoder

# Set with benchmarks/typed.py. docs/understanding.md says how.
RIGHT_BY_MEANING, PARTLY_BY_MEANING = 0.44, 0.36
# One shared word makes a brief answer look alike, where a long one is diluted by what else it says.
BRIEF, FOR_BREVITY = 7, 0.05
RIGHT_BY_WORDS, PARTLY_BY_WORDS = 0.4, 0.25
_SYNONYMS = 0.45  # the cosine of two words
_FORMULA = re.compile(r"[=+^<>$\\]|\w\([^()\s]*\)")
_LONG_WORD = re.compile(r"(?<!\\)\b[^\W\d_]{4,}")
_DATE = re.compile(r"(?:1\d|20)\d\ds?")
_ITEMS = re.compile(r"[,;] | and | y | und | et ")


@dataclass(frozen=True, slots=True)
class _Case:
    texts: tuple[str, str, str]
    language: Language
    asked: Statement
    key: Statement
    answer: Statement

    @property
    def wanted(self) -> Statement:
        """Words that the question gave away count only if the key has no others."""
        telling = _distinct(tuple(word for word in self.key if word.tells)) or self.key
        return _without(telling, stems_of(self.asked)) or telling

    @property
    def given(self) -> Statement:
        """What the answer adds to the question. What it denies counts only if the key denies too."""
        key_denies = any(word.denied for word in self.key)
        said = tuple(word for word in self.answer if key_denies or not word.denied)
        echoes = stems_of(self.asked) | {word.stem for word in said if not word.tells}
        return tuple(word for word in said if word.stem not in echoes - stems_of(self.wanted))

    @property
    def unsaid(self) -> Statement:
        return _without(self.wanted, stems_of(self.given))

    @property
    def own(self) -> Statement:
        return _without(self.given, stems_of(self.key))


def weigh(bench: "Bench", question: str, key: str, answer: str) -> Verdict:
    case = _case(question, key, answer)
    if found := clash(case.asked, case.key, case.answer):
        return Verdict(Grade.WRONG, clash=found)
    if _is_word_for_word(case):
        return Verdict(Grade.WRONG)
    cases = [_case(question, each, answer) for each in alternatives(question, key)]
    if _is_a_term((cases[1:] or cases)[0]):
        terms = stems_of(case.key)  # another of the key's terms is nothing extra
        return best(_as_a_term(each, _without(each.own, terms)) for each in cases)
    return best(_as_a_statement(bench.encoder, each) for each in cases if not _is_a_term(each))


def _case(question: str, key: str, answer: str) -> _Case:
    language = language_of(f"{key} {answer}")
    asked, wanted, said = (read(text, language) for text in (question, key, answer))
    return _Case((question, key, answer), language, asked, wanted, tuple(_mended(w, wanted) for w in said))


def _mended(word: Word, key: Statement) -> Word:
    meant = (each for each in key if is_slip_for(fold(word.written), fold(each.written)))
    slip = word.tells and not word.number and word.stem not in stems_of(key)
    return replace(word, stem=next(meant, word).stem) if slip else word


def _is_word_for_word(case: _Case) -> bool:
    """A formula or a translation has one form, and its spelling has been compared already."""
    question, key, _ = case.texts
    if _FORMULA.search(key) and len(_LONG_WORD.findall(key)) < TERM_WORDS:
        return True
    same_size = len(case.key) <= 2 * len(case.asked) and len(case.asked) <= 2 * len(case.key)
    translated = language_of(question) != language_of(key) and any(not word.tells for word in case.key[1:])
    return same_size and translated and "?" not in question


def _core(statement: Statement) -> Statement:
    """Of "by reference" or "the cell wall", what follows the small words."""
    return statement[next((at for at, word in enumerate(statement) if word.tells), 0) :]


def _is_a_term(case: _Case) -> bool:
    """Three words may be a statement, such as "stores genetic information", if the answer is one."""
    key = _core(case.key)
    unbroken = all(word.tells for word in key[1:-1]) and not _ITEMS.search(case.texts[1])
    longest = TERM_WORDS if all(word.tells for word in case.answer[1:]) else TERM_WORDS - 1
    return unbroken and len(key) <= longest


def _as_a_term(case: _Case, extra: Statement) -> Verdict:
    """It must be named, if need be in a sentence. Neither "carbon monoxide" nor "carbon or tin" is carbon."""
    question, key, answer = case.texts
    term = _without(_core(case.key), stems_of(case.asked)) or _core(case.key)
    unsaid = _without(term, {word.stem for word in case.answer if not word.denied})
    if unsaid or not term:
        begun = unsaid != term and not extra
        return Verdict(Grade.PARTLY, _phrases(case.key, unsaid)) if begun else Verdict(Grade.WRONG)
    if len(_core(case.asked)) == len(_core(case.answer)) == 1 and not term[0].number and "?" not in question:
        return Verdict(Grade.PARTLY, clash=Clash(answer, key))  # another form of a word to be learnt
    beside = {
        other.stem
        for pair in pairwise(case.answer)
        for word, other in (pair, pair[::-1])
        if word.stem in stems_of(term)
    }
    is_a_sentence = any(not word.tells and word.stem != "and" for word in case.answer)
    is_a_longer_term = beside & stems_of(extra) and len(extra) < TERM_WORDS
    plain = not extra or (is_a_sentence and not is_a_longer_term and "or" not in beside)
    return Verdict(Grade.RIGHT if plain else Grade.WRONG)


def _as_a_statement(encoder: "Encoder | None", case: _Case) -> Verdict:
    asides = _in_passing(case)
    wanted = _without(case.wanted, stems_of(asides))
    share = 1 - len(_without(wanted, stems_of(case.given))) / max(1, len(wanted))
    # An encoder that knows only English finds any two Spanish sentences alike.
    if encoder and (case.language is Language.ENGLISH or share >= PARTLY_BY_WORDS):
        score = likeness(encoder, case.texts, wanted, case.given, share)
        bar = RIGHT_BY_MEANING + (FOR_BREVITY if len(case.answer) <= BRIEF else 0)
        right, partly = score >= bar, score >= PARTLY_BY_MEANING
    else:
        right, partly = share >= RIGHT_BY_WORDS, share >= PARTLY_BY_WORDS
    if not (partly and case.given and case.wanted):
        return Verdict(Grade.WRONG)
    if swapped := _swapped(encoder, case):
        return Verdict(Grade.PARTLY, clash=swapped)
    if needed := _needed(case):
        return Verdict(Grade.PARTLY, _phrases(case.key, needed))
    if right and (len(case.given) > 1 or len(case.unsaid) <= 1):
        return Verdict(Grade.RIGHT, _phrases(case.key, asides))
    # An answer that is mostly about something else is not a part of this one.
    incomplete = 2 * len(case.own) <= len(case.given)
    return Verdict(Grade.PARTLY, _phrases(case.key, case.unsaid)) if incomplete else Verdict(Grade.WRONG)


def _swapped(encoder: "Encoder | None", case: _Case) -> Clash | None:
    """The key with one word changed is close to it by any measure, so all hangs on that word."""
    if not (len(case.unsaid) == len(case.own) == 1 and len(case.wanted) > 1):
        return None
    [wanted], [given] = case.unsaid, case.own
    if not in_place_of(case.key, wanted, case.answer, given):
        return None
    is_a_name = wanted.written[0].isupper() and wanted != case.key[0]
    if not is_a_name and encoder and cosine(encoder, case.unsaid, case.own) >= _SYNONYMS:
        return None
    return Clash(given.written, wanted.written) if is_a_name or len(case.wanted) > TERM_WORDS else None


def _in_passing(case: _Case) -> Statement:
    """A date or a count in words that the answer leaves out, where the key has more to say than that."""
    if sum(not word.number for word in case.wanted) <= 1:
        return ()
    return tuple(w for w in case.unsaid if w.number and (_DATE.fullmatch(w.stem) or w.written.islower()))


def _needed(case: _Case) -> Statement:
    """What no other words can stand for: a figure, or an item of a list."""
    figures = [word for word in case.unsaid if word.number and word not in _in_passing(case)]
    items = [
        tuple(word for word in read(item, case.language) if word.tells)
        for item in _ITEMS.split(case.texts[1])
    ]
    is_a_list = len(items) > 1 and all(len(item) < TERM_WORDS for item in items)
    left_out = (item for item in items if is_a_list and not stems_of(item) & stems_of(case.answer))
    return (*figures, *(word for item in left_out for word in item))


def _phrases(key: Statement, some: Statement) -> tuple[str, ...]:
    """Those of the key's words, with neighbours kept together."""
    stems = stems_of(some)
    runs = groupby(key, key=lambda word: (word.stem in stems, word.clause))
    return tuple(dict.fromkeys(" ".join(word.written for word in run) for (kept, _), run in runs if kept))


def _distinct(words: Statement) -> Statement:
    return tuple({word.stem: word for word in words}.values())


def _without(words: Statement, stems: set[str]) -> Statement:
    return tuple(word for word in words if word.stem not in stems)
