"""Checking a solution in this process. Learners' files get here only through the worker."""

from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType

from quizgen.bank_package import as_package
from quizgen.coding.runner import Job
from quizgen.coding.solution import Solution
from quizgen.coding.verdict import Failed, Finding, Verdict
from quizgen.errors import AuthorError

# The problems that could come of giving lists to code written for arrays.
_MAY_WANT_ARRAYS = ("raised", "wrong")


@cache
def check_module(path: Path) -> ModuleType:
    """A task's Python file, imported as part of its bank."""
    module = import_module(f"{as_package(path.parents[1])}.{path.parent.name}.{path.stem}")
    if not callable(getattr(module, "check", None)):
        raise AuthorError("coding.no-check", path=path)
    return module


def judge(job: Job, solution: Solution) -> Verdict:
    """A solution is right if it passes on lists or, where the task allows, on numpy arrays."""
    check = check_module(Path(job.check_path)).check
    try:
        solution.load(job.source, job.file_name)
    except Failed as failure:
        return Verdict(failure.finding, printed=solution.output.printouts(""))
    verdict = _verdict(check, solution, job)
    if job.arrays and verdict.finding and verdict.finding.problem in _MAY_WANT_ARRAYS:
        solution.arrays = True
        return max(verdict, _verdict(check, solution, job), key=_progress)
    return verdict


def _verdict(check: Callable[[Solution, Random], None], solution: Solution, job: Job) -> Verdict:
    finding: Finding | None = None
    try:
        check(solution, Random(f"{job.seed}/{job.task_id}"))
    except Failed as failure:
        finding = failure.finding
    printed = solution.output.printouts(finding.call if finding else "")
    return Verdict(finding, solution.arrays, printed)


def _progress(verdict: Verdict) -> tuple[int, ...]:
    """The form of input that takes the code further is the one it was written for."""
    finding = verdict.finding
    if finding is None:
        return (1,)
    return (0, len(finding.bugs), finding.problem != "raised", finding.line or 0)
