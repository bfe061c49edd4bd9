"""Whether a table of answers holds points, or a table of points holds answers.

A 1 or a 0.5 may be either, so the instructor says which it is. This only finds reasons to doubt it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from quizgen.classroom.marking.class_fit import evenly_sampled
from quizgen.classroom.marking.papers import Paper
from quizgen.classroom.marking.points import read_points
from quizgen.classroom.review import Cause
from quizgen.grading.kinds import is_open
from quizgen.grading.marking import mark
from quizgen.grading.result import MarkedPart
from quizgen.grading.typed import is_blank
from quizgen.quiz.record import Part

_POINTS_SHARE = 0.8  # of the answers that could tell
_ANSWERS_SHARE = 0.25  # of the points
_LEAST_IN_TABLE, _LEAST_IN_ROW, _LEAST_IN_COLUMN = 2, 3, 8  # cells


def of_other_kind(papers: Sequence[Paper]) -> Iterator[tuple[Cause, list[Paper]]]:
    """The rows of one table that don't look like what they were given as."""
    rows = [p for p in papers if p.result and p.submission and not p.submission.sheet]
    if doubted := _holding_points(rows):
        yield "looks-like-points", doubted
    if doubted := _holding_answers(rows):
        yield "looks-like-answers", doubted


def _holding_points(rows: list[Paper]) -> list[Paper]:
    columns = defaultdict(list)
    for paper in evenly_sampled(rows):
        for marked in _unambiguous_answers(paper):
            columns[marked.part.label].append(marked)
    cells = [marked for column in columns.values() for marked in column]
    if _are_points(cells, _LEAST_IN_TABLE) or any(map(_is_points_column, columns.values())):
        return rows
    return [paper for paper in rows if _is_points_row(paper)]


def _unambiguous_answers(paper: Paper) -> list[MarkedPart]:
    """Its answers, less those to parts where a right or tempting answer looks like points too."""
    return [
        marked
        for marked in (paper.result.parts if paper.result else ())
        if not (is_blank(marked.typed) or is_open(marked.part))
        and not (marked.part.number and _is_round(marked.part.key, marked.part))
        and not (marked.mark.misconceptions and _is_round(marked.typed, marked.part))
    ]


def _is_points(marked: MarkedPart) -> bool:
    is_option = bool(marked.part.options) and marked.mark.status != "unclear"
    is_key = marked.mark.is_key and marked.mark.read is not None
    return not (is_key or is_option) and _is_round(marked.typed, marked.part)


def _are_points(cells: Sequence[MarkedPart], least: int) -> bool:
    points = [marked for marked in cells if _is_points(marked)]
    is_most = len(points) >= max(least, _POINTS_SHARE * len(cells))
    return is_most and any(read_points(m.typed, m.part.points) for m in points)


def _is_points_column(cells: Sequence[MarkedPart]) -> bool:
    return _are_points(cells, _LEAST_IN_COLUMN) and not any(m.mark.is_key for m in cells)


def _is_points_row(paper: Paper) -> bool:
    # Most rows are ruled out by their first answers, which keeps this quick.
    for marked in paper.result.parts if paper.result else ():
        if marked.mark.read and (marked.mark.read.isalpha() or len(marked.typed) > len("0.25")):
            return False
    return _are_points(_unambiguous_answers(paper), _LEAST_IN_ROW)


def _holding_answers(rows: list[Paper]) -> list[Paper]:
    cells = {paper: _scores(paper) for paper in rows}
    sample = [cell for paper in evenly_sampled(rows) for cell in cells[paper]]
    count = sum(_may_be_answer(typed, part) for typed, part in sample)
    if count >= max(_LEAST_IN_TABLE, _ANSWERS_SHARE * len(sample)):
        return rows
    return [paper for paper in rows if any(_is_answer(*cell) for cell in cells[paper])]


def _scores(paper: Paper) -> list[tuple[str, Part]]:
    scores = paper.submission.scores if paper.submission else {}
    parts = [marked.part for marked in paper.result.parts] if paper.result and scores else []
    return [(scores[p.label], p) for p in parts if not is_blank(scores.get(p.label, ""))]


def _may_be_answer(typed: str, part: Part) -> bool:
    points = read_points(typed, part.points)
    if points in (0, part.points):
        return False
    is_odd = points is None or (bool(part.number) and round(points * 20, 6) % 1 != 0)
    return is_odd or mark(part, typed).is_key


def _is_answer(typed: str, part: Part) -> bool:
    """Whether it would pass for points, but is the key, a known mistake, or too finely given."""
    points = read_points(typed, part.points)
    if points is None or not (part.number or part.formula) or _is_round(typed, part):
        return False
    found = mark(part, typed)
    return found.is_key or bool(found.misconceptions) or round(points, 2) != points


def _is_round(typed: str, part: Part) -> bool:
    """Whether it is full marks, or some quarters of a point."""
    points = read_points(typed, part.points)
    return points is not None and (points == part.points or Fraction(points).denominator <= 4)
