"""Two simulated students. Neither works as the tutor's model does, and no method earns a bonus in either.

Each knows single questions, where the tutor rates whole topics. Each learns only by meeting a question
and its answer, at a minute each, whether that is in a quiz or in a lesson.
"""

import math

OPTIONS = 4


class Traces:
    """After ACT-R: each exposure leaves a trace that fades as a power of time.

    A trace that is laid down while the memory is still strong fades faster, which rewards spacing.
    """

    def __init__(self, sizes, random):
        self.random = random
        ability = random.gauss(0, 0.15)
        self.ease, self.traces = {}, {}
        for topic, size in enumerate(sizes):
            familiar = ability + random.gauss(0, 0.45)
            for number in range(size):
                self.ease[topic, number] = familiar + random.gauss(0, 0.25)
                self.traces[topic, number] = [(-random.uniform(10, 40), 0.4)]  # the lecture

    def _activation(self, question, day):
        return math.log(sum(max(day - then, 0.01) ** -decay for then, decay in self.traces[question]))

    def knows(self, question, day):
        return 1 / (1 + math.exp(-(self._activation(question, day) + self.ease[question] + 0.9) / 0.35))

    def study(self, question, day, *, recalled):
        self.traces[question].append((day, min(1, 0.35 + 0.25 * math.exp(self._activation(question, day)))))


class Switches:
    """After Bayesian knowledge tracing: a question is known or not, and is forgotten at an exponential rate.

    Topics differ in how fast they are learnt and lost. Each successful recall slows the loss.
    """

    def __init__(self, sizes, random):
        self.random = random
        self.learning, self.known, self.half_life, self.last = {}, {}, {}, {}
        for topic, size in enumerate(sizes):
            start, self.learning[topic] = random.betavariate(1.2, 1.5), random.uniform(0.25, 0.7)
            half_life = random.lognormvariate(math.log(10), 0.5)
            for number in range(size):
                question = topic, number
                self.known[question] = random.random() < start
                self.half_life[question] = half_life * (6 if self.known[question] else 1)
                self.last[question] = 0

    def knows(self, question, day):
        return self.known[question] * 0.5 ** ((day - self.last[question]) / self.half_life[question])

    def study(self, question, day, *, recalled):
        """`recalled` is None for reading, which tests nothing."""
        if recalled:
            self.half_life[question] += 2 * (day - self.last[question])
        held = self.random.random() < self.knows(question, day) if recalled is None else recalled
        self.known[question] = held or self.random.random() < self.learning[question[0]]
        self.last[question] = day


def answers(student, question, day):
    """Whether they get it right, known or guessed. They then read the verdict."""
    recalled = student.random.random() < student.knows(question, day)
    student.study(question, day, recalled=recalled)
    return recalled or student.random.random() < 1 / OPTIONS
