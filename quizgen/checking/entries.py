"""Choosing the entries of a bank to check, and trying each according to what it is."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from time import process_time
from typing import NamedTuple, assert_never, get_args

from quizgen.bank_choice import BankChoice
from quizgen.checking.lessons import lesson_faults
from quizgen.checking.questions import try_question
from quizgen.checking.soundness import rendering_faults
from quizgen.checking.trials import Content, Fault, Trial
from quizgen.checking.word_cues import languages_to_try, word_cue_faults
from quizgen.errors import Message, QuizgenError, unknown
from quizgen.questions.bank import Bank, open_bank
from quizgen.questions.bank_files import CODING_FOLDER, INTERVIEW_FOLDER
from quizgen.questions.template import Template
from quizgen.quiz.selection import Filters, matching


class Entry(NamedTuple):
    content: Content
    id: str


def choose(bank: Bank, ids: Sequence[str], topics: Sequence[str]) -> list[Entry]:
    """Those named; or else all that the user's folders hold; or else the built-in questions."""
    chosen = [_named(bank, name) for name in ids]
    if ids:  # a task of the user's may have the id of a question
        chosen += [entry for entry in _own_tasks(bank) if entry.id in ids]
    if topics:
        found = matching(bank, Filters(topics, labs=True), None)
        chosen += [Entry("question", template.id) for template in found]
    if not chosen and bank.choice.folders:
        bank.require_sound_texts()
        chosen = list(_own(bank))
    elif not chosen:
        chosen = [Entry("question", name) for name in bank.ids()]
    if not ids:
        chosen += [Entry("lesson", topic) for topic in _lessons_to_try(bank, topics)]
    if not ids and not topics:
        chosen += [Entry("word-cues", lang) for lang in languages_to_try(_checked_together(bank))]
    if not chosen and not bank.replacements():
        raise QuizgenError("check.nothing-to-check")
    return sorted(dict.fromkeys(chosen), key=lambda entry: get_args(Content).index(entry.content))


def _lessons_to_try(bank: Bank, topics: Sequence[str]) -> list[str]:
    if topics:
        return [topic for topic in map(bank.topic_id, topics) if topic in bank.lessons]
    folders = bank.choice.folders or bank.folders
    return [t for t, each in bank.lessons.items() if any(map(each.path.is_relative_to, folders))]


def _checked_together(bank: Bank) -> list[Template]:
    """The user's questions, or else the built-in ones. A file that fails has its own trial."""
    templates = []
    for name in bank.own_ids() if bank.choice.folders else bank.ids():
        with suppress(QuizgenError):
            templates.append(bank.template(name))
    return templates


def _named(bank: Bank, name: str) -> Entry:
    if name in bank.ids():
        return Entry("question", bank.template(name).id)
    if name in bank.lessons:
        return Entry("lesson", name)
    if name in bank.coding_tasks:
        return Entry("coding-task", name)
    if name in bank.interview_questions:
        return Entry("interview-question", name)
    raise unknown("question", name, [*bank.ids(), *bank.coding_tasks, *bank.interview_questions])


def _own(bank: Bank) -> Iterator[Entry]:
    folders = bank.choice.folders
    yield from (Entry("question", name) for name in bank.own_ids())
    if any((folder / INTERVIEW_FOLDER).is_dir() for folder in folders):
        ours = open_bank().interview_questions if bank.choice.built_in else {}
        for name, question in bank.interview_questions.items():
            if question != ours.get(name):
                yield Entry("interview-question", name)
    yield from _own_tasks(bank)


def _own_tasks(bank: Bank) -> Iterator[Entry]:
    folders = bank.choice.folders
    if any((folder / CODING_FOLDER).is_dir() for folder in folders):
        for task in bank.coding_tasks.values():
            if task.path.parents[1] in folders or task.check_path.parents[1] in folders:
                yield Entry("coding-task", task.id)


def try_entry(entry: Entry, *, seeds: int, banks: BankChoice) -> Trial:
    bank, start = open_bank(banks), process_time()
    try:
        match entry.content:
            case "question":
                return try_question(entry.id, seeds=seeds, banks=banks)
            case "interview-question":
                faults = list(_interview_faults(bank, entry.id))
            case "coding-task":
                from quizgen.checking.coding_tasks import task_faults

                faults = task_faults(bank.coding_tasks[entry.id], seeds)
            case "lesson":
                faults = list(lesson_faults(bank, entry.id))
            case "word-cues":
                faults = list(word_cue_faults(_checked_together(bank), entry.id))
            case "spec-question":
                raise ValueError("a spec's questions are tried together, not from the bank")
            case _:
                assert_never(entry.content)
    except QuizgenError as error:
        faults = [Fault(error)]
    return Trial(entry.id, seconds=process_time() - start, faults=faults, content=entry.content)


def _interview_faults(bank: Bank, name: str) -> Iterator[Fault]:
    from quizgen.quiz.open_questions import interview_question

    points = set()
    for lang in bank.interview_questions[name].languages:
        question = interview_question(bank, name, lang)
        points.add(question.parts[0].points)
        yield from (Fault(problem, lang=lang) for problem in rendering_faults(question, lang))
    if len(points) > 1:
        yield Fault(Message("check.rubrics-differ"))
