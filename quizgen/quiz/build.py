"""From a plan to the record: every version's variants, no two versions alike."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from hashlib import sha256
from typing import Any, NamedTuple

import msgspec
from msgspec.structs import astuple, replace

from quizgen.errors import QuizgenError
from quizgen.parallel import spread_batches
from quizgen.questions import givens
from quizgen.questions.bank import Bank, open_bank
from quizgen.questions.catalogue import Catalogue
from quizgen.questions.draws import Rng
from quizgen.quiz.plan import Entry, Paper, Plan, require_room_for_copies, require_size
from quizgen.quiz.record import FORMAT, OWN_TOPIC, Misconception, Question, Quiz, Version
from quizgen.quiz.variants import draw
from quizgen.wording import words

_MAX_REDRAWS = 200


class _Request(NamedTuple):
    """An entry, with what is the same for it on every paper."""

    entry: Entry
    pins: dict[str, Any]  # as the question's function takes them
    stream: str  # names its random numbers


def fresh_seed() -> str:
    """Too long to guess: whoever knows a quiz's seed can make its key."""
    return os.urandom(12).hex()


def numbered_papers(count: int) -> list[Paper]:
    require_size(versions=count)
    return [Paper(f"v{number:02}") for number in range(1, count + 1)]


def build(plan: Plan, papers: Sequence[Paper], advance: Callable[[], None] = lambda: None) -> Quiz:
    """Draw every paper of the plan, calling `advance` after each."""
    require_size(len(plan.entries), len(papers))
    require_room_for_copies(sum(map(len, plan.files.values())), len(papers))
    bank = open_bank(plan.banks)
    requests = [
        _request(e, bank, plan, papers) if isinstance(e, Entry) else e for e in plan.entries
    ]
    if plan.redraws:
        from quizgen.quiz.redraws import require_redrawable

        require_redrawable(plan, papers)
    make = partial(_versions, plan, requests)
    can_differ = any(
        isinstance(entry, Entry) and len(entry.pins) < len(bank.template(entry.template).draws)
        for entry in plan.entries
    )
    versions, seen = [], set()
    for paper, (version, numbers) in zip(papers, spread_batches(make, papers), strict=True):
        redraws = 0
        while can_differ and numbers in seen:
            redraws += 1
            [(version, numbers)] = make([paper], redraws)
            can_differ = redraws < _MAX_REDRAWS  # past that, the variants have run out
        seen.add(numbers)
        versions.append(version)
        advance()
    return _record(plan, bank, versions)


def repeated_versions(quiz: Quiz) -> int:
    """How many versions have the numbers of an earlier one, because no others were left."""
    distinct = {
        (_numbers(v.questions), *(x for q in v.questions if q.shuffled for x in q.parts[0].options))
        for v in quiz.versions
    }
    return len(quiz.versions) - len(distinct)


def explanations(
    questions: Iterable[Question], catalogue: Catalogue, lang: str
) -> dict[str, Misconception]:
    """The misconceptions that the questions can diagnose, worded."""
    names = dict.fromkeys(name for q in questions for part in q.parts for name in part.mistakes)
    return {name: Misconception(*astuple(catalogue.explain(name, lang))) for name in names}


def _request(entry: Entry, bank: Bank, plan: Plan, papers: Sequence[Paper]) -> _Request:
    template = bank.template(entry.template)
    pins = givens.from_json(template, entry.pins)
    # Several variants need the other givens drawn, or they could not differ.
    if pins and len(papers) == 1 and plan.entries.count(entry) == 1:
        pins = template.with_defaults(pins)
    # What a seed draws depends on this spelling, so it must never change.
    pinned = ", ".join(f"{n}={msgspec.json.encode(v).decode()}" for n, v in entry.pins.items())
    return _Request(entry, pins, f"{entry.template}:{pinned}" if pins else entry.template)


def _versions(
    plan: Plan, requests: list[_Request | Question], papers: Sequence[Paper], redraw: int = 0
) -> list[tuple[Version, bytes]]:
    """Each with its numbers before any that the spec draws again, so that those change no other."""
    drawings = [_Drawing(plan, paper, redraw) for paper in papers]
    for request in requests:
        for drawing in drawings:
            drawing.add(request)
    numbers = [_numbers(drawing.questions) for drawing in drawings]
    return list(zip([drawing.finish(requests) for drawing in drawings], numbers, strict=True))


class _Drawing:
    """One paper, whose questions are added in turn."""

    def __init__(self, plan: Plan, paper: Paper, redraw: int) -> None:
        self._plan, self._paper, self._redraw = plan, paper, redraw
        self._bank = open_bank(plan.banks)
        self._used: dict[str, list[dict[str, Any]]] = {}  # each stream's givens
        self._places: dict[int, int] = {}  # by question number: how many of its stream precede it
        self.questions: list[Question] = []

    def add(self, request: _Request | Question) -> None:
        number = len(self.questions) + 1
        if isinstance(request, Question):
            question = _renumbered(_shuffled(request, self._plan, self._paper), number)
        else:
            used = self._used.setdefault(request.stream, [])
            self._places[number] = len(used)
            question = self._draw(request, number, used, self._redraw)
        self.questions.append(question)

    def finish(self, requests: list[_Request | Question]) -> Version:
        """Draw again any question that the spec asks to."""
        paper, questions = self._paper, self.questions
        for number, times in self._plan.redraws_of(paper).items():
            request = requests[number - 1]
            assert isinstance(request, _Request)
            used, disliked = list(self._used[request.stream]), questions[number - 1]
            for time in range(times):
                questions[number - 1] = self._draw(request, number, used, "again", time)
            if questions[number - 1].given == disliked.given:
                raise QuizgenError("own.no-other-variant", number=number)
        return Version(paper.id, _code(questions), questions, paper.student, paper.students)

    def _draw(
        self, request: _Request, number: int, used: list[dict[str, Any]], *labels: object
    ) -> Question:
        plan, (entry, pins, stream) = self._plan, request
        # The stream ignores the entry's place, so editing one entry changes no other.
        rng = Rng(plan.seed, stream, self._paper.id, self._places[number], *labels)
        template = self._bank.template(entry.template)
        variant, question = draw(
            template, rng, plan.lang, number=number, pins=pins, used=used, target=entry.target
        )
        used.append(variant.given)
        return _as_entered(question, entry, plan)


def _as_entered(question: Question, entry: Entry, plan: Plan) -> Question:
    if entry.parts:
        from quizgen.quiz.chosen_parts import with_parts

        question = with_parts(question, entry.parts)
    question.section = entry.section
    question.stem += entry.attached
    question.title = entry.title or question.title
    count = len(question.parts)
    if entry.part_points and len(entry.part_points) != count:
        raise QuizgenError("own.points-count", question=entry.template, count=count)
    for at, part in enumerate(question.parts):
        if entry.part_points:
            part.points = entry.part_points[at]
        elif entry.points is not None:
            part.points = entry.points / count
        if not plan.follow_through:
            part.follows = None
    return question


def _shuffled(question: Question, plan: Plan, paper: Paper) -> Question:
    if not question.is_fixed:
        return question
    from quizgen.quiz.own_questions import on_paper

    return on_paper(question, Rng(plan.seed, question.template, paper.id), plan.lang)


def _renumbered(question: Question, number: int) -> Question:
    parts = [replace(part, label=f"{number}{part.suffix}") for part in question.parts]
    return replace(question, parts=parts)


def _code(questions: Iterable[Question]) -> str:
    """Made only of what the student sees, so it can't give away a key or the seed."""
    seen = [(q.stem, [(part.prompt, part.options) for part in q.parts]) for q in questions]
    return sha256(msgspec.json.encode(seen)).hexdigest()[:8]


def _numbers(questions: Iterable[Question]) -> bytes:
    return msgspec.json.encode([question.given for question in questions])


def _default_title(bank: Bank, lang: str) -> str:
    t = words("quiz", lang)
    return bank.titled(t["title"], lang) if bank.title(lang) else t["title_any_subject"]


def _topic_name(catalogue: Catalogue, topic: str, lang: str) -> str:
    if topic == OWN_TOPIC and topic not in catalogue.topics:
        return words("own", lang)["topic"]
    return catalogue.topic_name(topic, lang)


def _record(plan: Plan, bank: Bank, versions: list[Version]) -> Quiz:
    catalogue, lang = bank.catalogue, plan.lang
    topics = dict.fromkeys(question.topic for question in versions[0].questions)
    questions = (question for version in versions for question in version.questions)
    return Quiz(
        format=FORMAT,
        seed=plan.seed,
        lang=lang,
        title=plan.title or _default_title(bank, lang),
        topics={topic: _topic_name(catalogue, topic, lang) for topic in topics},
        misconceptions=explanations(questions, catalogue, lang),
        versions=versions,
        instructions=plan.instructions,
        banks=[str(folder) for folder in plan.banks.folders],
        subject=bank.subject,
        files=plan.files,
        layout=plan.layout,
    )
