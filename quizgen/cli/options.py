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
