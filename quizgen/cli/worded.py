"""Commands whose help and usage errors are in the interface language.

The text is in `wording/help.toml`, which is read only when it is to be shown.
"""

import re
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

import click

from quizgen.cli import options
from quizgen.cli.help_layout import HelpLayout, help_words, worded_metavars
from quizgen.cli.language import interface_language
from quizgen.errors import Message, unknown
from quizgen.wording import words

if TYPE_CHECKING:
    from click.shell_completion import CompletionItem

_SPEC_FILE = re.compile(r"[^-].*\.toml", re.IGNORECASE)


class _Translated(str):
    """One of click's sentences in Chinese. Click fills it with English punctuation."""

    def format(self, /, *args: Any, **fields: Any) -> str:
        for name in fields.keys() & {"possibility", "possibilities", "choices"}:
            names = (each.strip("'") for each in fields[name].split(", "))
            fields[name] = "、".join(f"“{each}”" for each in names)
        return super().format(*args, **fields).replace("。 ", "。")


def translate_click() -> None:
    """Give click our wording in place of gettext, which reads only compiled catalogues and takes
    its language only from the environment."""

    def gettext(message: str) -> str:
        lang = interface_language()
        translation = None if lang == "en" else words("click", lang).get(message)
        return _Translated(translation) if translation else message

    def ngettext(singular: str, plural: str, count: int) -> str:
        return gettext(singular if count == 1 else plural)

    for module in (click.core, click.exceptions, click.formatting, click.parser, click.types):
        vars(module).update(_=gettext, ngettext=ngettext)


def usage_error(problem: Message) -> click.UsageError:
    return click.UsageError(problem.worded(interface_language()), click.get_current_context())


class _Context(click.Context):
    formatter_class = HelpLayout


class Command(click.Command):
    """Takes `--lang`, whether or not its function does."""

    context_class = _Context

    def __init__(
        self, *args: Any, sections: Mapping[str, str] | None = None, **settings: Any
    ) -> None:
        """`sections` divides a long list of options: under each heading's key, its first option."""
        super().__init__(*args, **settings)
        self._section_at = {option: key for key, option in (sections or {}).items()}
        self.help_key = self.name or ""
        if not any(parameter.name == "lang" for parameter in self.params):
            options.interface_lang(self)

    def get_short_help_str(self, limit: int = 45) -> str:
        return _summary(self.help_key)

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        assert isinstance(formatter, HelpLayout)
        t = help_words()
        own = t["commands"][self.help_key]
        with formatter.indentation():
            for paragraph in filter(None, [own["summary"], own.get("details")]):
                formatter.write_paragraph()
                formatter.write_text(paragraph)
            with formatter.section(t["examples" if len(own["examples"]) > 1 else "example"]):
                for example in own["examples"]:
                    formatter.write_line(example)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        self._word_options(ctx)
        if not self._section_at:
            super().format_options(ctx, formatter)
            return
        assert isinstance(formatter, HelpLayout)
        headings: dict[str, str] = help_words()["commands"][self.help_key]["sections"]
        sections: dict[str, list[tuple[str, str]]] = {}
        for option in self.get_params(ctx):
            if key := self._section_at.get(option.opts[0]):
                rows = sections[headings[key]] = []
            rows.extend(filter(None, [option.get_help_record(ctx)]))
        formatter.write_sections(sections)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list["CompletionItem"]:
        self._word_options(ctx)
        return super().shell_complete(ctx, incomplete)

    def _word_options(self, ctx: click.Context) -> None:
        t = help_words()
        texts = t["options"] | t["commands"][self.help_key].get("options", {})
        for option in self.get_params(ctx):
            if isinstance(option, click.Option):
                text = texts.get(max(option.opts, key=len).lstrip("-"), "")
                option.help = text.format(questions=options.DEFAULT_QUESTIONS)

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        takes_spec = any(parameter.name == "spec" for parameter in self.params)
        if takes_spec and args and _SPEC_FILE.fullmatch(args[0]) and not ctx.resilient_parsing:
            raise usage_error(Message("usage.spec-without-option", path=args[0]))
        try:
            return super().parse_args(ctx, args)
        except click.BadParameter as error:
            if error.param is None:
                raise
            if isinstance(error, click.MissingParameter):  # click builds this one from fragments
                raise usage_error(_missing(error.param)) from None
            error.param_hint = _quoted(error.param)
            raise


class TopicsCommand(Command):
    """Says where a topic goes. `learn` takes one bare, so people try that elsewhere too."""

    allow_extra_args = True

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        extra = super().parse_args(ctx, args)
        if extra and not ctx.resilient_parsing:
            raise usage_error(Message("usage.bare-topic", typed=" ".join(extra)))
        return extra


class Group(Command, click.Group):
    command_class = Command

    def subcommand_key(self, name: str) -> str:
        return f"{self.help_key}-{name}"

    def add_command(self, cmd: click.Command, name: str | None = None) -> None:
        assert isinstance(cmd, Command)
        cmd.help_key = self.subcommand_key(cmd.help_key)
        super().add_command(cmd, name)

    def command_sections(self, ctx: click.Context) -> dict[str, Sequence[str]]:
        """The subcommands under each heading of the help."""
        return {help_words()["subcommands"]: self.list_commands(ctx)}

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        assert isinstance(formatter, HelpLayout)
        formatter.write_sections(
            {
                heading: [(name, _summary(self.subcommand_key(name))) for name in names]
                for heading, names in self.command_sections(ctx).items()
            }
        )

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        # Click suggests only among commands that are already loaded.
        names = self.list_commands(ctx)
        if args[0] not in names and not ctx.resilient_parsing:
            raise usage_error(unknown("command", args[0], names))
        return super().resolve_command(ctx, args)


def _summary(help_key: str) -> str:
    return str(help_words()["commands"][help_key]["summary"])


def _quoted(parameter: click.Parameter) -> str:
    is_option = isinstance(parameter, click.Option)
    name = parameter.opts[0] if is_option else worded_metavars(parameter.human_readable_name)
    return help_words()["quoted"].format(name=name)


def _missing(parameter: click.Parameter) -> Message:
    name = _quoted(parameter)
    if isinstance(parameter, click.Argument):
        return Message("usage.missing-argument", name=name)
    if isinstance(parameter.type, click.Choice):
        return Message("usage.missing-choice", name=name, choices=list(parameter.type.choices))
    return Message("usage.missing-option", name=name)
