from typing import Literal

from quizgen.questions import Choice, Integers, OneOf, Order, Rng, Solved, question, require

from ._experiment import SETS, as_charted, simulate

NUMBERS = [1, 2, 3]
TREES = ("tree", "stump")
CLEAR_LEAD, STABLE_LEAD = 0.04, 0.2

Learners = list[Literal["tree", "stump", "line", "neighbours"]]


def draw_learners(rng: Rng) -> list[str]:
    return rng.shuffled([*TREES, rng.choice(["line", "neighbours"])])


def ranked(ratios: list[float]) -> list[int]:
    return sorted(NUMBERS, key=lambda number: ratios[number - 1])


@question(
    level=2,
    fits=True,
    learners=draw_learners,
    rows=OneOf(20, 25, 30),
    noise=Integers(3, 6),
    models=OneOf(15, 20),
    seed=Integers(1, 9999),
    diagnoses=["any-learner-gains"],
)
def which_learner_gains(
    learners: Learners, rows: int, noise: int, models: int, seed: int
) -> Solved:
    from quizgen.solver.simulation import NEIGHBOURS

    require(
        len(learners) == len(set(learners)) == len(NUMBERS) and set(TREES) <= set(learners),
        "learners must list tree, stump, and either line or neighbours, in any order",
    )
    pairs = [
        [as_charted(runs, noise).variance for runs in simulate(learner, rows, noise, models, seed)]
        for learner in learners
    ]
    require(all(map(all, pairs)), f"with rows={rows}, a variance is too small for the chart")
    ratios = [float(bagged / single) for single, bagged in pairs]
    low, middle, high = sorted(ratios)
    order = ranked(ratios)
    require(
        middle - low >= CLEAR_LEAD
        and high - middle >= STABLE_LEAD
        and learners[order[-1] - 1] not in TREES,
        f"with models={models} and seed={seed}, the learners don't separate clearly",
    )
    return Solved(
        Order(order),
        Choice(order[-1], [*NUMBERS, "any"], mistakes={"any-learner-gains": "any"}),
        single=[single for single, _ in pairs],
        bagged=[bagged for _, bagged in pairs],
        ratios=ratios,
        order=order,
        sets=SETS,
        neighbours=NEIGHBOURS,
    )


@which_learner_gains.witness
def compare_the_training_sets(
    learners: Learners, rows: int, noise: int, models: int, seed: int
) -> tuple[list[int], int]:
    """Measure how far apart two training sets' predictions lie, unrounded."""
    ratios = []
    for learner in learners:
        predicted = [r.members.mean(axis=1) for r in simulate(learner, rows, noise, models, seed)]
        single, bagged = (((sets[:, None] - sets) ** 2).mean() for sets in predicted)
        ratios.append(bagged / single)
    return ranked(ratios), next(n for n in NUMBERS if learners[n - 1] not in TREES)
