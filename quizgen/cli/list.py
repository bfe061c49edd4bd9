from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from quizgen.bank_choice import BankChoice
from quizgen.cli import options, worded
from quizgen.cli.output import print_json, progress_bar, report_kept
from quizgen.errors import Message, QuizgenError
from quizgen.wording import Language, words

if TYPE_CHECKING:
    from quizgen.questions.bank import Bank
    from quizgen.questions.catalogue import Catalogue
    from quizgen.questions.template import Template
    from quizgen.quiz.selection import Filters


@click.command("list", cls=worded.Command)
@options.topics
@options.levels
@options.misconceptions
@options.banks
@options.lang
@options.as_json
@options.page_out()
@options.force
def command(
    topics: tuple[str, ...],
    levels: tuple[int, ...],
    misconceptions: tuple[str, ...],
    banks: BankChoice,
    lang: Language,
    as_json: bool,
    out: Path | None,
    force: bool,
) -> None:
    from quizgen.cli.replacements import print_replacements
    from quizgen.questions.bank import open_bank
    from quizgen.quiz.selection import Filters, matching

    if out and as_json:
        why = Message("generate.out-is-a-page")
        raise QuizgenError("generate.contradiction", option="--out", other="--json", why=why)
    bank, filters = open_bank(banks), Filters(topics, levels, misconceptions, labs=True)
    if out:
        _write_catalogue(bank, filters, lang, out, force=force)
        return
    templates = matching(bank, filters, lang=None)
    if as_json:
        print_json([_as_json(template, bank, lang) for template in templates])
        return
    lines = _question_lines(templates, bank, lang)
    click.echo("\n".join([*lines, *_misconception_lines(templates, bank.catalogue, lang)]))
    _print_other_lists(bank, lang)
    print_replacements(bank, lang)


def _write_catalogue(
    bank: "Bank", filters: "Filters", lang: Language, out: Path, *, force: bool
) -> None:
    from quizgen.files import require_writable, write_file
    from quizgen.render.catalogue_page import catalogue_page, listed

    require_writable(out, force=force)
    w, found = words("catalogue", lang), listed(bank, filters)
    if not found:
        raise QuizgenError("selection.no-match")
    if not (questions := [question for question in found if lang in question.titles]):
        raise QuizgenError("selection.no-language", lang=lang)
    with progress_bar(w["drawing"], len(questions)) as advance:
        page = catalogue_page(bank, questions, lang, advance)
    report_kept(write_file(out, page, force=force), lang)
    interview = sum(question.key == "interview" for question in questions)
    click.echo(
        w["wrote"].format(path=out, questions=len(questions) - interview, interview=interview)
    )
    if left_out := len(found) - len(questions):
        click.echo(w["left_out"].format(count=left_out), err=True)


def _as_json(template: "Template", bank: "Bank", lang: str) -> dict[str, object]:
    replaced = bank.replaced(template.id)
    return {
        "id": template.id,
        "topic": template.topic,
        "level": template.level,
        "title": template.text.title(lang),
        "givens": list(template.draws),
        "misconceptions": template.diagnoses,
        "languages": template.text.languages,
        "lab": template.lab,
        "minutes": template.minutes,
        "core": template.core,
        **({"replaced": replaced} if replaced else {}),
    }


def _question_lines(templates: list["Template"], bank: "Bank", lang: str) -> Iterator[str]:
    t, catalogue = words("list", lang), bank.catalogue
    for topic, members in groupby(templates, key=lambda template: template.topic):
        yield click.style(
            t["topic"].format(name=catalogue.topic_name(topic, lang), id=topic), bold=True
        )
        for template in members:
            heading = [template.text.title(lang)]
            if template.lab:
                heading.append(t["lab"])
            if replaced := bank.replaced(template.id):
                heading.append(t["marks"][replaced])
            level = t["level"].format(level=template.level)
            yield f"  {_id_column(template.id)} {level}  {' '.join(heading)}"
            if template.draws:
                yield click.style(
                    f"      {t['givens'].format(names=', '.join(template.draws))}", dim=True
                )
            if names := [catalogue.misconception_name(each, lang) for each in template.diagnoses]:
                yield click.style(
                    f"      {t['diagnoses'].format(names=t['comma'].join(names))}", dim=True
                )
        yield ""


def _misconception_lines(
    templates: list["Template"], catalogue: "Catalogue", lang: str
) -> Iterator[str]:
    t = words("list", lang)
    if ids := dict.fromkeys(each for template in templates for each in template.diagnoses):
        yield click.style(t["misconceptions"], bold=True)
    for each in ids:
        name, belief = catalogue.misconception_name(each, lang), catalogue.belief(each, lang)
        text = belief if name == belief else t["misconception"].format(name=name, belief=belief)
        yield f"  {_id_column(each)} {text}"


def _print_other_lists(bank: "Bank", lang: str) -> None:
    """Only the commands: reading those files would slow this list down."""
    from quizgen.questions.bank_files import CODING_FOLDER, INTERVIEW_FOLDER
    from quizgen.render.commands import same_setting

    lists = {INTERVIEW_FOLDER: ("interview", "--list"), CODING_FOLDER: ("code", "list")}
    t, gap = words("list", lang)["elsewhere"], "\n"
    for name, arguments in lists.items():
        if any((folder / name).is_dir() for folder in bank.folders):
            command = same_setting(*arguments, banks=bank.choice, lang=lang)
            click.echo(gap + t[name].format(command=command))
            gap = ""


def _id_column(name: str) -> str:
    return click.style(f"{name:<28}", fg="cyan")
