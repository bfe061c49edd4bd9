from pathlib import Path

import click

from quizgen.bank_choice import BankChoice
from quizgen.cli import options, worded
from quizgen.cli.output import print_json, report_kept
from quizgen.wording import Language, words


@click.command("progress", cls=worded.Command)
@options.banks
@options.lang
@options.as_json
@options.page_out()
@options.force
def command(
    banks: BankChoice, lang: Language, as_json: bool, out: Path | None, force: bool
) -> None:
    from quizgen.questions.bank import open_bank
    from quizgen.study.history import open_history
    from quizgen.study.progress import other_work, rounded, summarize
    from quizgen.study.scheduling import utc_now

    bank, t = open_bank(banks), words("study", lang)["progress"]
    with open_history(bank.subject, writing=False) as history:
        learner, totals = history.learner_state(), history.daily_totals()
        record = history.journal.read()
    progress = summarize(learner, totals, record, bank, lang, utc_now())
    if out:
        from quizgen.files import write_file
        from quizgen.study.progress_page import progress_page

        page = progress_page(progress, bank, lang)
        report_kept(write_file(out, page, force=force), lang)
        click.echo(t["wrote"].format(path=out), err=as_json)
    if as_json:
        print_json(rounded(progress))
    if as_json or out:
        return

    from quizgen.render import terminal
    from quizgen.render.commands import same_setting
    from quizgen.study.plan.outline import days_text
    from quizgen.terminal.days_ahead import days_view
    from quizgen.terminal.progress import progress_view

    practice = same_setting("practice", banks=banks, lang=lang)
    if bank.subject and bank.title(lang):
        click.secho(bank.heading(t["title"], lang), bold=True)
    console = terminal.console()
    if not progress.answers:
        click.echo("\n".join([*other_work(progress, t), t["empty"], f"  {practice}"]))
        if days := days_text(progress.readiness.days_ahead, bank, lang):
            console.print("", days_view(days, lang))
        return
    for view in progress_view(progress, bank, lang):
        console.print(view, crop=False)
