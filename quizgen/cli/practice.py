import click

from quizgen.bank_choice import BankChoice
from quizgen.cli import options, worded
from quizgen.errors import QuizgenError
from quizgen.wording import Language, words


@click.command("practice", cls=worded.TopicsCommand)
@click.option("--by", metavar="DATE")
@click.option("--minutes", type=int, metavar="M")
@options.count
@options.topics
@options.levels
@options.misconceptions
@options.questions
@options.labs
@options.banks
@options.lang
@options.seed
def command(
    by: str | None,
    minutes: int | None,
    count: int | None,
    topics: tuple[str, ...],
    levels: tuple[int, ...],
    misconceptions: tuple[str, ...],
    questions: tuple[str, ...],
    labs: bool,
    banks: BankChoice,
    lang: Language,
    seed: str | None,
) -> None:
    from quizgen.questions.bank import open_bank
    from quizgen.questions.draws import Rng
    from quizgen.quiz import selection
    from quizgen.quiz.build import fresh_seed
    from quizgen.render.commands import same_setting
    from quizgen.study.drawing import QuestionDrawer
    from quizgen.study.history import open_history
    from quizgen.study.plan.goal import local_day, means_no_goal, read_date
    from quizgen.study.plan.outline import date_text
    from quizgen.study.practice import PracticeSession
    from quizgen.study.queues import FixedQueue, Queue, ReviewQueue
    from quizgen.study.scheduling import utc_now
    from quizgen.terminal.practice import PracticeShell

    if questions and (topics or levels or misconceptions):
        raise QuizgenError("study.question-with-filter")
    seed = fresh_seed() if seed is None else seed
    bank = open_bank(banks)
    t, now = words("plan", lang), utc_now()
    if by is not None and means_no_goal(by):
        with open_history(bank.subject) as history:
            history.journal.clear_goal()
        click.echo(t["goal_cleared"])
        return
    day = None if by is None else read_date(by, local_day(now))
    is_plain = not (count or topics or levels or misconceptions or questions or labs)
    queue: Queue
    if questions:
        entries = selection.named(bank, questions, count)
        queue, count = FixedQueue(bank, entries), len(entries)
    else:
        filters = selection.Filters(topics, levels, misconceptions, labs).with_ids(bank)
        templates = selection.matching(bank, filters, lang)
        queue = ReviewQueue(templates, filters.misconceptions, Rng(seed))
    shell = PracticeShell(lang, same_setting("progress", banks=banks, lang=lang))
    drawer = QuestionDrawer(bank, seed, lang)
    with open_history(bank.subject) as history:
        if is_new_goal := day is not None or minutes is not None:
            saved = history.journal.set_goal(day, minutes, now=now)
            if not is_plain:
                click.echo(
                    t["goal_saved"].format(date=date_text(saved.day, lang), minutes=saved.minutes)
                )
        if passed := history.journal.drop_passed_goal(now):
            click.echo(t["goal_passed"].format(date=date_text(passed.day, lang)))
        if is_plain and (goal := history.journal.goal()):
            from quizgen.study.plan.session import PlanSession
            from quizgen.terminal.plan import PlanShell

            today = PlanSession(bank, history, drawer, goal, queue, now)
            PlanShell(bank, lang, now, is_new_goal=is_new_goal).run(today, utc_now)
            return
        session = PracticeSession(history, queue, drawer, count or options.DEFAULT_QUESTIONS)
        shell.run(session, utc_now)
