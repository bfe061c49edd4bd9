from pathlib import Path

import click

from quizgen.cli import options, worded
from quizgen.cli.output import progress_bar, report_kept
from quizgen.wording import Language, words


@click.command("demo", cls=worded.Command)
@options.lang
@options.seed
@options.page_out("bagging-demo.html")
@options.force
def command(lang: Language, seed: str | None, out: Path, force: bool) -> None:
    from random import randrange

    from quizgen.files import require_writable, write_file

    require_writable(out, force=force)  # before the second that the run takes
    seed = str(randrange(100_000)) if seed is None else seed  # short: it is shown, and no secret
    with progress_bar(words("demo", lang)["fitting"], 2) as advance:
        from quizgen.demo.page import demo_page  # loading scikit-learn is most of the wait

        advance()
        page = demo_page(seed, lang)
        advance()
    report_kept(write_file(out, page, force=force), lang)
    click.echo(words("demo", lang)["wrote"].format(path=out))
