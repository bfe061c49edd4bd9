"""All the content of a run: a base bank, and the folders that add to it or replace its entries.

The base is the built-in bank unless `--only-bank` names another. Each kind of content is one
property of `Bank`, read from `Bank.folders` when it is first asked for.
"""

from collections.abc import Iterable
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Literal, NamedTuple

from quizgen.assets import packaged
from quizgen.bank_choice import BUILT_IN, BankChoice
from quizgen.bank_package import as_package
from quizgen.errors import AuthorError, Message, unknown
from quizgen.questions import bank_files, names
from quizgen.questions.bank_files import CATALOGUE_NAME, INTERVIEW_FOLDER, id_of
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.lessons import Lesson
from quizgen.questions.source import authored
from quizgen.questions.template import Template, folder_topic

if TYPE_CHECKING:
    from quizgen.questions.coding import Task
    from quizgen.questions.interview import OpenQuestion, OpenQuestions


class Replacement(NamedTuple):
    """An entry of the base bank, and the added file that is used in its place."""

    what: Literal["question", "wording", "misconception", "interview-question", "coding-task"]
    id: str
    path: Path


class _File(NamedTuple):
    folder: Path
    path: Path


class Bank:
    """A question's file is imported only when the question is asked for."""

    def __init__(self, choice: BankChoice) -> None:
        self.choice = choice.resolved()
        self._packages = (
            {packaged("question_bank"): "quizgen.question_bank"} if choice.built_in else {}
        )
        self._packages |= {folder: as_package(folder) for folder in self.choice.folders}
        self._base, *self._added = self._packages
        # In order of precedence: what an added folder has replaces what the base bank has.
        self.folders = [*self._added, self._base]
        self._base_files = _by_id(
            _File(self._base, path) for path in bank_files.question_files(self._base)
        )
        self._added_files = _by_id(
            _File(folder, path)
            for folder in self._added
            for path in [*bank_files.question_files(folder), *bank_files.wording_files(folder)]
            if path.suffix == ".py" or id_of(path) in self._base_files
        )
        self._loaded: dict[str, Template] = {}

    @cached_property
    def catalogue(self) -> Catalogue:
        added = (path for folder in self._added for path in bank_files.find(folder, CATALOGUE_NAME))
        return Catalogue(bank_files.find(self._base, CATALOGUE_NAME), added)

    @cached_property
    def subject(self) -> str:
        """The name under which a learner's history is stored. The built-in bank's is empty."""
        if self.choice.built_in:
            return ""
        from hashlib import sha256

        return self.catalogue.id or sha256(bytes(self._base)).hexdigest()[:12]

    def title(self, lang: str) -> str:
        """The subject's name, if it has one. A mix of ours and a user's may be about anything."""
        mixed = self.choice.built_in and self._added_files.keys() - self._base_files.keys()
        return "" if mixed else self.catalogue.title(lang)

    def titled(self, phrase: str, lang: str) -> str:
        """The phrase with the title in its field `{title}`."""
        return phrase.format(title=self.title(lang))

    def heading(self, text: str, lang: str) -> str:
        """The heading of a learner's report, which names any subject but the default one."""
        return f"{self.title(lang)} · {text}" if self.subject and self.title(lang) else text

    def ids(self) -> list[str]:
        return list(self._base_files | self._added_files)

    def own_ids(self) -> list[str]:
        """The ids of the questions that the user's folders hold or reword."""
        files = self._base_files | self._added_files
        return [name for name, file in files.items() if file.folder in self.choice.folders]

    def own_ids_that_may_lack(self, lang: str) -> list[str]:
        """Those whose text has no plain heading for the language. None is imported to tell."""
        files = self._base_files | self._added_files
        return [n for n in self.own_ids() if not bank_files.has_heading(files[n].path, lang)]

    def template(self, template_id: str) -> Template:
        if template_id not in self._loaded:
            self._loaded[template_id] = self._load(template_id)
        return self._loaded[template_id]

    def templates(self) -> list[Template]:
        """Every question, by topic in teaching order, then from easy to hard."""
        return sorted(map(self.template, self.ids()), key=self.teaching_order)

    def teaching_order(self, template: Template) -> tuple[tuple[int, str], int, str]:
        return self.catalogue.topic_order(template.topic), template.level, template.id

    def ids_by_topic(self) -> dict[str, list[str]]:
        """A question is imported only if its folder may not be its topic."""
        own = set(self.own_ids())
        found: dict[str, list[str]] = {}
        for name, (_, path) in sorted((self._base_files | self._added_files).items()):
            unsure = name in own and (self.replaced(name) or not bank_files.is_plain(path))
            topic = self.template(name).topic if unsure else folder_topic(path)
            found.setdefault(topic, []).append(name)
        return {topic: found[topic] for topic in sorted(found, key=self.catalogue.topic_order)}

    @property
    def interview_questions(self) -> dict[str, "OpenQuestion"]:
        return self._interview.by_id

    @cached_property
    def coding_tasks(self) -> dict[str, "Task"]:
        from quizgen.questions.coding import load

        return load(reversed(self.folders))

    @cached_property
    def lessons(self) -> dict[str, Lesson]:
        """By topic, in teaching order. An added folder's lesson replaces the base bank's."""
        found = {}
        for folder in reversed(self.folders):
            for path in bank_files.lesson_files(folder):
                members = vars(self._module(_File(folder, path))).values()
                lessons = [member for member in members if isinstance(member, Lesson)]
                if len(lessons) != 1:
                    raise AuthorError("bank.not-one-lesson", path=path, count=len(lessons))
                lesson = lessons[0].in_file(path)
                found[lesson.topic] = lesson
        return {topic: found[topic] for topic in sorted(found, key=self.catalogue.topic_order)}

    def topic_id(self, typed: str) -> str:
        """The topic that a user means by its id, or by its name in any language."""
        if typed in self.catalogue.topics:
            return typed
        topics = [*self.catalogue.topics, *self.ids_by_topic()]
        if self._has_own_interview_questions:
            topics += [question.topic for question in self.interview_questions.values()]
        return names.find_id(Message("nouns.topic"), typed, topics, self.catalogue.topic_name)

    def misconception_id(self, typed: str) -> str:
        """The misconception that a user means by its id, or by its name in any language."""
        what, catalogue = Message("nouns.misconception"), self.catalogue
        return names.find_id(what, typed, catalogue.misconceptions, catalogue.misconception_name)

    def replaced(self, template_id: str) -> Literal["question", "wording"] | None:
        """What an added folder replaces of this question of the base bank, if anything."""
        if template_id in self._base_files and (added := self._added_files.get(template_id)):
            return "wording" if added.path.suffix == ".md" else "question"
        return None

    def replacements(self) -> list[Replacement]:
        if not self._added:
            return []
        found = [
            Replacement(what, name, path)
            for name, (_, path) in self._added_files.items()
            if (what := self.replaced(name))
        ]
        found += [Replacement("misconception", *each) for each in self.catalogue.replaced.items()]
        if self._has_own_interview_questions:
            replaced = self._interview.replaced.items()
            found += [Replacement("interview-question", *each) for each in replaced]
        tasks = {id_of(path) for path in bank_files.coding_files(self._base)}
        found += [
            Replacement("coding-task", id_of(path), path)
            for folder in self._added
            for path in bank_files.coding_files(folder)
            if id_of(path) in tasks
        ]
        return found

    def require_all_used(self) -> None:
        for folder in self.choice.folders:
            bank_files.require_all_used(folder, self._base_files if folder != self._base else ())

    def require_sound_texts(self) -> None:
        """Word the user's misconceptions and interview questions, to raise any fault in one."""
        for name, languages in self.catalogue.misconceptions.items():
            if any(map(self.catalogue.paths[name].is_relative_to, self.choice.folders)):
                for lang in languages:
                    self.catalogue.explain(name, lang)
        if self._has_own_interview_questions:
            self._interview.require_supported(self.choice.folders)

    @property
    def _has_own_interview_questions(self) -> bool:
        return any((folder / INTERVIEW_FOLDER).is_dir() for folder in self.choice.folders)

    @cached_property
    def _interview(self) -> "OpenQuestions":
        from quizgen.questions.interview import OpenQuestions

        added = (folder / INTERVIEW_FOLDER for folder in self._added)
        questions = OpenQuestions(self._base / INTERVIEW_FOLDER, added)
        if self._has_own_interview_questions:
            questions.require_known_ids(self.ids(), self.catalogue.misconceptions)
        return questions

    def _load(self, template_id: str) -> Template:
        base, added = self._base_files.get(template_id), self._added_files.get(template_id)
        if not (base and added):
            if only := base or added:
                return self._import(only)
            raise unknown("question", template_id, self.ids())
        if added.path.suffix == ".md":
            return self._import(base).reworded(added.path)
        template = self._import(added)
        # Directly in the bank, a replacement has no folder to name its topic.
        if added.path.parent == added.folder and not template.names_topic:
            return template.in_topic(self._import(base).topic)
        return template

    def _module(self, file: _File) -> ModuleType:
        """The Python of a question or a lesson."""
        folder, path = file
        if not path.with_suffix(".md").is_file():
            raise AuthorError("bank.no-text", path=path, stem=path.stem)
        name = ".".join([self._packages[folder], *path.parts[len(folder.parts) : -1], path.stem])
        with authored(path):
            return import_module(name)

    def _import(self, file: _File) -> Template:
        path, module = file.path, self._module(file)
        templates = (m for m in vars(module).values() if isinstance(m, Template))
        found = [each for each in templates if each.solve.__module__ == module.__name__]
        if len(found) != 1:
            raise AuthorError("bank.not-one-question", path=path, count=len(found))
        for misconception in found[0].diagnoses:
            if misconception not in self.catalogue.misconceptions:
                problem = unknown("misconception", misconception, self.catalogue.misconceptions)
                raise found[0].fault(problem, misconception)
        return found[0]


def open_bank(choice: BankChoice = BUILT_IN) -> Bank:
    """The chosen bank, loaded once in a process."""
    return _open(choice.resolved())


@cache
def _open(choice: BankChoice) -> Bank:
    bank = Bank(choice)
    bank.require_all_used()
    return bank


def _by_id(files: Iterable[_File]) -> dict[str, _File]:
    found: dict[str, _File] = {}
    for file in files:
        if (first := found.setdefault(id_of(file.path), file)) != file:
            raise AuthorError("bank.id-taken", path=file.path, other=first.path)
    return found
