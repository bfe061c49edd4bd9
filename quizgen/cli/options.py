"""Options that mean the same in every command."""

from pathlib import Path

import click

from quizgen.templating import LANGUAGES

lang = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    default="en",
    envvar="QUIZGEN_LANG",
    show_default=True,
    help="The language of what you read. QUIZGEN_LANG sets the default.",
)
seed = click.option(
    "--seed", metavar="S", help="Repeat an earlier run's numbers. The default is a fresh seed."
)
banks = click.option(
    "--bank",
    "banks",
    multiple=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="Add a folder of your own questions. It is Python, and runs as such.",
)
force = click.option("--force", is_flag=True, help="Replace what an earlier run wrote there.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON for a program to read.")
topics = click.option(
    "--topic", "topics", multiple=True, metavar="T", help="Only this topic. May be repeated."
)
levels = click.option(
    "--level",
    "levels",
    multiple=True,
    type=click.IntRange(1, 3),
    metavar="1|2|3",
    help="Only this level, from easy to hard. May be repeated.",
)
misconceptions = click.option(
    "--misconception",
    "misconceptions",
    multiple=True,
    metavar="ID",
    help="Only questions that can diagnose it. May be repeated.",
)
questions = click.option(
    "--question",
    "questions",
    multiple=True,
    metavar="ID[:name=value,…]",
    help="Exactly these questions, in this order, with any givens pinned.",
)
labs = click.option("--labs", is_flag=True, help="Include labs, which need a computer to answer.")
