"""Whether a coding task is fully worded, fails its starter and passes its reference solution."""

import re
from collections.abc import Iterator

from quizgen.checking.trials import Fault
from quizgen.coding.feedback import bug_text, problem_text
from quizgen.coding.judge import check_module, judge
from quizgen.coding.runner import job_for
from quizgen.coding.solution import Solution
from quizgen.coding.starter import definition_of, starter
from quizgen.coding.verdict import Finding
from quizgen.errors import Message
from quizgen.questions.coding import Task, TaskText
from quizgen.questions.prose import blocks
from quizgen.questions.source import authored, fault_in
from quizgen.questions.unsupported import find_broken_math, find_unsupported
from quizgen.questions.witness import printed
from quizgen.wording import LANGUAGES

_MAX_SEEDS = 3  # one seed already makes up to thousands of calls


def task_faults(task: Task, seeds: int) -> list[Fault]:
    """The faults of the first stage that has any, since the later stages would repeat them."""
    with authored(task.check_path):
        return (
            list(_wording_faults(task))
            or list(_starter_faults(task))
            or list(_reference_faults(task, min(seeds, _MAX_SEEDS)))
        )


def _starter_faults(task: Task) -> Iterator[Fault]:
    for lang in task.texts:
        finding, _ = _judged(task, starter(task, lang), seed=1)
        if finding is None:
            yield Fault(Message("check.starter-passes"), lang=lang)
        elif not finding.call and finding.problem != "unfinished":  # it does not even load
            yield Fault(Message("check.starter-broken", problem=_Problem(task, finding)), lang=lang)


class _Problem(Message):
    """A finding as the learner would read it."""

    def __init__(self, task: Task, finding: Finding) -> None:
        self.texts: dict[str, str] = {lang: problem_text(task, finding, lang) for lang in LANGUAGES}
        self.call = finding.call

    def worded(self, lang: str) -> str:
        lines = [*self.call.splitlines(), *self.texts[lang].splitlines()]
        return "".join(f"\n  {line}" for line in lines)


def _wording_faults(task: Task) -> Iterator[Fault]:
    """Each language must have the texts that another has, with the same fields."""
    outlines = {lang: _outline(text) for lang, text in task.texts.items()}
    for key in sorted(set().union(*outlines.values())):
        if lacking := [lang for lang, outline in outlines.items() if key not in outline]:
            yield Fault(Message("coding.unworded", path=task.path, key=f"{lacking[0]}.{key}"))
        elif len({outline[key] for outline in outlines.values()}) > 1:
            yield Fault(Message("check.fields-differ", key=key))
    for lang, text in task.texts.items():
        for source in (*text.hints, text.explanation):
            worded = blocks(source)
            if found := find_unsupported(source, worded) or find_broken_math(worded):
                yield Fault(fault_in(task.path, *found), lang=lang)


def _outline(text: TaskText) -> dict[str, frozenset[str]]:
    """The key of each text, and the fields of those that have any."""
    plain = [*(f"starter.{name}" for name in text.starter), *(f"bugs.{name}" for name in text.bugs)]
    plain += [f"hints[{index}]" for index in range(len(text.hints))]
    plain += ["explanation"] if text.explanation else []
    return dict.fromkeys(plain, frozenset[str]()) | {
        f"problems.{name}": frozenset(re.findall(r"\{(\w+)", words))
        for name, words in text.problems.items()
    }


def _reference_faults(task: Task, seeds: int) -> Iterator[Fault]:
    """A task needs a worked solution or a reference in its check's file. Each must pass."""
    module, entry = check_module(task.check_path), task.definition.entry
    # After the starter, which may define classes and helpers for the learner.
    skeleton, worked = definition_of(task, next(iter(task.texts))), task.solution()
    if worked is not None:
        for fault in _solution_faults(task, f"{skeleton}\n{worked}\n", seeds):
            place = task.solution_path
            yield Fault(Message("common.in-place", place=place, problem=fault.problem))
    if hasattr(module, entry):
        reference = f"import sys\n{entry} = sys.modules[{module.__name__!r}].{entry}\n"
        yield from _solution_faults(task, f"{skeleton}\n{reference}", seeds)
    elif worked is None:
        yield Fault(Message("check.no-reference", path=task.check_path, name=entry))


def _solution_faults(task: Task, reference: str, seeds: int) -> Iterator[Fault]:
    definition = task.definition
    for seed in range(1, seeds + 1):
        finding, bugs = _judged(task, reference, seed)
        if finding:
            yield Fault(Message("check.reference-fails", problem=_Problem(task, finding)))
            return
        for lang in task.texts:
            for bug in sorted(bugs):
                bug_text(task, bug, lang)  # raises if it has no wording
    got, promised = printed(reference + definition.example), definition.result
    if got.split() != promised.split() and not definition.result_varies:
        yield Fault(Message("check.example-differs", got=got, promised=promised))


def _judged(task: Task, source: str, seed: int) -> tuple[Finding | None, set[str]]:
    """The finding, and the bugs that the check looked for. A bank's code runs in this process."""
    solution = Solution(task.definition.entry, announce=lambda call: None)
    job = job_for(task, source, task.file_name, str(seed), time_limit=0)
    return judge(job, solution).finding, solution.bugs_sought
