"""False misconceptions and found ones, among simulated learners: python -m benchmarks.beliefs [LEARNERS]

A topic has one question for each of its terms, with three of the others as wrong options. Each learner gives
30 answers, and reads their plan after every five. Apart from the belief that they hold, if any, their wrong
choices are random. One who is right 25% of the time is guessing.
"""

import sys
from random import Random

from memory.patterns.misconceptions import SLIPS_MADE, misconceptions
from tests.memory.patterns.folding import Mind
from tests.world import MONDAY

ANSWERS, QUIZ = 30, 5
# What a learner with the belief picks for a question with those wrong options, if the belief bears on it.
BELIEFS = {
    "none": lambda _question, _wrong: None,
    "one wrong answer to one question": lambda question, wrong: wrong[0] if question == 0 else None,
    "one term, whenever offered": lambda _question, wrong: 0 if 0 in wrong else None,
    "two terms swapped": lambda question, _wrong: {0: 1, 1: 0}.get(question),
}


def is_told(belief, terms, chance, random, answers=ANSWERS):
    """After any quiz: of their own belief, or with none, of any."""
    wrong = [random.sample([other for other in range(terms) if other != term], 3) for term in range(terms)]
    mind, believed = Mind(), set()
    for number in range(answers):
        question = number % terms
        if (chosen := belief(question, wrong[question])) is not None:
            believed.add(f"term {chosen}")
        else:
            chosen = question if random.random() < chance else random.choice(wrong[question])
        mind.answer(MONDAY, 1, question, chosen=f"term {chosen}", answer=f"term {question}")
        found = number % QUIZ == QUIZ - 1 and misconceptions(mind.every(SLIPS_MADE)).get(1)
        if found and (found.latest.chosen in believed or belief is BELIEFS["none"]):
            return True
    return False


def share_told(name, terms, chance, learners, answers=ANSWERS, seed=2027):
    random = Random(seed)
    return sum(is_told(BELIEFS[name], terms, chance, random, answers) for _ in range(learners)) / learners


def main(learners=1000):
    for name in BELIEFS:
        for terms in (6, 12):
            for chance in (0.8, 0.5, 0.25):
                share = share_told(name, terms, chance, learners)
                print(f"{name}; {terms} terms; otherwise right {chance:.0%} of the time: {share:.1%}")
    print(f"none; 6 terms; guessing for 100 answers: {share_told('none', 6, 0.25, learners, 100):.1%}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
