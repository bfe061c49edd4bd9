"""What marks say of the score to expect."""

from random import Random
from statistics import fmean

import pytest

from quizgen.study.history import open_history
from quizgen.study.plan.journal import LearnerRecord, Outcome
from quizgen.study.plan.knowledge import expected_scores
from quizgen.study.plan.syllabus import Unit
from study.learners import RIGHT, WRONG, answer, at, question

UNITS = [Unit("question", f"q{n}", f"topic{n % 5}", 2) for n in range(30)]


def tried(unit, day, credit, *, parts=2, hinted=False):
    return Outcome(unit.id, at(days=day).timestamp(), parts, credit, hinted, False)


def scores(outcomes, day, planned=(), **more):
    record = LearnerRecord(outcomes=sorted(outcomes, key=lambda each: each.at), **more)
    return expected_scores(UNITS, record, at(days=day), planned)


def mean(*arguments, **more):
    return fmean(scores(*arguments, **more).values())


def test_all_right_is_nearly_full_marks_and_all_wrong_is_little_more_than_none():
    assert mean([tried(unit, 0, 2) for unit in UNITS], 1) > 0.9
    assert mean([tried(unit, 0, 0) for unit in UNITS], 1) < 0.3
    assert mean([tried(unit, day, 0) for unit in UNITS for day in (0, 1)], 2) < 0.1


def test_a_learner_who_keeps_what_was_corrected_is_expected_to_keep_the_rest():
    def untested(credit):
        firsts = [tried(unit, 0, 0) for unit in UNITS]
        return scores(firsts + [tried(unit, 3, credit) for unit in UNITS[1:]], 4)[UNITS[0]]

    assert untested(2) > 3 * untested(0)


@pytest.mark.parametrize("chance", [0.55, 0.75])
def test_lucky_retries_are_not_taken_for_learning(chance):
    def retried_until_right(rng):
        outcomes = []
        for unit in UNITS:
            for day in range(4):
                outcomes.append(tried(unit, day, 2 * (rng.random() < chance)))
                if outcomes[-1].credit:
                    break
        return mean(outcomes, 4)

    estimates = [retried_until_right(Random(seed)) for seed in range(10)]
    assert fmean(estimates) == pytest.approx(chance, abs=0.12)


def test_a_hint_counts_for_less_and_a_lesson_or_planned_study_for_something():
    plain = [tried(unit, 0, 2 * (n % 2)) for n, unit in enumerate(UNITS[:20])]
    hinted = [tried(unit, 0, 2 * (n % 2), hinted=True) for n, unit in enumerate(UNITS[:20])]
    before, last = scores(plain, 2), UNITS[-1]
    assert mean(hinted, 2) < mean(plain, 2) - 0.1
    assert scores(plain, 2, lessons={last.topic: at(days=1).timestamp()})[last] > before[last]
    assert scores(plain, 2, [(last, at(days=1))])[last] > before[last]


def test_spaced_right_answers_last_longer_than_as_many_in_one_day():
    def left_after_a_month(days):
        firsts = [tried(unit, 0, 0) for unit in UNITS]
        return mean(firsts + [tried(unit, day, 2) for unit in UNITS for day in days], days[-1] + 30)

    assert left_after_a_month([3, 10, 30]) > left_after_a_month([0.1, 0.2, 0.3]) + 0.2


def test_an_answer_too_old_to_be_among_the_outcomes_still_counts():
    answer(question("q0"), RIGHT)
    answer(question("q5"), WRONG)
    with open_history() as history:
        old = scores([], 90, latest=history.journal.read().latest)
    assert old[UNITS[0]] > old[UNITS[10]] > old[UNITS[5]]


@pytest.mark.parametrize("seed", range(3))
def test_any_history_gives_shares_even_a_long_one_or_one_from_a_clock_that_ran_ahead(seed):
    rng = Random(seed)
    outcomes = [tried(UNITS[0], day / 9, 0, parts=26) for day in range(500)]
    outcomes += [
        tried(rng.choice(UNITS), rng.uniform(-900, 900), rng.uniform(0, 2)) for _ in range(300)
    ]
    assert all(0 < share < 1 for share in scores(outcomes, rng.uniform(-900, 900)).values())
