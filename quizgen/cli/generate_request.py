"""From the options of `generate`, and its spec, to what is to be drawn and written.

Each option's own modules are imported only when it is used, so that a plain run starts quickly.
"""

from collections.abc import Sequence
from math import inf
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from quizgen.bank_choice import BUILT_IN, BankChoice
from quizgen.cli.options import DEFAULT_QUESTIONS
from quizgen.errors import Message, QuizgenError
from quizgen.formats import DEFAULT_FORMATS, FORMATS
from quizgen.questions.bank import Bank, open_bank
from quizgen.questions.draws import Rng
from quizgen.quiz import build, selection
from quizgen.quiz.plan import MAX_QUESTIONS, MAX_TITLE, Entry, Paper, PaperSize, Plan
from quizgen.quiz.record import Layout, Question, Quiz
from quizgen.render.folder import Outputs
from quizgen.wording import Language, words

if TYPE_CHECKING:
    from quizgen.quiz.spec import Settings


class Request(Struct, frozen=True):
    """The options as they were typed."""

    count: int | None
    minutes: int | None
    topics: Sequence[str]
    levels: Sequence[int]
    misconceptions: Sequence[str]
    questions: Sequence[str]
    labs: bool
    weak: bool
    interview: bool
    spec: Path | None
    unlike: Sequence[Path]
    models: Sequence[Quiz]  # the records of `unlike`
    title: str | None
    banks: BankChoice
    lang: Language
    seed: str | None
    versions: int | None
    roster: Path | None
    student_column: str | None
    formats: Sequence[str]
    paper: PaperSize | None
    template: Path | None
    self_check: bool

    def resolve(
        self, earlier: Quiz | None, earlier_formats: Sequence[str], *, lang_typed: bool
    ) -> tuple[Plan, list[Paper], Outputs]:
        """Fill in what was not typed: from the spec, the quiz to be replaced, or the defaults."""
        own_banks = self.models and self.banks == BUILT_IN
        bank = open_bank(self.models[0].bank_choice if own_banks else self.banks)
        if self.spec is None and self.models:
            request = self if lang_typed else replace(self, lang=self.models[0].lang)
            plan = request._outline(bank, request._seed(earlier, earlier_formats))
        elif self.spec is None:
            request, plan = self, self._plan(bank, self._seed(earlier, earlier_formats))
        else:
            from quizgen.quiz.spec import read_spec
            from quizgen.quiz.spec_plan import plan_of

            spec = read_spec(self.spec)
            request = self._filled_from(spec.settings, lang_typed=lang_typed)
            seed = request._seed(earlier, earlier_formats, redraws=bool(spec.settings.redraw))
            plan = plan_of(spec, bank, seed, request.lang)
        formats = request._outputs().formats
        if self.template and "docx" not in formats:
            raise QuizgenError("docx.template-without-docx")
        if self.paper and not any(FORMATS[name].paged for name in formats):
            raise QuizgenError("generate.paper-without-pdf")
        if self.models:
            from quizgen.quiz.unlike import unlike

            plan = unlike(plan, bank, self.models, self.unlike[0])
        plan = replace(plan, banks=bank.choice, title=self._title() or plan.title)
        return plan, request._papers(earlier), request._outputs()

    def lacking_language(self, quiz: Quiz) -> list[str]:
        """The user's own questions that could have been chosen, had they the quiz's language."""
        if self.questions or self.spec or self.models or self.banks == BUILT_IN:
            return []
        bank = open_bank(self.banks)
        filters = self._filters(bank)
        if self.interview:
            spoken = bank.interview_questions.values()
            lacking = (q for q in spoken if quiz.lang not in q.languages)
            return [q.id for q in lacking if filters.admit(q.topic, q.level, q.exposes)]
        own = map(bank.template, bank.own_ids_that_may_lack(quiz.lang))
        left_out = (t for t in own if not filters.take(t, quiz.lang))
        return sorted(t.id for t in left_out if filters.take(t, t.text.languages[0]))

    def _filled_from(self, preset: "Settings", *, lang_typed: bool) -> "Request":
        seed = preset.seed if self.seed is None else self.seed
        return replace(
            self,
            lang=self.lang if lang_typed else preset.lang or self.lang,
            seed=None if seed is None else str(seed),
            versions=self.versions or (None if self.roster else preset.versions),
            formats=self.formats or preset.formats,
            paper=self.paper or preset.paper,
            template=self.template or self._beside_spec(preset.template),
        )

    def _beside_spec(self, name: str) -> Path | None:
        if not (self.spec and name):
            return None
        from quizgen.quiz.attachments import file_under

        return file_under(self.spec.parent, name)

    def _seed(
        self, earlier: Quiz | None, earlier_formats: Sequence[str], *, redraws: bool = False
    ) -> str:
        """A run that only revises the folder's quiz keeps its seed: papers may be out already."""
        seed = self.seed
        if seed is None and earlier:
            new_format = earlier_formats and {*self._named_formats()} - {*earlier_formats}
            reprints = new_format and (self.spec or self.models)
            if (self.roster and earlier.roster()) or reprints or redraws:
                seed = earlier.seed
        if seed is None:
            return build.fresh_seed()
        while any(seed == model.seed for model in self.models):
            seed += "+"  # or a question that must stay would keep its numbers too
        return seed

    def _title(self) -> str:
        title = " ".join((self.title or "").encode(errors="replace").decode().split())
        if len(title) > MAX_TITLE:
            raise QuizgenError("generate.long-title", limit=MAX_TITLE)
        return title

    def _filters(self, bank: Bank) -> selection.Filters:
        filters = selection.Filters(self.topics, self.levels, self.misconceptions, self.labs)
        return filters.with_ids(bank)

    def _outline(self, bank: Bank, seed: str) -> Plan:
        from quizgen.quiz.unlike import outline

        filters = self._filters(bank)
        typed = filters if filters.names_subject or filters.levels or filters.labs else None
        plan = outline(self.models[0], self.unlike[0], typed, seed, self.lang)
        if self.count not in (None, len(plan.entries)):
            why = Message("generate.unlike-decides")
            raise QuizgenError("generate.contradiction", option="--unlike", other="-n", why=why)
        return plan

    def _plan(self, bank: Bank, seed: str) -> Plan:
        plan = Plan([*self._entries(bank, Rng(seed))], seed, self.lang)
        if not self.interview:
            return plan
        t = words("commands", self.lang)
        titled = bank.titled(t["interview_title"], self.lang)
        title = titled if bank.title(self.lang) else t["interview_title_any_subject"]
        layout = Layout(interview=True)
        return replace(plan, title=title, instructions=t["interview_instructions"], layout=layout)

    def _entries(self, bank: Bank, rng: Rng) -> Sequence[Entry | Question]:
        if self.questions and self.interview:
            from quizgen.quiz.open_questions import interview_question, named

            if self.count:
                why = Message("generate.question-decides")
                raise QuizgenError(
                    "generate.contradiction", option="--question", other="-n", why=why
                )
            asked = named(bank, self.questions, self.lang)
            return [interview_question(bank, question.id, self.lang) for question in asked]
        if self.questions:
            return selection.named(bank, self.questions, self.count)
        filters, minutes = self._filters(bank), self.minutes or inf
        count = MAX_QUESTIONS if self.minutes else self.count or DEFAULT_QUESTIONS
        if self.interview:
            from quizgen.quiz.open_questions import choose_interview

            return choose_interview(bank, filters, count, rng, self.lang, minutes)
        if self.weak:
            from quizgen.study.weak import weak_entries

            return weak_entries(bank, filters, count, rng, self.lang, minutes)
        return selection.choose(bank, filters, count, rng, self.lang, minutes=minutes)

    def _papers(self, earlier: Quiz | None) -> list[Paper]:
        if self.roster is None:
            return build.numbered_papers(self.versions or 1)
        from quizgen.classroom.reading.roster import read_roster
        from quizgen.quiz.named_papers import named_papers, shared_papers

        students = read_roster(self.roster, self.student_column)
        before = earlier.versions if earlier else []
        if self.versions:
            return shared_papers(students, build.numbered_papers(self.versions), before)
        return named_papers(students, before)

    def _named_formats(self) -> Sequence[str]:
        return self.formats or (["docx"] if self.template else [])

    def _outputs(self) -> Outputs:
        formats = self._named_formats() or DEFAULT_FORMATS
        return Outputs(formats, self.paper or "a4", self.self_check, self.template)
