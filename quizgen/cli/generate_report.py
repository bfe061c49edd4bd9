"""What `generate` says when it is done: where things are, what changed, and the next step."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from pathlib import Path

import click

from quizgen.cli.generate_replacing import Replacement, same_papers
from quizgen.cli.generate_request import Request
from quizgen.cli.language import interface_language
from quizgen.cli.output import report_set_aside
from quizgen.cli.paper_length import minutes_of, paper_length
from quizgen.decimals import trimmed
from quizgen.errors import MOST_LISTED
from quizgen.formats import FORMATS
from quizgen.grading.typed import quoted
from quizgen.output_folder import OutputFolder
from quizgen.quiz.build import repeated_versions
from quizgen.quiz.folder import (
    ANSWER_SHEET,
    KEY,
    PRACTICE_PAGE,
    STUDENT,
    page_name,
)
from quizgen.quiz.record import Quiz, Student, Version
from quizgen.render.commands import command_line, shell_words
from quizgen.render.folder import Outputs
from quizgen.wording import Language, default_language, words

_SHORTEST_SECRET_SEED = 20
_STUDENTS_SHOWN = 3


def report(
    quiz: Quiz,
    written: OutputFolder,
    outputs: Outputs,
    for_all_versions: dict[str, str],
    earlier: Quiz | None,
    done: Replacement,
    remarks: Iterable[str],
) -> None:
    folder = written.path
    t, first, suffix = words("commands", quiz.lang), quiz.versions[0], outputs.formats[0]
    paths = {
        "quiz": folder / page_name(STUDENT, first.id, suffix),
        "sheet": folder / ANSWER_SHEET.format(first.id),
        "key": folder / page_name(KEY, first.id, suffix),
    }
    if outputs.self_check:
        paths["practice"] = folder / PRACTICE_PAGE.format(first.id)
    paths |= {line: folder / name for line, name in for_all_versions.items()}
    if done.class_sheet:
        paths["class_sheet"] = folder / done.class_sheet
        if all(FORMATS[name].paged for name in outputs.formats) and not outputs.self_check:
            del paths["sheet"]  # the class writes on the papers

    counts = {"questions": len(first.questions), "versions": len(quiz.versions)}
    click.echo(t["wrote"].format(folder=folder, **counts))
    others = ", ".join(f".{name}" for name in outputs.formats[1:])
    for name, path in paths.items():
        also = t["also"].format(suffixes=others) if others and name in ("quiz", "key") else ""
        click.echo(f"  {t[name].format(path=path)}{also}")
    if "class_sheet" in paths:
        click.echo(t["hand_out"].format(path=folder / STUDENT))
    for line in remarks:
        click.echo(line)
    if first.students:
        shares = (t["share"].format(version=v.id, count=len(v.students)) for v in quiz.versions)
        click.echo(t["shared"].format(shares=t["comma"].join(shares)))
    if roster := quiz.roster():
        students = t["comma"].join(_some_students(roster))
        click.echo(t["roster_read"].format(count=len(roster), students=students))
        if not (earlier and earlier.roster()):
            click.echo(t["add_student"].format(folder=folder))
    for warning in _warnings(quiz, folder, earlier, done):
        click.echo(warning, err=True)
    report_set_aside(written, quiz.lang)
    several = len(quiz.versions) > 1 or bool(first.students)
    if quiz.layout.interview and not several:
        click.echo(t["next_interview"].format(quiz=paths["quiz"], key=paths["key"]))
        return
    step, answers = _next_step(quiz, paths, outputs, several=several)
    lang = interface_language()
    language = [] if lang == default_language() else ["--lang", lang]  # for the errors of `grade`
    command = command_line("grade", folder, answers, *language)
    click.echo(f"{t[step].format(path=answers)}\n  {command}")
    if step == "next_class_rows" and several:  # many versions, and no class list
        click.echo(f"{t['next_export']}\n  {command_line('export', folder, '--to', 'moodle')}")


def choice_lines(quiz: Quiz, request: Request) -> Iterator[str]:
    """What the language, `--minutes`, `--spec` or `--unlike` came to."""
    t, paper = words("commands", quiz.lang), quiz.versions[0]
    if ids := request.lacking_language(quiz):
        yield t["lack_language"].format(count=len(ids), ids=t["comma"].join(ids[:MOST_LISTED]))
    if request.minutes:
        yield t["filled"].format(minutes=minutes_of(paper.questions), wanted=request.minutes)
    if request.spec and not request.models:
        yield paper_length(paper.questions, quiz.lang)
    if not request.models:
        return
    from quizgen.quiz.own_text import described
    from quizgen.quiz.unlike import overlap

    model, shared = request.models[0].versions[0], overlap(quiz, request.models)
    yield t["overlap"].format(
        paths=t["comma"].join(map(str, request.unlike)),
        count=len(shared),
        questions=len(paper.questions),
    )
    for number in shared:
        yield f"  {number}. {described(paper.questions[number - 1])}".rstrip()
    points, before = (trimmed(version.points, 2) for version in (paper, model))
    yield t["points_against"].format(points=points, before=before)
    if earlier_minutes := minutes_of(model.questions):
        yield t["minutes_against"].format(
            minutes=minutes_of(paper.questions), before=earlier_minutes
        )
    if quiz.layout.date and quiz.layout.date == request.models[0].layout.date:
        yield t["same_date"].format(date=quiz.layout.date, spec=request.spec)


def dropped_formats(earlier: Sequence[str], outputs: Outputs, lang: Language) -> Iterator[str]:
    """A run replaces the whole quiz, which surprises someone who meant to add Word to their PDF."""
    for name in earlier:
        if FORMATS[name].paged and name not in outputs.formats:
            yield words("commands", lang)["format_dropped"].format(name=name)


def _some_students(roster: Collection[Student]) -> list[str]:
    """A few as they were read. Names outside ASCII come first, as a wrong encoding spoils those."""
    shown = sorted(roster, key=lambda student: student.name.isascii())[:_STUDENTS_SHOWN]
    names = [quoted(" ".join(dict.fromkeys([s.id, s.name or s.id]))) for s in shown]
    return names + ["…"] * (len(roster) > len(shown))


def _next_step(
    quiz: Quiz, paths: dict[str, Path], outputs: Outputs, *, several: bool
) -> tuple[str, Path]:
    """What to do next, and the file or folder that will then hold the answers."""
    if outputs.self_check and several:
        return "next_saved_sheets", Path("answers")
    if outputs.self_check:
        return "next_saved_sheet", Path(paths["sheet"].name)
    if "class_sheet" in paths:
        return "next_class_sheet" if quiz.roster() else "next_class_rows", paths["class_sheet"]
    fillable = any(FORMATS[name].fillable for name in outputs.formats)
    return "next_sheet_or_page" if fillable else "next_sheet", paths["sheet"]


def _warnings(quiz: Quiz, folder: Path, earlier: Quiz | None, done: Replacement) -> Iterator[str]:
    t = words("commands", quiz.lang)
    if repeats := repeated_versions(quiz):
        yield t["repeats"].format(count=repeats)
    if done.class_sheet and len(quiz.seed) < _SHORTEST_SECRET_SEED:
        yield t["short_seed"]
    for name in done.filled_class_sheets:
        yield t["sheet_kept"].format(path=folder / name)
    if earlier is None:
        return
    ids = {version.id for version in quiz.versions}
    gone = sum(version.id not in ids for version in earlier.versions)
    same = same_papers(earlier, quiz)
    changed = len(earlier.versions) - gone - len(same)
    unchanged = sum(_marking(old) == _marking(new) for old, new in same)
    counts = {"changed": changed, "keys_changed": len(same) - unchanged, "removed": gone}
    yield from (t[name].format(count=count) for name, count in counts.items() if count)
    now = {student.id: version.id for student, version in quiz.roster().items()}
    if moved := sum(now.get(s.id, v.id) != v.id for s, v in earlier.roster().items()):
        yield t["moved"].format(count=moved)
    if quiz.seed != earlier.seed:
        yield t["earlier_seed"].format(seed=shell_words(earlier.seed))
    elif unchanged:
        yield t["unchanged"].format(count=unchanged)
    elif changed:
        yield t["same_seed"]
    if done.earlier_record:
        line = "earlier_record" if any(counts.values()) else "record_kept"
        yield t[line].format(path=done.earlier_record)


def _marking(version: Version) -> list[tuple[str, float]]:
    """The key and the points of each part. An open question's key is its rubric."""
    return [(part.key or question.solution, part.points) for question, part in version.parts()]
