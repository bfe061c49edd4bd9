"""Readiness in sentences, for any shell to lay out."""

from msgspec import Struct

from quizgen.questions.bank import Bank
from quizgen.render.commands import same_setting
from quizgen.study.plan.outline import basis_text, date_text, days_text
from quizgen.study.plan.readiness import LEAST_TRIED, Advice, Readiness
from quizgen.study.progress import percent
from quizgen.wording import words


class ReadinessText(Struct, frozen=True):
    """Plain text."""

    title: str
    verdict: str
    outlook: str  # with the plan; empty if it has nothing to add
    grounds: list[str]
    topics: list[tuple[str, float | None, str]]  # a name, its share, and how many were tried
    days_ahead: list[tuple[str, str]]
    advice: str
    basis: str  # of the advice, if that is to take more time
    command: str  # follows the advice; empty if there is nothing to run


def readiness_text(readiness: Readiness, bank: Bank, lang: str) -> ReadinessText:
    t, r = words("plan", lang)["readiness"], readiness
    name = bank.catalogue.topic_name
    grounds, topics = [words("plan", lang)["core"]], []
    if r.share is None:
        verdict = t["too_early"].format(tried=r.tried, needed=min(LEAST_TRIED, r.questions))
    else:
        sentence = t["on_the_day"] if r.day else t["today"]
        verdict = sentence.format(share=percent(r.share), low=percent(r.low), high=percent(r.high))
        grounds.append(
            t["rests_on"].format(tried=r.tried, questions=r.questions, repeats=r.repeats)
        )
        grounds += [t["untried"]] if r.tried < r.questions else []
        grounds += [t["forgetting"]] if r.repeats < LEAST_TRIED else []
        grounds.append(t["unproven"])
        topics = [(name(e.id, lang), e.share, f"{e.tried}/{e.questions}") for e in r.topics]
    if r.self_rated.tried:
        own = r.self_rated
        grounds.append(
            t["self_rated"].format(
                tried=own.tried, questions=own.questions, share=percent(own.share)
            )
        )
    advice = t["advice"][r.next.action].format(
        topic=name(r.next.topic, lang) if r.next.topic else "", minutes=r.next.minutes
    )
    arguments = _arguments(r.next)
    return ReadinessText(
        t["title_for"].format(date=date_text(r.day, lang)) if r.day else t["title"],
        verdict,
        t["with_plan"].format(share=percent(r.with_plan)) if r.with_plan else "",
        grounds,
        topics,
        days_text(r.days_ahead, bank, lang),
        advice,
        basis_text(r.next.basis, lang) if r.next.basis else "",
        same_setting(*arguments, banks=bank.choice, lang=lang) if arguments else "",
    )


def _arguments(advice: Advice) -> list[object]:
    match advice.action:
        case "plan" | "practise":
            return ["practice"]
        case "more-time":
            return ["practice", "--minutes", advice.minutes]
        case "learn":
            return ["learn", advice.topic]
        case "topic":
            return ["practice", "--topic", advice.topic]
        case "rest":
            return []
