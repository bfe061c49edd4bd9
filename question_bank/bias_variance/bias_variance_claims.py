from quizgen.questions import Pool, Rng, Solved, question

POOL = Pool(
    true=[
        "same-bias",
        "noise-floor",
        "deep-trees",
        "sign-free",
        "beats-average",
        "bags-shift-bias",
        "line-stays",
    ],
    false={
        "cures-underfit": "bagging-cuts-bias",
        "bias-over-m": "bagging-cuts-bias",
        "noise-over-m": "noise-averages-away",
        "unbiased-perfect": "noise-averages-away",
        "plain-sum": "bias-unsquared",
        "negative-helps": "bias-unsquared",
        "stable-gains": "any-learner-gains",
        "always-better": "any-learner-gains",
        "u-shape": "more-trees-overfit",
    },
    apart=[
        ["same-bias", "cures-underfit", "bias-over-m"],
        ["noise-floor", "noise-over-m", "unbiased-perfect"],
        ["sign-free", "negative-helps"],
        ["deep-trees", "stable-gains"],
    ],
)


def draw_statements(rng: Rng) -> list[str]:
    true = rng.choice([1, 2, 2, 3])
    return POOL.draw(rng, true=true, false=4 - true)


@question(level=1, statements=draw_statements, diagnoses=POOL.misconceptions)
def bias_variance_claims(statements: list[str]) -> Solved:
    return Solved(POOL.which_are_true(statements))
