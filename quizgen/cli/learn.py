import sys
from pathlib import Path

import click

from quizgen.bank_choice import BankChoice
from quizgen.cli import options, worded
from quizgen.cli.output import report_kept
from quizgen.errors import QuizgenError
from quizgen.wording import Language, words


@click.command("learn", cls=worded.Command)
@click.argument("topic", metavar="[TOPIC]", required=False)
@options.page_out()
@options.force
@options.banks
@options.lang
def command(
    topic: str | None, out: Path | None, force: bool, banks: BankChoice, lang: Language
) -> None:
    from quizgen.questions.bank import open_bank
    from quizgen.quiz.lessons import lessons_in, worded_lesson

    bank = open_bank(banks)
    lessons = lessons_in(bank, lang)
    by_title = {lesson.text.title(lang).casefold(): name for name, lesson in lessons.items()}
    topics = [by_title.get(topic.casefold()) or bank.topic_id(topic)] if topic else list(lessons)
    if not topics:
        raise QuizgenError("study.no-lessons")
    if out:
        from quizgen.files import require_writable, write_file
        from quizgen.render.handbook import handbook_page

        require_writable(out, force=force)
        worded_lesson(bank, topics[0], lang)  # a topic may have none
        report_kept(write_file(out, handbook_page(bank, topics, lang), force=force), lang)
        click.echo(words("lessons", lang)["wrote"].format(path=out))
    elif topic:
        from quizgen.quiz.build import fresh_seed
        from quizgen.study.drawing import QuestionDrawer
        from quizgen.study.history import open_history
        from quizgen.study.plan.steps import LessonSession
        from quizgen.study.scheduling import utc_now
        from quizgen.terminal.plan import PlanShell

        worded_lesson(bank, topics[0], lang)  # before a history is made for nothing
        # Sent to a pager or a file, a question would wait unseen for the keyboard.
        has_keyboard = bool(sys.stdin and sys.stdin.isatty())
        is_unseen = has_keyboard and not sys.stdout.isatty()
        is_paged = has_keyboard and not is_unseen  # otherwise it is printed whole, from its top
        drawer = QuestionDrawer(bank, fresh_seed(), lang)
        with open_history(bank.subject) as history:
            session = LessonSession(
                bank, history, drawer, topics[0], checks=not is_unseen, uses_bookmarks=is_paged
            )
            PlanShell(bank, lang, utc_now()).run(session, utc_now)
    else:
        from quizgen.study.history import open_history
        from quizgen.terminal.lessons import print_contents

        with open_history(bank.subject, writing=False) as history:
            print_contents(bank, lang, history.journal.read().lessons)
