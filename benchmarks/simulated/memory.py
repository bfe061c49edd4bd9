"""A simulated learner. Nothing here is FSRS, and the planner sees none of it.

A skill is either known from the start, and stays so, or has a trace that study raises and that
decays exponentially. Study after a gap slows the decay. The numbers are assumptions, not findings.
"""

from dataclasses import dataclass
from math import exp, log
from random import Random

from quizgen.study.plan.syllabus import Syllabus, Unit

# The share of what is still unknown that each kind of study teaches.
LESSON, SUMMARY, WORKING, RETRIEVAL, NEIGHBOUR = 0.45, 0.12, 0.45, 0.7, 0.04
# The chance of a part, or of a rubric's point, for one who knows the skill and one who does not.
PART = {True: 0.95, False: 0.3}
POINT = {True: 0.85, False: 0.25}
GENEROSITY = 0.15  # the chance of ticking a point that was missed
SPACING = 3  # study at the moment of complete forgetting would add this many times the lifetime
TOPIC_SPREAD, LEVEL_STEP = 0.8, 0.6  # in log-odds of knowing a skill from the start
TIME_SPREAD = 0.3  # of the logarithm of a step's minutes


@dataclass(frozen=True)
class Kind:
    name: str
    known: float  # the share of skills known from the start
    aptitude: float  # scales what study teaches
    pace: float  # real minutes for each that we estimate
    lifetime: float = 5  # days in which a new trace falls to 1/e
    day_off: int | None = None

    def chance_known(self, unit: Unit, bent: float) -> float:
        """From the start, for one with that bent for its topic."""
        usual = log(self.known / (1 - self.known))
        return 1 / (1 + exp(LEVEL_STEP * (unit.level - 2) - usual - bent))


KINDS = (
    Kind("Weak", 0.1, 0.7, 1.25),
    Kind("Middling", 0.3, 1, 1.05),
    Kind("Strong", 0.6, 1.25, 0.8),
    Kind("Forgetful", 0.3, 1, 1.05, lifetime=2),
    Kind("Skips day 3", 0.3, 1, 1.05, day_off=2),
)


@dataclass
class Trace:
    lifetime: float
    strength: float = 0
    at: float = 0  # in days

    def recall(self, day: float) -> float:
        return self.strength * exp((self.at - day) / self.lifetime)

    def study(self, gain: float, day: float, *, is_rehearsal: bool) -> None:
        left = self.recall(day)
        if is_rehearsal and self.strength:
            self.lifetime *= 1 + SPACING * (self.strength - left)
        self.strength, self.at = left + gain * (1 - left), day


class Learner:
    def __init__(self, kind: Kind, syllabus: Syllabus, seed: int) -> None:
        self.kind, self.rng = kind, Random(f"{kind.known}/{seed}")
        bent = {topic: self.rng.gauss(0, TOPIC_SPREAD) for topic in syllabus.topics}
        self._traces = {
            unit: Trace(kind.lifetime)
            for unit in syllabus.of("question", "spoken")
            if self.rng.random() > kind.chance_known(unit, bent[unit.topic])
        }
        # Our estimate of one item is wrong in the same way each time.
        self._slowness = {
            unit: self.rng.lognormvariate(0, TIME_SPREAD / 2) for unit in syllabus.units
        }
        self._seen: set[Unit] = set()

    def knows(self, unit: Unit, day: float) -> float:
        return self._traces[unit].recall(day) if unit in self._traces else 1

    def expected_score(self, unit: Unit, day: float) -> float:
        return PART[False] + (PART[True] - PART[False]) * self.knows(unit, day)

    def read(self, unit: Unit, day: float) -> None:
        self._teach_topic(unit.topic, LESSON if unit.kind == "lesson" else SUMMARY, day)

    def answer(self, unit: Unit, parts: int, day: float) -> list[bool]:
        """Each part's mark, or each point's tick. Then the learner reads the working."""
        knows = self.rng.random() < self.knows(unit, day)
        chance = PART[knows]
        if unit.kind == "spoken":
            chance = POINT[knows] + GENEROSITY * (1 - POINT[knows])
        if trace := self._traces.get(unit):
            gain = (RETRIEVAL if knows else WORKING) * self.kind.aptitude
            trace.study(gain, day, is_rehearsal=True)
        self._teach_topic(unit.topic, NEIGHBOUR, day)
        return [self.rng.random() < chance for _ in range(parts)]

    def minutes(self, unit: Unit, *, missed: bool) -> float:
        """A miss takes longer, and a question that has been seen before takes less."""
        factor = (0.8 if unit in self._seen else 1) * (1.15 if missed else 0.9)
        self._seen.add(unit)
        if unit not in self._slowness:  # a recap, which no syllabus lists
            self._slowness[unit] = self.rng.lognormvariate(0, TIME_SPREAD / 2)
        usual = unit.minutes * self.kind.pace * self._slowness[unit] * factor
        return usual * self.rng.lognormvariate(0, TIME_SPREAD)

    def _teach_topic(self, topic: str, gain: float, day: float) -> None:
        for unit, trace in self._traces.items():
            if unit.topic == topic:
                trace.study(gain * self.kind.aptitude, day, is_rehearsal=False)


class Unchanging(Learner):
    """Gets a whole question right with the same chance every time, whatever has been studied."""

    def __init__(self, chance: float, syllabus: Syllabus, seed: int) -> None:
        super().__init__(KINDS[1], syllabus, seed)
        self._chance = chance

    def expected_score(self, unit: Unit, day: float) -> float:
        return self._chance

    def answer(self, unit: Unit, parts: int, day: float) -> list[bool]:
        return [self.rng.random() < self._chance] * parts
