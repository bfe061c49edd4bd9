"""The coding round: the tasks, and one task with its editor, checks, hints and solution."""

from typing import TYPE_CHECKING

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue
from msgspec import Struct

from quizgen import markup
from quizgen.app.pages import language, on_study_thread, page, study
from quizgen.coding.feedback import bug_text, failing_line, printed_texts, problem_text
from quizgen.coding.runner import job_for, run_check
from quizgen.coding.starter import definition_of
from quizgen.coding.verdict import Verdict
from quizgen.study.coding import (
    next_hint,
    next_task,
    remember_check,
    solution_is_locked,
    task_status,
    worked_solution,
)
from quizgen.study.learner_state import TaskState
from quizgen.study.plan.screens import CodingTask
from quizgen.study.scheduling import utc_now
from quizgen.wording import words

if TYPE_CHECKING:
    from quizgen.questions.coding import Task

pages = Blueprint("coding", __name__, url_prefix="/code")


@pages.get("")
@on_study_thread
def tasks() -> ResponseReturnValue:
    tasks, states = study().bank.coding_tasks, study().history.learner_state().coding
    return page(
        "tasks",
        coding_words=words("coding", language()),
        tasks=list(tasks.values()),
        statuses={name: task_status(states.get(name)) for name in tasks},
        next=next_task(tasks.values(), states),
    )


@pages.get("/<name>")
@on_study_thread
def editor(name: str) -> ResponseReturnValue:
    return _page(_task(name))


@pages.post("/<name>")
def act(name: str) -> ResponseReturnValue:
    task, source = _task(name), request.form["code"].replace("\r\n", "\n")
    if (action := request.form.get("do", "check")) != "check":
        return study().run(lambda: _help(task, source, action))
    # On the request's own thread, so that an endless loop holds up no other page.
    verdict = run_check(job_for(task, source, task.file_name))
    study().last_checks[task.id] = source, verdict
    passed = verdict.finding is None
    error = remember_check(study().bank.subject, task, passed=passed, now=utc_now())
    unrecorded = error.worded(language()) if error else ""
    return study().run(lambda: _page(task, source, "check", unrecorded))


def _task(name: str) -> "Task":
    return study().bank.coding_tasks.get(name) or abort(404)


def _help(task: "Task", source: str, action: str) -> str:
    history, lang = study().history, language()
    if action == "give-up":
        worked_solution(task, history, lang, give_up=True, now=utc_now())
    elif action != "hint":
        abort(400)
    elif request.form.get("hints", type=int) == _state(task).hints:  # a double click gets one
        next_hint(task, history, lang)
    return _page(task, source, action)


def _state(task: "Task") -> TaskState:
    return study().history.learner_state().coding.get(task.id, TaskState())


class _CheckView(Struct, frozen=True):
    """A verdict in words."""

    verdict: Verdict
    printed: list[tuple[str, str]]  # a heading, and the text under it
    problem: str = ""
    line: str = ""
    bugs: list[str] = []


def _check_view(task: "Task", source: str, verdict: Verdict) -> _CheckView:
    lang, finding = language(), verdict.finding
    printed = list(printed_texts(verdict, lang))
    if not finding:
        return _CheckView(verdict, printed)
    # The app rewords the few problems that name the terminal's options and files.
    reworded = words("app", lang)["code"]["problems"].get(finding.problem, "")
    problem = reworded.format_map(finding.fields) or problem_text(task, finding, lang)
    bugs = [bug_text(task, bug, lang) for bug in finding.bugs]
    return _CheckView(verdict, printed, problem, failing_line(finding, source), bugs)


def _page(task: "Task", source: str | None = None, action: str = "", unrecorded: str = "") -> str:
    from quizgen.questions.prose import blocks

    history, lang, now, state = study().history, language(), utc_now(), _state(task)
    is_locked, starter = solution_is_locked(task, history), definition_of(task, lang) + "\n"
    is_shown = task.solution() is not None and not is_locked
    plan = study().sittings.find("plan", now)
    asked = plan.session.screen.earlier + plan.session.screen.latest if plan else ()
    checked, verdict = study().last_checks.get(task.id, (starter, None))
    return page(
        "task",
        coding_words=words("coding", lang),
        task=task,
        text=task.text(lang),
        status=task_status(study().history.learner_state().coding.get(task.id)),
        starter=starter,
        source=checked if source is None else source,
        action=action,
        check=verdict and _check_view(task, checked, verdict),
        unrecorded=unrecorded,
        hints=[*map(blocks, task.text(lang).hints[: state.hints])],
        is_locked=is_locked,
        solution=is_shown and worked_solution(task, history, lang, give_up=False, now=now),
        as_markup=markup.text,
        is_in_plan=any(isinstance(item, CodingTask) and item.id == task.id for item in asked),
    )
