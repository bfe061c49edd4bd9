"""A task's starter file, and finding from a learner's file which task and bank it came from."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from typing import cast

from quizgen.assets import asset
from quizgen.bank_choice import BUILT_IN, BankChoice
from quizgen.errors import AuthorError, Message, QuizgenError
from quizgen.questions.coding import Task
from quizgen.questions.names import find_id
from quizgen.wording import Language, words

_TASK_LINE = re.compile(r"^# quizgen task: ([\w-]+)", re.MULTILINE)
_BANK_LINE = re.compile(r"^# quizgen (--bank|--only-bank) (\S.*?)\s*$", re.MULTILINE)
_PLACEHOLDER = re.compile(r"<<([a-z_]+)>>")


def task_named(name: str, tasks: Mapping[str, Task]) -> Task:
    """The task with that id, that title in any language, or that starter's file name."""

    def title(task_id: str, lang: str) -> str:
        return tasks[task_id].text(cast(Language, lang)).title

    typed = Path(name).stem if name.endswith(".py") else name
    return tasks[find_id(Message("nouns.coding-task"), typed, tasks, title)]


def starter(task: Task, lang: Language, banks: BankChoice = BUILT_IN) -> str:
    """The file that the learner completes. Its first lines name the task and the banks."""
    common, text, definition = words("coding", lang)["starter"], task.text(lang), task.definition
    promise = common["might_print"] if definition.result_varies else common["prints"]
    arguments = banks.resolved().arguments()
    bank_lines = map("# quizgen {} {}".format, arguments[::2], arguments[1::2])
    return _filled(
        asset("coding/starter.py.txt"),
        {
            "header": "\n".join([f"# quizgen task: {task.id}", *bank_lines]),
            "title": text.title,
            "rules": common["rules"],
            "definition": definition_of(task, lang),
            "try_it": common["try_it"],
            "example": definition.example.strip("\n"),
            "result": promise.format(result=" ".join(definition.result.split("\n"))),
        },
    )


def definition_of(task: Task, lang: Language) -> str:
    """The part of the starter that the task itself lays out."""
    common = words("coding", lang)["starter"]
    texts = {"replace": common["replace"], "arrays": common["arrays"], **task.text(lang).starter}
    for name in _PLACEHOLDER.findall(task.definition.starter):
        if name not in texts:
            raise AuthorError("coding.unworded", path=task.path, key=f"{lang}.starter.{name}")
    return _filled(task.definition.starter, texts).strip("\n")


def _filled(layout: str, texts: Mapping[str, str]) -> str:
    """Replace each <<name>>. A text's later lines are indented like the line that it starts on."""

    def text(found: re.Match[str]) -> str:
        line = layout[: found.start()].rpartition("\n")[2]
        margin = line[: len(line) - len(line.lstrip())]
        return re.sub(r"\n(?=.)", f"\n{margin}", texts[found[1]])

    return _PLACEHOLDER.sub(text, layout)


def banks_of(source: str, file_name: str) -> BankChoice:
    """The banks that the starter was written from."""
    named = _BANK_LINE.findall(source)
    for option, folder in named:
        if not os.path.isdir(folder):  # noqa: PTH112 - Path.is_dir raises for a name too long
            raise QuizgenError("coding.bank-moved", file=file_name, folder=folder, option=option)
    alone = any(option == "--only-bank" for option, _ in named)
    return BankChoice(tuple(Path(folder) for _, folder in named), built_in=not alone)


def task_of(source: str, file_name: str, tasks: Mapping[str, Task]) -> Task:
    """The task that the starter's first line names or, without it, that the file defines."""
    if marker := _TASK_LINE.search(source):
        return task_named(marker[1], tasks)
    # The hardest first: its solution may define an easier task's function as a helper.
    for task in reversed(list(tasks.values())):
        if re.search(rf"^(def|class)\s+{task.definition.entry}\b", source, re.MULTILINE):
            return task
    raise QuizgenError("coding.no-task", file=file_name)
