"""The few lines that the terminal shows after a class is marked."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from pathlib import Path
from textwrap import indent

import msgspec

from quizgen.classroom.marking.marks import ClassMarks
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.reporting import output
from quizgen.classroom.reporting.analysis import FOLLOWED_UP, Analysis
from quizgen.classroom.reporting.changes import Changes
from quizgen.classroom.reporting.gradebooks import grade_status, moodle_maximum
from quizgen.classroom.reporting.pages import bad_key_text
from quizgen.classroom.review import Finding, Place
from quizgen.decimals import trimmed
from quizgen.grading.typed import quoted
from quizgen.render import terminal
from quizgen.wording import words

_REVIEW_SHOWN = 5
_NAMES_SHOWN = 8


def summary_lines(
    marks: ClassMarks,
    found: Analysis,
    folder: Path,
    adjustment_files: Mapping[str, bool],
    changes: Changes,
) -> Iterator[str]:
    """`adjustment_files` says of each path whether it was given in this run."""
    quiz, lang = marks.quiz, marks.quiz.lang
    t = words("classroom", lang)["summary"]
    counts = Counter(map(grade_status, marks.papers))
    yield t["marked"].format(marked=counts["final"] + counts["provisional"], all=counts.total())
    if scores := found.scores:
        mean, median, most = (trimmed(x, 2) for x in (scores.mean, scores.median, marks.max))
        yield t["scores"].format(mean=mean, median=median, max=most)
        if found.left_out:
            yield t["left_out"].format(count=found.left_out)
    lists = {
        "carried_over": [Path(submission.source).name for submission in marks.carried_over],
        "gone": changes.students("gone"),
        "unsettled": changes.students("unsettled"),
        "rescored": changes.students("rescored", lang=lang),
        "settled": changes.students("settled"),
        "adjustments": [Path(path).name for path in adjustment_files],
        "earlier_adjustments": [
            Path(path).name for path, is_given in adjustment_files.items() if not is_given
        ],
        "ignored": [_who_and_where(paper, paper.place, lang) for paper in marks.ignored],
        "dropped": marks.dropped,
        "given": [part.label for part in marks.parts if part.label in marks.adjustments.given],
        "passed_over": marks.passed_over,
    }
    for key, names in lists.items():
        if names:
            yield terminal.plain(t[key].format(names=_shortened(names, t), count=len(names))).plain
        if key == "settled" and changes.all:
            reasons = Counter(c.why for c in changes.all if c.kind in ("rescored", "settled"))
            for why, count in reasons.most_common(_REVIEW_SHOWN):
                yield "  " + t["why"].format(why=why, count=count)
            yield t["changes"].format(path=folder / output.CHANGES)

    for _, group in groupby(found.bad_keys, key=lambda alert: alert.number):
        alerts = list(group)
        yield ""
        yield from (terminal.inline(bad_key_text(quiz, alert)).plain for alert in alerts)
        yield words("report", lang)["report"]["bad_key_line"]
        yield indent(alerts[0].line, "  ")
        if alerts[0].may_be_key:
            yield words("report", lang)["report"]["bad_key_instead"]

    if found.beliefs:
        yield ""
        yield t["beliefs"]
        for belief in found.beliefs[:FOLLOWED_UP]:
            yield f"  {terminal.inline(quiz.misconceptions[belief.id].belief).plain}"
            held, suspected = len(belief.holders), len(belief.suspects)
            phrase = t["both" if held and suspected else "held" if held else "suspected"]
            yield "    " + phrase.format(held=held, suspected=suspected, chances=belief.chances)
        yield t["follow_up"]
        yield f"  {found.follow_up}"

    yield from _review_lines(marks, folder, held=counts["provisional"] + counts["unmarked"])
    yield ""
    yield t["written"].format(report=folder / output.REPORT, folder=folder)
    if counts["final"] and moodle_maximum(marks):
        yield t["to_moodle"].format(path=folder / output.MOODLE)


def _review_lines(marks: ClassMarks, folder: Path, held: int) -> Iterator[str]:
    lang, path, review = marks.quiz.lang, folder / output.REVIEW, marks.review
    t = words("classroom", lang)["summary"]
    if notes := [entry for entry in review if not entry[1].holds_grade]:
        yield ""
        yield t["notes"].format(count=len(notes), path=path)
        yield from _examples(notes, lambda finding: finding.cause, t["and_alike"], lang)
    if doubts := [entry for entry in review if entry[1].holds_grade]:
        yield ""
        yield t["review"].format(count=len(doubts), path=path)
        yield from _examples(doubts, lambda finding: finding.worded(lang), t["and_more"], lang)
    if held:
        yield t["held_back"].format(count=held)
    for paper, finding in doubts:
        if finding.cause in ("unclear", "pending") and paper.known:
            is_unclear = finding.cause == "unclear"
            student = msgspec.json.encode(paper.student.id).decode()
            yield t["settle"] if is_unclear else t["settle_open"]
            yield terminal.plain(f'  marks.{student}."{finding.label}" = 0').plain
            yield from ['  unclear = "zero"'] * is_unclear
            break


def _examples(
    entries: Sequence[tuple[Paper, Finding]], kind: Callable[[Finding], str], more: str, lang: str
) -> Iterator[str]:
    """The first of each kind, for the first few kinds."""
    alike = defaultdict(list)
    for paper, finding in entries:
        alike[kind(finding)].append((paper, finding))
    for (paper, finding), *others in islice(alike.values(), _REVIEW_SHOWN):
        rest = more.format(count=len(others)) if others else ""
        yield terminal.plain(f"  {_who_and_where(paper, finding.place, lang)}{rest}").plain
        yield terminal.plain(f"    {finding.worded(lang)}").plain


def _who_and_where(paper: Paper, place: Place, lang: str) -> str:
    return " · ".join(dict.fromkeys(filter(None, [quoted(paper.student.id), place.worded(lang)])))


def _shortened(names: Sequence[str], t: Mapping[str, str]) -> str:
    distinct = list(dict.fromkeys(names))
    rest = len(distinct) - _NAMES_SHOWN
    return t["comma"].join(distinct[:_NAMES_SHOWN]) + t["and_more"].format(count=rest) * (rest > 0)
