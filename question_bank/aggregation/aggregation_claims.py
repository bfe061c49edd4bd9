from quizgen.questions import Pool, Rng, Solved, question

POOL = Pool(
    true=[
        "confident-minority",
        "unanimous",
        "copies",
        "below-chance",
        "squared-error",
        "perfect-vote",
        "labels-only",
    ],
    false={
        "same-winner": "hard-equals-soft",
        "share-is-mean": "hard-equals-soft",
        "never-below-best": "vote-always-helps",
        "above-chance-enough": "vote-always-helps",
        "average-member": "vote-is-mean-accuracy",
        "all-must-fail": "one-right-suffices",
        "towards-perfect": "models-independent",
        "too-many": "more-trees-overfit",
    },
    apart=[
        ["confident-minority", "same-winner"],
        ["below-chance", "never-below-best"],
        ["perfect-vote", "average-member"],
    ],
)


def draw_statements(rng: Rng) -> list[str]:
    return POOL.draw(rng, true=1, false=3)


@question(level=2, statements=draw_statements, diagnoses=POOL.misconceptions)
def aggregation_claims(statements: list[str]) -> Solved:
    return Solved(POOL.which_is_true(statements))
