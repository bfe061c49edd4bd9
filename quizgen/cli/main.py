"""The `quizgen` command: finds each subcommand when it is asked for, and reports errors."""

import errno
import gc
import io
import signal
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from quizgen.cli import language, worded
from quizgen.cli.help_layout import help_words
from quizgen.cli.language import interface_language
from quizgen.errors import Message, QuizgenError
from quizgen.system_errors import system_problem

# Each is `command` in the module of that name. Help lists them by who uses them most.
_AUDIENCES = {
    "learners": ("app", "learn", "practice", "interview", "code", "progress", "demo", "solve"),
    "instructors": ("list", "generate", "export", "grade", "trends"),
    "authors": ("new", "check"),
}
_COMMANDS = [name for names in _AUDIENCES.values() for name in names]
_MEANS_PLAN = ("plan", "goal", "schedule", "today", "计划")


@contextmanager
def _notes_shown() -> Iterator[None]:
    """What a run that fails or is stopped has to say about the files that it leaves."""
    try:
        yield
    except BaseException as error:
        for note in getattr(error, "__notes__", ()):
            text = note.worded(interface_language()) if isinstance(note, Message) else note
            click.echo(text, err=True)
        raise


class _Commands(worded.Group):
    def main(self, args: Sequence[str] | None = None, *others: Any, **settings: Any) -> Any:
        worded.translate_click()
        with language.settled(sys.argv[1:] if args is None else args):
            return super().main(args, *others, **settings)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = import_module(f"quizgen.cli.{cmd_name}").command
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0].lower() in _MEANS_PLAN and not ctx.resilient_parsing:
            raise worded.usage_error(Message("usage.plan-is-practice", typed=args[0]))
        return super().resolve_command(ctx, args)

    def command_sections(self, ctx: click.Context) -> dict[str, Sequence[str]]:
        headings = help_words()["audiences"]
        return {headings[audience]: names for audience, names in _AUDIENCES.items()}

    def subcommand_key(self, name: str) -> str:
        return name

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with _notes_shown():
                return super().invoke(ctx)
        except QuizgenError as error:
            raise click.ClickException(error.worded(interface_language())) from None
        except OSError as error:
            if error.errno == errno.EPIPE:
                raise  # click ends quietly when the reader has gone
            raise click.ClickException(system_problem(error).worded(interface_language())) from None


def _show_version(context: click.Context, _: click.Parameter, asked: bool) -> None:
    if asked and not context.resilient_parsing:
        from importlib.metadata import version

        click.echo(help_words()["version"].format(version=version("quizgen")))
        context.exit()


@click.group("quizgen", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("--version", is_flag=True, is_eager=True, expose_value=False, callback=_show_version)
def cli() -> None:
    pass


def main() -> None:
    # Math and Chinese must survive a pipe under any locale.
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    # Being told to stop unwinds like Ctrl-C, so no half-written folder or worker is left.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    # A run makes many objects and few cycles, so looking for them, at exit too, is mostly waste.
    gc.set_threshold(100_000)
    try:
        cli(prog_name="quizgen")
    finally:
        gc.freeze()
