"""Moodle XML: a category for each pool, and a cloze for a question of several parts."""

import re
from base64 import b64encode
from fractions import Fraction
from math import gcd, lcm

from msgspec import Struct
from msgspec.structs import replace

from quizgen import markup
from quizgen.decimals import trimmed
from quizgen.export.answers import Span, decimal, key_span, spellings, weight
from quizgen.export.content import Content
from quizgen.export.html import Dialect, as_entity
from quizgen.export.package import UNSHOWN, Notes, Package, Progress, rendered
from quizgen.export.pools import Item, Pool, Task, one_line, pools_of, quiz_id, split
from quizgen.quiz.record import Part, Quiz
from quizgen.render.labels import points_text
from quizgen.templating import template

_RESERVED = re.compile(
    r"\{(?=\d*:|#)"  # a gap, or a gap's place
    r"|@(?=@)"  # a file's address
    r"|\((?=(?:[hny ]|grr|heart|martin)\))"  # emoticons, as in len(y)
    r"|(?<=:)[()]|(?<=:o)\)|(?<=[:;8BPVx^|}])-(?=[][()/|.DIPXop])"
)
_DIALECT = Dialect("styled", "@@PLUGINFILE@@/", reserved=_RESERVED)
_SHARES = {*range(1, 11), 20}  # outside a cloze, an option's weight must be one over one of these
_MAX_WEIGHT_DENOMINATOR = 1000
_GAP_TYPES = {
    "number": "NUMERICAL",
    "choice": "MULTICHOICE_V",
    "truefalse": "MULTICHOICE_V",
    "multi": "MULTIRESPONSE",
    "letters": "SHORTANSWER",
}
_ESCAPED_BY_BACKSLASH = re.compile(r"(?<=\\)[#}]")
_GAP_SYNTAX = re.compile(r"[~#{}\\]")


class MoodleAnswer(Struct, frozen=True):
    """Moodle takes the first answer that matches, and shows the first right one as the key."""

    text: str
    weight: Fraction
    feedback: str = ""
    tolerance: str = ""

    @property
    def percent(self) -> str:
        return trimmed(100 * self.weight, 5)


def write(quiz: Quiz, progress: Progress = UNSHOWN) -> Package:
    notes, content = Notes(), Content(quiz, _DIALECT)
    pools = [each for pool in pools_of(quiz) for each in _adapted(pool, notes)]
    top = top_category(quiz)
    xml = rendered(
        "export/moodle/quiz.xml",
        pools=progress.through(pools),
        content=content,
        top_category=_category(top),
        category=lambda pool: _category(
            top, f"{pool.name} ({points_text(pool.points, quiz.lang)})"
        ),
        name_of=markup.text,
        is_cloze=_is_cloze,
        cloze=lambda item: _cloze(item, content),
        answers=lambda task: _answers(task, content),
        base64=lambda data: b64encode(data).decode(),
        trimmed=trimmed,
    )
    return Package(xml, pools, notes)


def top_category(quiz: Quiz) -> str:
    """Quizzes often share a title, and their pools must not mix."""
    return f"{one_line(quiz.title)} ({quiz_id(quiz)[2:8]})"


def _adapted(whole: Pool, notes: Notes) -> list[Pool]:
    pools = [whole]
    if any(item.is_open and len(item.tasks) > 1 for item in whole.items):
        notes.add("split_for_essay", whole)
        pools = split(whole)
    for pool in pools:
        notes.check(pool)
    return [replace(p, items=[_adapted_item(item, p, notes) for item in p.items]) for p in pools]


def _adapted_item(item: Item, pool: Pool, notes: Notes) -> Item:
    if not _is_cloze(item):
        return item
    if sum(_gap_weights(item)) != item.points:
        notes.add("whole_weights", pool)
    tasks = [replace(task, typed=task.form == "order") for task in item.tasks]
    if any(task.typed for task in tasks):
        notes.add("typed_order", pool)
    return replace(item, tasks=tasks)


def _category(*names: str) -> str:
    """A path of categories. Their names are HTML, a slash is doubled, and spaces are trimmed."""
    escaped = (markup.text(name).replace("/", "//") for name in names)
    return "/".join(["$course$", "top", *(f" {n}" if n[0] == "/" else n for n in escaped)])


def _is_cloze(item: Item) -> bool:
    part = item.tasks[0].part
    shares = {weight(part, letter).denominator for letter in part.letters}
    return len(item.tasks) > 1 or not shares <= _SHARES


def _gap_weights(item: Item) -> list[int]:
    """The parts' points if they are whole, and otherwise whole numbers in their proportion."""
    points = [
        Fraction(t.part.points).limit_denominator(_MAX_WEIGHT_DENOMINATOR) for t in item.tasks
    ]
    if not any(points):
        return [1] * len(points)
    scale = lcm(*(share.denominator for share in points))
    weights = [int(share * scale) for share in points]
    return weights if scale == 1 else [each // gcd(*weights) for each in weights]


def _answers(task: Task, content: Content) -> list[MoodleAnswer]:
    part = task.part
    if part.number is not None:
        return _numbers(part, key_span(part.number), content)
    if task.typed:
        known = [(part.key, ""), *content.wrong_letters(part)]
        return [
            MoodleAnswer(spelling, Fraction(letters == part.key), feedback)
            for letters, feedback in known
            for spelling in spellings(part, letters)
        ]
    options = content.options(part)
    if task.form == "order":
        options.sort(key=lambda option: part.key.index(option.id))
    return [MoodleAnswer(option.text, option.weight, option.feedback) for option in options]


def _numbers(part: Part, right: Span, content: Content) -> list[MoodleAnswer]:
    """A tolerance is symmetric and our range is not, so a second right answer covers the rest."""
    key = Fraction(part.key)
    near, far = sorted([key - right.low, right.high - key])
    spans = [(right, Fraction(1), "")] if near != far else []
    spans += [(span, Fraction(0), feedback) for span, feedback in content.wrong_numbers(part)]
    return [
        MoodleAnswer(part.key, Fraction(1), tolerance=decimal(near)),
        *(
            MoodleAnswer(
                decimal((s.low + s.high) / 2), share, feedback, decimal((s.high - s.low) / 2)
            )
            for s, share, feedback in spans
        ),
    ]


def _cloze(item: Item, content: Content) -> str:
    pieces = [content.stem(item)]
    for task, gap_weight in zip(item.tasks, _gap_weights(item), strict=True):
        answers = "~".join(map(_alternative, _answers(task, content)))
        gap = f"{{{gap_weight}:{_GAP_TYPES[task.interaction]}:{answers}}}"
        pieces += [content.prompt(item, task), template("export/moodle/gap.txt").render(gap=gap)]
    return "".join(pieces)


def _alternative(answer: MoodleAnswer) -> str:
    share = "=" if answer.weight == 1 else f"%{answer.percent}%" if answer.weight else ""
    tolerance = f":{answer.tolerance}" if answer.tolerance else ""
    feedback = f"#{_in_gap(answer.feedback)}" if answer.feedback else ""
    return f"{share}{_in_gap(answer.text)}{tolerance}{feedback}"


def _in_gap(html: str) -> str:
    """Moodle decodes a gap's entities once, and then drops a backslash before `#` or `}`."""
    once = _ESCAPED_BY_BACKSLASH.sub(as_entity, html)
    return _GAP_SYNTAX.sub(as_entity, once.replace("&", "&amp;"))
