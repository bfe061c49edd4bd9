"""The plan against the first release's scheduler, on simulated learners. Prints five tables."""

from argparse import ArgumentParser
from collections import Counter
from collections.abc import Iterator
from datetime import timedelta
from functools import partial
from statistics import fmean

from simulated.course import SESSION, START, Course
from simulated.memory import KINDS, Kind, Learner, Unchanging
from simulated.oracle import best_estimate

from quizgen.questions.bank import open_bank
from quizgen.study.plan.readiness import Readiness, assess
from quizgen.study.plan.situation import OVERTIME_SHARE
from quizgen.study.plan.syllabus import syllabus_of

EARLY, MONTH = 2, 30  # days
FIRST_SEED = 5000  # the planner and readiness were tuned on seeds under 100

Figures = dict[str, float]


def new_course(kind: Kind, seed: int) -> Course:
    syllabus = syllabus_of(open_bank(), "en")
    return Course(open_bank(), syllabus, Learner(kind, syllabus, seed))


def known(course: Course, day: float) -> float:
    core = [unit for unit in course.syllabus.of("question", "spoken") if unit.core]
    return 100 * fmean(course.learner.knows(unit, day) for unit in core)


def practised_and_known(course: Course, day: float) -> float:
    """As `known`, but an item that was never asked counts for nothing."""
    asked = {unit for unit, *_ in course.log}
    core = [unit for unit in course.syllabus.of("question", "spoken") if unit.core]
    return 100 * fmean(course.learner.knows(unit, day) * (unit in asked) for unit in core)


def forecast(course: Course, day: int) -> tuple[Readiness, float]:
    """What `progress` says now, and the truth on that day with no more study."""
    core = [unit for unit in course.syllabus.of("question") if unit.core]
    truth = fmean(course.learner.expected_score(unit, day) for unit in core)
    return assess(course.syllabus, course.history.journal.read(), course.now), truth


def coverage(course: Course) -> Figures:
    core = [unit for unit in course.syllabus.of("question", "spoken", "coding") if unit.core]
    tries = [[missed for each, *_, missed in course.log if each == unit] for unit in core]
    again = [each.index(True) < len(each) - 1 for each in tries if True in each]
    recapped = {unit.missed for unit, *_ in course.log}
    shown = [
        each.index(True) < len(each) - 1 or unit in recapped
        for unit, each in zip(core, tries, strict=True)
        if True in each
    ]
    kinds = Counter(unit.kind for unit, *_ in course.log)
    return {
        "Core met, %": 100 * fmean(map(bool, tries)),
        "Met all, % of runs": 100 * all(tries),
        "Missed items asked again, %": 100 * fmean(again or [True]),
        "Missed items asked again or recapped, %": 100 * fmean(shown or [True]),
        "Met all, and all asked again, % of runs": 100 * (all(tries) and all(again)),
        "Met all, and all asked again or recapped, % of runs": 100 * (all(tries) and all(shown)),
        "Recaps": kinds["recap"],
        "Whole lessons": kinds["lesson"],
        "Coding tasks": kinds["coding"],
        "Minutes": course.minutes,
    }


def time_floor(kind: Kind, seed: int, days: int, minutes: int) -> Figures:
    course = new_course(kind, seed)
    course.hurry_through_core()
    allowed = minutes * (sum(day != kind.day_off for day in range(days)) + OVERTIME_SHARE)
    return {
        "Floor: minutes for both": course.minutes,
        "Floor: they fit, % of runs": 100 * (course.minutes <= allowed),
    }


def readiness_floor(course: Course, day: int, truth: float) -> Figures:
    core = [unit for unit in course.syllabus.of("question") if unit.core]
    figures = {}
    for name, kinds in {"Oracle": KINDS, "Oracle told the kind": [course.learner.kind]}.items():
        error = 100 * abs(best_estimate(core, course.log, day, kinds) - truth)
        figures[f"{name}: mean error"] = error
        figures[f"{name}: within 10, % of runs"] = 100 * (error <= 10)
    return figures


def with_goal(kind: Kind, seed: int, days: int, minutes: int) -> tuple[Figures, Figures, Figures]:
    planned, released = new_course(kind, seed), new_course(kind, seed)
    before = known(planned, 0)
    planned.history.journal.set_goal(START.date() + timedelta(days), minutes, now=START)
    planned.live(range(min(EARLY, days)), planned.follow_plan)
    early, early_truth = forecast(planned, days)
    planned.live(range(EARLY, days), planned.follow_plan)
    released.live(range(days), partial(released.practise_as_released, minutes))
    final, truth = forecast(planned, days)
    study = coverage(planned) | {
        "Knew before, %": before,
        "Knows, %": known(planned, days),
        "Released: knows, %": known(released, days),
        "Practised and knows, %": practised_and_known(planned, days),
        "Released: practised and knows, %": practised_and_known(released, days),
        "Released: core met, %": coverage(released)["Core met, %"],
    }
    verdict = {"Truth, %": 100 * truth}
    if final.share is not None:
        error = 100 * (final.share - truth)
        verdict |= {
            "Bias": error,
            "Mean error": abs(error),
            "Within 10, % of runs": 100 * (abs(error) <= 10),
            "In its range, % of runs": 100 * ((final.low or 0) <= truth <= (final.high or 1)),
        }
    if early.share is not None:
        verdict["Day 2: mean error"] = 100 * abs(early.share - early_truth)
        verdict["Day 2, with the plan: mean error"] = 100 * abs(
            (early.with_plan or early.share) - truth
        )
    return (
        study,
        verdict,
        time_floor(kind, seed, days, minutes) | readiness_floor(planned, days, truth),
    )


def without_learning(chance: float, seed: int, days: int, minutes: int) -> Figures:
    syllabus = syllabus_of(open_bank(), "en")
    course = Course(open_bank(), syllabus, Unchanging(chance, syllabus, seed))
    course.history.journal.set_goal(START.date() + timedelta(days), minutes, now=START)
    course.live(range(days), course.follow_plan)
    final, truth = forecast(course, days)
    if final.share is None:
        return {}
    error = 100 * (final.share - truth)
    return {"Bias": error, "Within 10, % of runs": 100 * (abs(error) <= 10)}


def without_goal(seed: int, *, as_released: bool) -> Figures:
    course = new_course(KINDS[1], seed)
    course.live(
        range(MONTH), course.released_session if as_released else course.session_without_goal
    )
    asked = [unit for unit, *_ in course.log]
    return {
        "Met in 5 days": len(set(asked[: 5 * SESSION])),
        "Met in 30 days": len(set(asked)),
        "Of level 3": sum(unit.level == 3 for unit in set(asked)),
        "Most times one was asked": max(Counter(asked).values()),
        "Knows of the core, %": known(course, MONTH),
    }


def table(runs: dict[str, list[Figures]]) -> Iterator[str]:
    yield f"| | {' | '.join(runs)} |"
    yield "|---" * (len(runs) + 1) + "|"
    for name in dict.fromkeys(name for own in runs.values() for run in own for name in run):
        columns = ([run[name] for run in own if name in run] for own in runs.values())
        cells = (f"{fmean(values):.1f}" if values else "–" for values in columns)
        yield f"| {name} | {' | '.join(cells)} |"
    yield ""


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=40, help="learners of each kind")
    parser.add_argument("--days", type=int, default=5)
    parser.add_argument("--minutes", type=int, default=45)
    given = parser.parse_args()
    seeds = range(FIRST_SEED, FIRST_SEED + given.runs)
    runs = {k.name: [with_goal(k, s, given.days, given.minutes) for s in seeds] for k in KINDS}
    for part in range(3):
        print(*table({name: [run[part] for run in own] for name, own in runs.items()}), sep="\n")
    unchanging = {
        f"Always {chance:.0%}": [
            without_learning(chance, seed, given.days, given.minutes) for seed in seeds
        ]
        for chance in (0.3, 0.55, 0.75)
    }
    print(*table(unchanging), sep="\n")
    months = {
        name: [without_goal(seed, as_released=name == "Released") for seed in seeds[:5]]
        for name in ("No goal", "Released")
    }
    print(*table(months), sep="\n")


if __name__ == "__main__":
    main()
