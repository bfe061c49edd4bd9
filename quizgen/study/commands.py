"""What a learner can type in place of an answer, in either language."""

from functools import cache
from typing import Literal, get_args

from quizgen.grading.kinds import kind_of
from quizgen.grading.typed import plain_forms
from quizgen.patterns import lazy_pattern
from quizgen.quiz.record import Part, Question
from quizgen.wording import LANGUAGES, words

Command = Literal["hint", "explain", "skip", "help", "quit"]

_APOSTROPHE = lazy_pattern("['‘’`]")
_SEPARATORS = lazy_pattern(r"[\s.,!?/:~…“”\"]+")
# "Sorry, I don't know" and "这题我不会啊" are "don't know" and "不会".
_FILLER = lazy_pattern(r"^(?:sorry )?(?:im? )?(?:这道?题|这个)?我?也?| sorry$|[啊呀了]$")
_ASKS_IF_IT_WILL = lazy_pattern("会不会|是否会|会[^。？]*吗")


def command_in(line: str, *, after_hint: bool = False) -> Command | None:
    """The command that a line spells. One question mark asks for the hint; more give up."""
    text = plain_forms(line).strip(" .")
    if set(text) == {"?"}:
        return "skip" if after_hint or len(text) > 1 else "hint"
    return _commands().get(_normalized(text))


def says_back(line: str) -> bool:
    """It is a command only within a lesson."""
    return any(_normalized(line) in words("lessons", lang)["back"] for lang in LANGUAGES)


def admits_not_knowing(typed: str, question: Question, part: Part) -> bool:
    """Whether text that could not be marked says "I don't know", and can mean nothing else."""
    may_mean_false = "false" in kind_of(part).choices(part) and "会" in question.stem + part.prompt
    if may_mean_false and _says_it_wont(typed):
        return False
    return command_in(typed, after_hint=True) == "skip"


def may_answer(line: str, open_question: str) -> bool:
    """Whether a line that looks like a command may be a real answer to an open question."""
    return _says_it_wont(line) and bool(_ASKS_IF_IT_WILL.search(open_question))


def _says_it_wont(line: str) -> bool:
    """不会 is "I can't do it", but also "it won't"."""
    return plain_forms(line).strip(" .!啊呀了") == "不会"


@cache
def _commands() -> dict[str, Command]:
    return {
        _normalized(spelling): command
        for lang in LANGUAGES
        for command in get_args(Command)
        for spelling in words("study", lang)["commands"][command]
    }


def _normalized(text: str) -> str:
    spaced = _SEPARATORS.sub(" ", _APOSTROPHE.sub("", text.lower()))
    return _FILLER.sub("", spaced.strip())
