"""A verdict in the learner's language."""

from collections.abc import Iterator
from textwrap import indent

from quizgen.coding.runner import Job
from quizgen.coding.verdict import Finding, Verdict
from quizgen.errors import AuthorError
from quizgen.markup import without_controls
from quizgen.questions.coding import Task
from quizgen.wording import Language, words

_LINE_WIDTH = 200


def feedback(task: Task, job: Job, verdict: Verdict, lang: Language) -> str:
    wording = words("coding", lang)
    title = task.text(lang).title
    if verdict.finding is None:
        paragraphs = [wording["passed"].format(title=title)]
    else:
        paragraphs = [
            wording["failed"].format(title=title),
            *_explanation(task, verdict.finding, job.source, lang),
        ]
    for heading, text in printed_texts(verdict, lang):
        paragraphs.append(f"{heading}\n{indent(text, '    ')}")
    notes = [wording["arrays"]] if verdict.arrays else []
    if verdict.finding is None or verdict.finding.call:
        notes.append(wording["repeat"].format(seed=job.seed))
    return "\n\n".join(filter(None, [*paragraphs, "\n".join(notes)]))


def _explanation(task: Task, finding: Finding, source: str, lang: Language) -> Iterator[str]:
    wording = words("coding", lang)
    if finding.call:
        yield f"{wording['input']}\n{indent(finding.call, '    ')}"
    yield problem_text(task, finding, lang)
    if code := failing_line(finding, source):
        yield f"{wording['line'].format(number=finding.line)}\n    {code}"
    for index, bug in enumerate(finding.bugs):
        sentence = wording["other_bug"] if index else wording["bug"]
        yield sentence.format(explanation=bug_text(task, bug, lang))


def printed_texts(verdict: Verdict, lang: Language) -> Iterator[tuple[str, str]]:
    """What the code printed, each under a heading that says when."""
    wording = words("coding", lang)["printed"]
    for printout in verdict.printed:
        if not printout.call:
            heading = wording["loading"]
        elif verdict.finding and printout.call == verdict.finding.call:
            heading = wording["failing_call"]
        else:
            heading = wording["call"].format(call=printout.call)
        yield heading, without_controls(printout.text)


def failing_line(finding: Finding, source: str) -> str:
    lines = source.split("\n")
    if not finding.line or finding.line > len(lines):
        return ""
    return lines[finding.line - 1].strip()[:_LINE_WIDTH]


def problem_text(task: Task, finding: Finding, lang: Language) -> str:
    texts = {**words("coding", lang)["problems"], **task.text(lang).problems}
    key = f"{lang}.problems.{finding.problem}"
    if finding.problem not in texts:
        raise AuthorError("coding.unworded", path=task.path, key=key)
    try:
        return str(texts[finding.problem]).format_map(finding.fields)
    except (LookupError, ValueError, AttributeError):
        fields = list(finding.fields)
        raise AuthorError("coding.bad-fields", path=task.path, key=key, fields=fields) from None


def bug_text(task: Task, bug: str, lang: Language) -> str:
    texts = {**words("coding", lang)["bugs"], **task.text(lang).bugs}
    if bug not in texts:
        raise AuthorError("coding.unworded", path=task.path, key=f"{lang}.bugs.{bug}")
    return str(texts[bug])
