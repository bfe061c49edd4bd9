"""A question as its author defines it: how to draw the givens, and how to solve them."""

from collections.abc import Callable, Mapping, Sequence
from copy import copy
from functools import cached_property
from inspect import signature
from pathlib import Path
from typing import Any, TypeVar

from quizgen.errors import AuthorError, Message
from quizgen.questions.answers import Solved
from quizgen.questions.draws import Rng
from quizgen.questions.pools import Pool
from quizgen.questions.source import authored, fault_in
from quizgen.questions.text import QuestionText

LEVELS = (1, 2, 3)
_USUAL_MINUTES = {1: 2, 2: 3, 3: 5}

Witness = TypeVar("Witness", bound=Callable[..., Any])
Defaults = Callable[..., Mapping[str, Any]]


class Template:
    """Made by `@question`. Its file gives its id, and the file's folder its topic."""

    def __init__(
        self,
        solve: Callable[..., Solved],
        draws: Mapping[str, Callable[..., Any]],
        *,
        level: int,
        diagnoses: Sequence[str],
        topic: str | None,
        lab: bool,
        fits: bool,
        minutes: int | None,
        core: bool,
    ) -> None:
        if level not in LEVELS:
            raise ValueError(f"level is {level!r}; it must be 1, 2 or 3")
        if odd := sorted(draws.keys() ^ signature(solve).parameters.keys()):
            raise ValueError(f"'{odd[0]}' must be both a draw and a parameter of {solve.__name__}")
        for name, draw in draws.items():
            if not callable(draw):
                raise TypeError(f"{name}= needs a draw, such as Integers(1, 9) or OneOf(2, 4)")
        if isinstance(diagnoses, str):
            raise TypeError(f'diagnoses= needs a list: ["{diagnoses}"]')
        if not (minutes is None or (isinstance(minutes, int) and minutes > 0)):
            raise ValueError(f"minutes is {minutes!r}; it must be a whole number from 1")
        self.solve, self.draws, self.level = solve, draws, level
        self.minutes, self.core = minutes or _USUAL_MINUTES[level], core
        self.diagnoses, self.lab, self.fits = tuple(diagnoses), lab, fits
        self.path = Path(solve.__globals__["__file__"])
        self.id = self.path.stem.replace("_", "-")
        self.topic = topic or folder_topic(self.path)
        self.names_topic = bool(topic)
        self.text = QuestionText(self.path.with_suffix(".md"))
        self.second_route: Callable[..., Any] | None = None
        self._defaults: list[Defaults] = []

    @property
    def pools(self) -> list[Pool]:
        """The pools of statements that its file defines."""
        return [each for each in self.solve.__globals__.values() if isinstance(each, Pool)]

    def witness(self, function: Witness) -> Witness:
        """Register a function that finds each part's value by another route.

        It takes any of the givens by name, and `listings` for the code blocks of the page.
        """
        self.second_route = function
        return function

    def defaults(self, function: Defaults) -> Defaults:
        """Register a function from some givens to the usual values of others.

        It applies when all the givens that it names are pinned, and just one variant is wanted.
        """
        if odd := sorted(signature(function).parameters.keys() - self.draws.keys()):
            raise ValueError(f"'{odd[0]}' is not a given of {self.id}")
        self._defaults.append(function)
        return function

    def with_defaults(self, pins: Mapping[str, Any]) -> dict[str, Any]:
        """The pins, and the usual values that follow from them."""
        usual: dict[str, Any] = {}
        for function in self._defaults:
            names = signature(function).parameters.keys()
            if names <= pins.keys():
                with authored(self.path):
                    usual |= function(**{name: pins[name] for name in names})
        return usual | dict(pins)

    def draw(self, rng: Rng, pins: Mapping[str, Any]) -> dict[str, Any]:
        """The givens. A draw takes the stream, then any earlier givens that it names."""
        given: dict[str, Any] = {}
        for name, draw, earlier in self._steps:
            given[name] = pins[name] if name in pins else draw(rng, *[given[e] for e in earlier])
        return given

    def reworded(self, path: Path) -> "Template":
        """A copy with that file's text, in the languages that the file has."""
        other = copy(self)
        other.text = QuestionText(path, original=self.text)
        return other

    def in_topic(self, topic: str) -> "Template":
        other = copy(self)
        other.topic = topic
        return other

    def fault(self, problem: Message, near: str) -> AuthorError:
        return fault_in(self.path, problem, near)

    @cached_property
    def _steps(self) -> list[tuple[str, Callable[..., Any], list[str]]]:
        return [(name, f, list(signature(f).parameters)[1:]) for name, f in self.draws.items()]


def folder_topic(path: Path) -> str:
    """The topic of a question that names none."""
    return path.parts[-2].replace("_", "-")


def question(
    *,
    level: int,
    diagnoses: Sequence[str] = (),
    topic: str | None = None,
    lab: bool = False,
    fits: bool = False,
    minutes: int | None = None,
    core: bool = False,
    **draws: Callable[..., Any],
) -> Callable[[Callable[..., Solved]], Template]:
    """Define a question from one draw for each parameter of the function that solves it.

    `diagnoses` lists the misconceptions that its mistakes can name. A `lab` needs a computer to
    answer. `fits` says that solving it fits a model, so it is slow to start. `minutes` is
    how long it takes a learner, and a `core` question is one that a course nearly always asks.
    """
    # Banks from before these two settings may have givens of the same names.
    if callable(minutes):
        draws, minutes = {**draws, "minutes": minutes}, None
    if callable(core):
        draws, core = {**draws, "core": core}, False
    return lambda solve: Template(
        solve,
        draws,
        level=level,
        diagnoses=diagnoses,
        topic=topic,
        lab=lab,
        fits=fits,
        minutes=minutes,
        core=core,
    )
