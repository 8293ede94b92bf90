"""False trends and found ones, among simulated learners: python -m benchmarks.trends [LEARNERS]"""

import math
import sys
from random import Random

from memory.patterns.mastery import MARKS, Mastery
from memory.patterns.trend import Direction, trend

MOVING = {Direction.IMPROVING, Direction.DECLINING}


def shown(chances, random):
    """What a learner who looks after every answer is told."""
    marks = "".join(str(int(random.random() < chance)) for chance in chances)
    return [trend(Mastery(answers=n, marks=marks[:n][-MARKS:])).direction for n in range(1, len(marks) + 1)]


def figures(learners, seed=2027):
    random = Random(seed)
    steady = [shown([0.6] * 100, random) for _ in range(learners)]
    rises = [shown([0.4] * 40 + [0.8] * 40, random) for _ in range(learners)]
    falls = [shown([0.8] * 40 + [0.4] * 40, random) for _ in range(learners)]
    counts = {
        "steady, ever called improving or declining": sum(bool(MOVING & set(told)) for told in steady),
        "steady, ever called solid": sum(Direction.SOLID in told for told in steady),
        "steady, called stalled at the end": sum(told[-1] is Direction.STALLED for told in steady),
        "rise, called improving at the end": sum(told[-1] is Direction.IMPROVING for told in rises),
        "fall, called declining at the end": sum(told[-1] is Direction.DECLINING for told in falls),
    }
    return {name: count / learners for name, count in counts.items()}


if __name__ == "__main__":
    size = int(sys.argv[1]) if len(sys.argv) > 1 else 2000
    for name, share in figures(size).items():
        print(f"{name}: {share:.1%} ± {1.96 * math.sqrt(share * (1 - share) / size):.1%}")
