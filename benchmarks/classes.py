"""Write the answers of a made-up class to a quiz, as a table or as a course site's download.

    python benchmarks/classes.py {table,moodle,canvas} QUIZ STUDENTS FILE

On each part, a student gives the key, a named mistake or nothing.
"""

import argparse
import csv
from collections.abc import Iterator
from decimal import Decimal
from itertools import cycle, islice
from pathlib import Path
from random import Random

from quizgen.export import canvas, moodle
from quizgen.export.codes import printed
from quizgen.export.pools import Item, Task
from quizgen.markup import plain_text
from quizgen.quiz import record
from quizgen.quiz.record import Part, Quiz

Rows = Iterator[list[object]]

_RIGHT = 0.7  # the share of the answers
_HANDED_IN = "2027-01-04 17:09:00"


def table_rows(quiz: Quiz, students: int, rng: Random) -> Rows:
    yield ["student", "version", *(part.label for _, part in quiz.versions[0].parts())]
    for number, version in enumerate(islice(cycle(quiz.versions), students)):
        yield [f"s{number:04}", version.id, *(_typed(part, rng) for _, part in version.parts())]


def moodle_rows(quiz: Quiz, students: int, rng: Random) -> Rows:
    """Moodle's Responses report, with the questions' text."""
    pools = moodle.write(quiz).pools
    most = sum(pool.points for pool in pools)
    yield [
        *("Last name", "First name", "Email address", "Status", "Started", "Completed"),
        f"Grade/{most:.2f}",
        *(f"{word} {n}" for n in range(1, len(pools) + 1) for word in ("Question", "Response")),
    ]
    for number in range(students):
        cells, score = [], 0.0
        for item in (rng.choice(pool.items) for pool in pools):
            responses, points = zip(*(_response(t, "; ", rng) for t in item.tasks), strict=True)
            gaps = "; ".join(f"part {n}: {text}" for n, text in enumerate(responses, 1))
            cells += [_question_text(item), gaps if responses[1:] else responses[0] or "-"]
            score += sum(points)
        who = [f"{number:04}", "Student", f"s{number:04}@example.org"]
        yield [*who, "Finished", _HANDED_IN, _HANDED_IN, f"{score:.2f}", *cells]


def canvas_rows(quiz: Quiz, students: int, rng: Random) -> Rows:
    """Canvas's Student Analysis, which has two columns for every variant of every part."""
    pools = canvas.write(quiz).pools
    items = enumerate((item for pool in pools for item in pool.items), 1000)
    yield [
        *("name", "id", "sis_id", "submitted", "attempt"),
        *(cell for n, item in items for cell in (f"{n}: {_question_text(item)}", item.points)),
        *("n correct", "n incorrect", "score"),
    ]
    for number in range(students):
        cells: list[object] = []
        score = 0.0
        for pool in pools:
            drawn = rng.choice(pool.items)
            response, points = _response(drawn.tasks[0], ",", rng)
            for item in pool.items:
                cells += (response, points) if item is drawn else ("", "")
            score += points
        who = [f"Student {number:04}", 9000 + number, f"s{number:04}"]
        yield [*who, f"{_HANDED_IN} UTC", 1, *cells, 0, 0, score]


def _typed(part: Part, rng: Random) -> str:
    if rng.random() >= _RIGHT:
        return rng.choice([*part.mistakes.values(), ""])
    # A formula is seldom typed just as its key is, so it has to be read and compared.
    return f"({part.key})" if part.formula else part.key


def _response(task: Task, separator: str, rng: Random) -> tuple[str, float]:
    """An answer as a site reports it, and the site's points for it."""
    part, typed = task.part, _typed(task.part, rng)
    if typed != part.key and task.form in ("multi", "order"):
        typed = ""  # each site has partial credit of its own
    points = part.points * (typed == part.key)
    if typed and task.shift:
        return f"{Decimal(typed).scaleb(task.shift):f}", points
    if part.options and not task.typed:
        texts = dict(zip(part.letters, map(plain_text, part.options), strict=True))
        return separator.join(f"{letter}. {texts[letter]}" for letter in typed), points
    return typed, points


def _question_text(item: Item) -> str:
    text = item.question.stem + "".join(task.part.prompt for task in item.tasks)
    return " ".join([*plain_text(text).split(), printed(item.code)])


def main() -> None:
    writers = {"table": table_rows, "moodle": moodle_rows, "canvas": canvas_rows}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("form", choices=writers)
    parser.add_argument("quiz", type=Path)
    parser.add_argument("students", type=int)
    parser.add_argument("file", type=Path)
    args = parser.parse_args()
    rows = writers[args.form](record.load(args.quiz), args.students, Random(1))
    with args.file.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(rows)


if __name__ == "__main__":
    main()
