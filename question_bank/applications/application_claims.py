from quizgen.questions import Pool, Rng, Solved, question

POOL = Pool(
    true=[
        "parallel",
        "order-free",
        "boosting-overfits",
        "boosting-bias",
        "latency",
        "add-later",
        "scaling",
        "rare-accuracy",
    ],
    false={
        "residuals": "bagging-is-boosting",
        "weighted-vote": "bagging-is-boosting",
        "stop-early": "more-trees-overfit",
        "stumps-suffice": "bagging-cuts-bias",
        "no-test-set": "oob-always-honest",
        "trend": "forest-extrapolates",
        "balanced": "balancing-keeps-probabilities",
        "dedupe": "duplicates-ignorable",
        "agreement": "disagreement-is-all-uncertainty",
    },
    apart=[
        ["parallel", "order-free", "residuals", "weighted-vote"],
        ["boosting-overfits", "stop-early"],
        ["boosting-bias", "stumps-suffice"],
    ],
)


def draw_statements(rng: Rng) -> list[str]:
    true = rng.integer(1, 3)
    return POOL.draw(rng, true=true, false=4 - true)


@question(level=1, statements=draw_statements, diagnoses=POOL.misconceptions)
def application_claims(statements: list[str]) -> Solved:
    return Solved(POOL.which_are_true(statements))
