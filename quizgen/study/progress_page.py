"""Progress as one HTML page, with charts."""

from quizgen.figures import bar_chart, line_chart
from quizgen.markup import Block
from quizgen.questions.bank import Bank
from quizgen.render.commands import same_setting
from quizgen.render.pages import page
from quizgen.study.learner_state import AVOIDED_TO_CLEAR
from quizgen.study.plan.verdict import readiness_text
from quizgen.study.progress import Progress, ProgressWords, other_work, percent, practice_command
from quizgen.wording import words


def progress_page(progress: Progress, bank: Bank, lang: str) -> bytes:
    t = words("study", lang)["progress"]
    return page(
        "study/progress.html",
        title=bank.heading(t["title"], lang),
        lang=lang,
        styles=["study/progress.css"],
        w=t,
        progress=progress,
        readiness=readiness_text(progress.readiness, bank, lang),
        r=words("plan", lang)["readiness"],
        ahead_words=words("plan", lang)["ahead"],
        other_work=other_work(progress, t),
        percent=percent,
        explained={m.id: bank.catalogue.explain(m.id, lang) for m in progress.misconceptions},
        commands={m.id: practice_command(m, bank, lang) for m in progress.misconceptions},
        start_command=same_setting("practice", banks=bank.choice, lang=lang),
        needed=AVOIDED_TO_CLEAR,
        mastery_chart=_mastery_chart(progress, t),
        trend_chart=trend_chart(progress, t) if len(progress.trend) > 1 else "",
    )


def _mastery_chart(progress: Progress, t: ProgressWords) -> Block:
    topics = [topic for topic in progress.topics if topic.questions]
    return bar_chart(
        [topic.name for topic in topics],
        {t["mastery_percent"]: [100 * topic.mastery for topic in topics]},
        caption=t["mastery_is"],
        value_label=t["mastery_percent"],
        corner=t["topic"],
        places=0,
        full=100,
    )


def trend_chart(progress: Progress, t: ProgressWords) -> Block:
    return line_chart(
        range(progress.days - len(progress.trend) + 1, progress.days + 1),
        {t["right_percent"]: [100 * (day.accuracy or 0) for day in progress.trend]},
        caption=t["trend_caption"],
        x_label=t["day_number"],
        y_label=t["right_percent"],
        places=0,
        y_range=(0, 100),
    )
