"""Options that mean the same in every command."""

from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from quizgen.bank_choice import BankChoice
from quizgen.cli.language import interface_language
from quizgen.cli.output import report_set_aside
from quizgen.errors import QuizgenError
from quizgen.wording import LANGUAGE_VARIABLE, LANGUAGES

if TYPE_CHECKING:
    from quizgen.questions.bank import Bank

DEFAULT_QUESTIONS = 10
_DOCUMENTS = (".pdf", ".doc", ".docx", ".pptx", ".xls", ".xlsx")

Completer = Callable[[click.Context, click.Parameter, str], list[str]]


def _completing(names: Callable[["Bank"], Iterable[str]]) -> Completer:
    """Shell completion from the built-in bank; a keypress must not run a user's own."""

    def complete(_: click.Context, __: click.Parameter, start: str) -> list[str]:
        from quizgen.questions.bank import open_bank

        return [name for name in names(open_bank()) if name.startswith(start)]

    return complete


def _recovered(context: click.Context, parameter: click.Parameter, path: Path) -> Path:
    """A quiz's folder or record, made whole first if the run that wrote it was killed."""
    from quizgen.files import folder_of
    from quizgen.output_folder import recover

    if folder := recover(folder_of(path)):
        report_set_aside(folder, interface_language())
    click.Path(exists=True).convert(path, parameter, context)
    return path


question_ids = _completing(lambda bank: bank.ids())

quiz_folder = click.argument(
    "folder", metavar="DIR", type=click.Path(path_type=Path), callback=_recovered
)
count = click.option("-n", "count", type=click.IntRange(1), metavar="N")
lang = click.option(
    "--lang",
    type=click.Choice(LANGUAGES, case_sensitive=False),
    envvar=LANGUAGE_VARIABLE,
    callback=lambda *_: interface_language(),
)
# For a command whose function takes no language: its help and its errors still have one.
interface_lang = click.option(
    "--lang", type=click.Choice(LANGUAGES, case_sensitive=False), expose_value=False
)
seed = click.option("--seed", metavar="SEED")
force = click.option("--force", is_flag=True)
as_json = click.option("--json", "as_json", is_flag=True)
topics = click.option(
    "--topic",
    "topics",
    multiple=True,
    metavar="TOPIC",
    shell_complete=_completing(lambda bank: bank.catalogue.topics),
)
levels = click.option(
    "--level", "levels", multiple=True, type=click.IntRange(1, 3), metavar="1|2|3"
)
misconceptions = click.option(
    "--misconception",
    "misconceptions",
    multiple=True,
    metavar="ID",
    shell_complete=_completing(lambda bank: bank.catalogue.misconceptions),
)
questions = click.option(
    "--question",
    "questions",
    multiple=True,
    metavar="ID[:name=value,…]",
    shell_complete=question_ids,
)
labs = click.option("--labs", is_flag=True)


def page_out(default: str | None = None) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """`--out FILE`, for a web page."""
    return click.option(
        "--out",
        type=click.Path(path_type=Path),
        metavar="FILE",
        default=default,
        show_default=True,
        callback=lambda _, __, path: path and _page_path(path),
    )


def _page_path(path: Path) -> Path:
    """A name under which a browser opens the page."""
    if path.suffix.lower() in _DOCUMENTS:
        raise QuizgenError("files.not-a-page", path=path, page=path.with_suffix(".html"))
    return path if path.suffix or path.exists() else path.with_suffix(".html")


def banks(command: Callable[..., None]) -> Callable[..., None]:
    """`--bank` and `--only-bank`, which reach the command as one `BankChoice` named `banks`."""
    folder = click.Path(exists=True, file_okay=False, path_type=Path)

    @click.option("--bank", multiple=True, metavar="DIR", type=folder)
    @click.option("--only-bank", multiple=True, metavar="DIR", type=folder)
    @wraps(command)
    def with_choice(bank: tuple[Path, ...], only_bank: tuple[Path, ...], **others: Any) -> None:
        command(banks=BankChoice((*only_bank, *bank), built_in=not only_bank), **others)

    return with_choice
