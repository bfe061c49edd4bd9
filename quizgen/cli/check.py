from collections.abc import Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.bank_choice import BankChoice
from quizgen.cli import options, worded
from quizgen.cli.help_layout import cells
from quizgen.cli.language import interface_language
from quizgen.cli.output import print_json, progress_bar
from quizgen.errors import QuizgenError
from quizgen.wording import Language, words

if TYPE_CHECKING:
    from quizgen.checking.entries import Entry
    from quizgen.checking.trials import Trial

_NUMBER_COLUMNS = (1, 3)


@click.command("check", cls=worded.Command)
@click.argument("ids", metavar="[ID]…", nargs=-1, shell_complete=options.question_ids)
@options.topics
@click.option("--spec", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@options.banks
@click.option(
    "--seeds", type=click.IntRange(1, 20_000), metavar="N", default=200, show_default=True
)
@options.as_json
def command(
    ids: tuple[str, ...],
    topics: tuple[str, ...],
    spec: Path | None,
    banks: BankChoice,
    seeds: int,
    as_json: bool,
) -> None:
    from quizgen.checking.entries import choose
    from quizgen.cli.replacements import print_replacements
    from quizgen.questions.bank import open_bank

    bank, lang = open_bank(banks), interface_language()
    trials = []
    if spec:
        from quizgen.cli.check_spec import check_spec

        if ids or topics:
            raise QuizgenError("own.spec-alone")
        trials = check_spec(spec, banks, seeds, quiet=as_json)
    chosen = [] if spec else choose(bank, ids, topics)
    trials += _tried(chosen, seeds, banks, words("check", lang)["progress"])
    groups = [list(group) for _, group in groupby(trials, key=lambda trial: trial.content)]
    if as_json:
        print_json([trial.as_data(lang) for trial in trials])
    elif chosen:
        click.echo("\n\n".join(_table(group, seeds, lang) for group in groups))
    print_replacements(bank, lang, err=as_json)
    if faults := [line for group in groups for line in _fault_lines(group, banks, lang)]:
        raise QuizgenError("common.text", text="\n".join(faults))


def _tried(chosen: list["Entry"], seeds: int, banks: BankChoice, label: str) -> list["Trial"]:
    """The bar counts the entries, or the seeds of a lone question."""
    from quizgen.checking.entries import try_entry
    from quizgen.checking.questions import try_question
    from quizgen.parallel import spread

    if [entry.content for entry in chosen] == ["question"]:
        with progress_bar(label, seeds) as advance:
            return [try_question(chosen[0].id, seeds=seeds, banks=banks, advance=advance)]
    trials = []
    with progress_bar(label, len(chosen)) as advance:
        for trial in spread(partial(try_entry, seeds=seeds, banks=banks), chosen):
            trials.append(trial)
            advance()
    return trials


def _table(trials: list["Trial"], seeds: int, lang: Language) -> str:
    """The trials of one kind of content. Only questions have variants and witnesses."""
    t, content = words("check", lang), trials[0].content
    about = t["contents"][content]
    rows = [[about["heading"], t["variants"], t["witness"], t["seconds"]]]
    for trial in trials:
        witness = t["witnessed"] if trial.witnessed else t["unwitnessed"]
        rows.append([trial.id, str(trial.distinct), witness, f"{trial.seconds:.2f}"])
    columns = (0, 1, 2, 3) if content == "question" else (0, 3)
    widths = {column: max(cells(row[column]) for row in rows) for column in columns}

    def padded(row: list[str], column: int) -> str:
        space = " " * (widths[column] - cells(row[column]))
        return space + row[column] if column in _NUMBER_COLUMNS else row[column] + space

    head, *body = ("  ".join(padded(row, column) for column in columns) for row in rows)
    lines = [click.style(f"{head}  {t['result']}", bold=True)]
    for line, trial in zip(body, trials, strict=True):
        result, colour = (t["fail"], "red") if trial.faults else (t["ok"], "green")
        lines.append(f"{line}  {click.style(result, fg=colour)}")
    passed = sum(not trial.faults for trial in trials)
    return "\n".join([*lines, about["passed"].format(count=passed, total=len(trials), seeds=seeds)])


def _fault_lines(trials: list["Trial"], banks: BankChoice, lang: Language) -> Iterator[str]:
    from quizgen.render.commands import same_setting

    t = words("check", lang)
    if failed := [trial for trial in trials if trial.faults]:
        summary = t["contents"][trials[0].content]["failed"]
        yield summary.format(count=len(failed), total=len(trials))
    for trial in failed:
        for fault in trial.faults:
            yield t["fault"].format(
                id=trial.id,
                seed=t["seed"].format(seed=fault.seed) if fault.seed else "",
                lang=t["lang"].format(lang=fault.lang) if fault.lang else "",
                problem=fault.problem.worded(lang),
            )
            if fault.seed:
                solve = ("solve", trial.id, "--seed", str(fault.seed))
                again = same_setting(*solve, banks=banks, lang=fault.lang or lang)
                yield f"  {t['see_it'].format(command=again)}"
