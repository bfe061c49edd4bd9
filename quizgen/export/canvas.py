"""Canvas's QTI 1.2: a question group for each pool, and one answer to a question."""

from msgspec.structs import replace

from quizgen.decimals import trimmed
from quizgen.errors import QuizgenError
from quizgen.export.answers import canvas_shift, decimal, key_span, spellings
from quizgen.export.content import Content
from quizgen.export.html import Dialect
from quizgen.export.package import UNSHOWN, Notes, Package, Progress, rendered, zipped
from quizgen.export.pools import Item, Pool, Task, one_line, pools_of, quiz_id, split
from quizgen.quiz.record import Quiz
from quizgen.templating import template

MAX_QUESTION_CHARS = 16_384  # Canvas puts a notice in the place of a longer one


def _formula(tex: str, display: bool) -> str:
    r"""Canvas loads MathJax for a page that has `\(` or `$$`, and not for `\[`.

    The span keeps a dollar sign in the text from joining the delimiter.
    """
    return f"<span>$${tex}$$</span>" if display else rf"\({tex}\)"


_DIALECT = Dialect("bordered", "$IMS-CC-FILEBASE$/images/", _formula)


def write(quiz: Quiz, progress: Progress = UNSHOWN) -> Package:
    notes, content = Notes(), Content(quiz, _DIALECT)
    pools = []
    for whole in pools_of(quiz):
        parts = split(whole)
        if len(parts) > 1:
            notes.add("split", whole)
        pools += [_adapted(pool, notes) for pool in parts]

    name = quiz_id(quiz)
    fields = {"id": name, "title": one_line(quiz.title), "pools": pools, "content": content}
    assessment = rendered(
        "export/canvas/assessment.xml",
        **fields | {"pools": progress.through(pools)},
        question_text=lambda pool, item: _question_text(pool, item, content),
        key_span=key_span,
        spellings=spellings,
        decimal=decimal,
        trimmed=trimmed,
    )
    files: dict[str, str | bytes] = {
        "imsmanifest.xml": template("export/canvas/manifest.xml").render(fields),
        f"{name}/{name}.xml": assessment,
        f"{name}/assessment_meta.xml": template("export/canvas/settings.xml").render(fields),
        **{f"images/{figure}": svg for figure, svg in content.html.figures.items()},
    }
    return Package(zipped(files), pools, notes)


def _adapted(pool: Pool, notes: Notes) -> Pool:
    notes.check(pool)
    # Canvas takes 1/right for a wrong tick where we take 1/wrong, so ticking everything pays if
    # most options are right. A whole pool is converted, so that all students are marked alike.
    picks = [task.part for task in pool.tasks() if task.form == "multi"]
    surpluses = [2 * len(part.key) - len(part.options) for part in picks]
    typed_picks = any(surplus > 0 for surplus in surpluses)
    if any(surpluses):
        notes.add("typed_picks" if typed_picks else "stricter_picks", pool)

    def adapted(task: Task) -> Task:
        if shift := canvas_shift(task.part):
            notes.add("scaled", pool)
            return replace(task, shift=shift)
        if task.form in ("order", "open"):
            notes.add("typed_order" if task.form == "order" else "no_rubric", pool)
        return replace(task, typed=task.form == "order" or (task.form == "multi" and typed_picks))

    return replace(pool, items=[replace(i, tasks=[adapted(i.tasks[0])]) for i in pool.items])


def _question_text(pool: Pool, item: Item, content: Content) -> str:
    text = content.stem(item) + content.prompt(item, item.tasks[0]) + content.code(item)
    if len(text) > MAX_QUESTION_CHARS:
        raise QuizgenError("export.too-long", label=pool.label, limit=MAX_QUESTION_CHARS)
    return text
