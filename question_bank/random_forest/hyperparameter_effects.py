from quizgen.questions import Pool, Rng, Solved, question

POOL = Pool(
    true=[
        "trees-cost",
        "trees-settle",
        "leaf-smooths",
        "depth-bias",
        "features-correlate",
        "sparse-signal",
        "no-bootstrap",
        "small-bags",
    ],
    false={
        "trees-overfit": "more-trees-overfit",
        "cut-trees": "more-trees-overfit",
        "stumps-recover": "bagging-cuts-bias",
        "features-cap": "features-per-tree",
        "features-lower": "smaller-k-always-better",
        "features-repeat": "offered-with-replacement",
        "zero-error": "noise-averages-away",
        "order-matters": "bagging-is-boosting",
    },
    apart=[
        ["depth-bias", "stumps-recover"],
        ["features-lower", "sparse-signal", "features-correlate"],
    ],
)


def draw_statements(rng: Rng) -> list[str]:
    return POOL.draw(rng, true=1, false=3)


@question(level=2, statements=draw_statements, diagnoses=POOL.misconceptions)
def hyperparameter_effects(statements: list[str]) -> Solved:
    return Solved(POOL.which_is_true(statements))
