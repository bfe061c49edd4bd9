"""A practice session: ask, record, and prepare the next question while the learner reads."""

from collections.abc import Callable, Container
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import suppress
from datetime import datetime
from functools import partial
from math import fsum
from typing import Any

from msgspec import Struct
from rich.rule import Rule
from rich.text import Text

from quizgen.decimals import trimmed
from quizgen.questions import givens
from quizgen.questions.bank import Bank
from quizgen.questions.draws import Rng
from quizgen.quiz.build import explanations
from quizgen.quiz.record import Misconception, Question
from quizgen.quiz.variants import draw
from quizgen.render import terminal
from quizgen.study.asking import Answer, Asker, Quit, belief_view
from quizgen.study.history import Attempt, History
from quizgen.study.lineup import Lineup, Pick, Reason
from quizgen.templating import words


class Dealt(Struct, frozen=True):
    """A question that is ready to ask."""

    question: Question
    misconceptions: dict[str, Misconception]
    reason: Reason


class Dealer:
    """Draws a variant for each pick, with numbers that this session has not used."""

    def __init__(self, bank: Bank, seed: str, lang: str) -> None:
        self._bank, self._seed, self.lang = bank, seed, lang
        self._used: dict[str, list[dict[str, Any]]] = {}

    def deal(self, pick: Pick) -> Dealt:
        entry = pick.entry
        template = self._bank.template(entry.template)
        used = self._used.setdefault(template.id, [])
        variant, question = draw(
            template,
            Rng(self._seed, template.id, len(used)),
            self.lang,
            pins=givens.from_json(template, entry.pins),
            used=used,
            target=entry.target,
        )
        used.append(variant.given)
        misconceptions = explanations([question], self._bank.catalogue, self.lang)
        return Dealt(question, misconceptions, pick.reason)


class Session:
    def __init__(
        self, history: History, lineup: Lineup, dealer: Dealer, clock: Callable[[], datetime]
    ) -> None:
        self._history, self._lineup, self._dealer, self._clock = history, lineup, dealer, clock
        self._asker = Asker(terminal.console(), dealer.lang)
        self._words = words("study", dealer.lang)["practice"]
        self._answers: list[Answer] = []
        self._explained: dict[str, Misconception] = {}
        self._upcoming: Future[Dealt]

    def run(self, count: int, progress_command: str) -> None:
        """Ask `count` questions, or fewer if the learner leaves, and then sum up."""
        with ThreadPoolExecutor(max_workers=1) as worker:
            with suppress(Quit, KeyboardInterrupt):
                self._ask_all(count, partial(self._prepare, worker))
            self._sum_up(progress_command)

    def _ask_all(self, count: int, prepare_next: Callable[[], None]) -> None:
        prepare_next()
        for number in range(1, count + 1):
            dealt = self._upcoming.result()
            if number == 1:
                self._asker.show_commands()
            self._ask(dealt, f"{number}/{count}", prepare_next if number < count else lambda: None)

    def _prepare(self, worker: Executor) -> None:
        pick = self._lineup.next(self._history.standing(), self._clock())
        self._upcoming = worker.submit(self._dealer.deal, pick)

    def _ask(self, dealt: Dealt, place: str, on_shown: Callable[[], None]) -> None:
        question, reason = dealt.question, self._words["reasons"].get(dealt.reason)
        self._explained |= dealt.misconceptions
        were_open = self._open_among(dealt.misconceptions)
        self._asker.ask(
            question,
            dealt.misconceptions,
            heading=" · ".join(filter(None, [place, question.title, reason])),
            on_answer=partial(self._record, Attempt(question, "practice")),
            on_shown=on_shown,
        )
        still_open = self._open_among(were_open)
        cleared = [name for name in were_open if name not in still_open]
        self._list_beliefs(Text(self._words["cleared"], "bold green"), cleared)

    def _record(self, attempt: Attempt, answer: Answer) -> None:
        now = self._clock()
        self._history.record_part(attempt, answer.part, answer.mark, now=now, hinted=answer.hinted)
        self._answers.append(answer)

    def _sum_up(self, progress_command: str) -> None:
        if not self._answers:
            self._asker.say(Text(self._words["nothing"]))
            return
        score = trimmed(fsum(answer.mark.credit for answer in self._answers), 2)
        heading = self._words["score"].format(score=score, answers=len(self._answers))
        self._asker.say(Rule(Text(heading, "bold"), align="left"))
        shown = {name for answer in self._answers for name in answer.mark.misconceptions}
        self._list_beliefs(Text(self._words["still_open"], "yellow"), self._open_among(shown))
        self._asker.say(Text(self._words["saved"]))
        self._asker.console.print(f"  {progress_command}", soft_wrap=True)

    def _open_among(self, names: Container[str]) -> list[str]:
        return [h.id for h in self._history.standing().open_misconceptions if h.id in names]

    def _list_beliefs(self, heading: Text, names: list[str]) -> None:
        if names:
            beliefs = (belief_view(self._explained[name].belief) for name in names)
            self._asker.say(heading)
            self._asker.console.print(terminal.hanging(*(("•", belief) for belief in beliefs)))
