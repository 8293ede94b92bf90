"""Whether words that a learner typed say what a key says. It knows nothing of cards or lessons."""

from bot.judging.judge import judge, judge_explanation
from bot.judging.spelling import spelt
from bot.judging.verdict import Grade, Verdict

__all__ = ["Grade", "Verdict", "judge", "judge_explanation", "spelt"]
