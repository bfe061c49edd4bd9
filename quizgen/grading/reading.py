"""Typed picks, orders and truth values, read into the form in which the record writes keys."""

import re
from collections.abc import Sequence

from quizgen.grading.typed import Unclear, plain_forms
from quizgen.markup import plain_text
from quizgen.quiz.record import LETTERS

_TRUE = frozenset({"true", "t", "yes", "y", "right", "correct", "对", "正确", "是", "真", *"√✓✔"})
_FALSE = frozenset(
    {"false", "f", "no", "n", "wrong", "incorrect", "错", "错误", "否", "假", *"×✗✘"}
)

# Two dots in a row are no separator: A..C is a range.
_BETWEEN_PICKS = re.compile(r"(?:[\s,;、┋|/&+()\[\]\"]|(?<!\.)\.(?!\.)|\band\b|[和与及])+", re.I)
_BETWEEN_STEPS = re.compile(r"(?:[\s,;、┋|.()\[\]\"→⇒⟶➔=>-]|\bthen\b|然后)+", re.IGNORECASE)
_JOINERS = ",;、┋|"  # what forms put between the ticked options
_AFTER_TEXT = re.compile(rf"\.? ?(?:[{_JOINERS}] ?|$)| ")
_LETTER_BEFORE_TEXT = re.compile(rf"(?:^|[{_JOINERS}]) ?\(?([A-Za-z])[.):、] ?")
_LONE_LETTER = re.compile(r"(?<![A-Za-z'’])(?![Aa] (?!and\b|or\b)[a-z]{2})[A-Za-z](?![A-Za-z])")
_BARE_NUMBERS = re.compile(rf"[-+0-9. {_JOINERS}]+")
_LIKE_ITS_OPTION = 0.5  # a form may spell an option's math differently, or cut its text short


def read_truth(text: str) -> str:
    """`true` or `false`. A lone x is neither: a cross in China, a tick on many Western forms."""
    word = plain_forms(text).strip(' .()[]"\ufe0f\r\n').lower()
    if word in _TRUE:
        return "true"
    if word in _FALSE:
        return "false"
    raise Unclear("not-true-or-false")


def read_choice(text: str, options: Sequence[str]) -> str:
    """The one letter picked."""
    picks = read_picks(text, options)
    if len(picks) > 1:
        raise Unclear("several-picks")
    return picks


def read_picks(text: str, options: Sequence[str]) -> str:
    """The letters picked, once each and in alphabetical order."""
    return "".join(sorted(set(_read_letters(text, options, _BETWEEN_PICKS))))


def read_order(text: str, options: Sequence[str]) -> str:
    """Every step's letter, first step first."""
    steps = _read_letters(text, options, _BETWEEN_STEPS)
    if sorted(steps) != list(LETTERS[: len(options)]):
        raise Unclear("not-every-step")
    return steps


def _read_letters(typed: str, options: Sequence[str], separator: re.Pattern[str]) -> str:
    """The options named, by letter, by text or by both, in the order typed."""
    text = _spaced(typed)
    letters = LETTERS[: len(options)]
    bare = separator.sub("", text)
    by_letter = bare.upper() if bare.isascii() and not bare.upper().strip(letters) else ""
    if by_letter and bare.isupper():  # as the paper asks, even if an option's text is a letter
        return by_letter
    if _BARE_NUMBERS.fullmatch(text):
        raise Unclear("number-for-letter")
    texts = {
        letter: _spaced(plain_text(option)).removesuffix(".")
        for letter, option in zip(letters, options, strict=False)
    }
    by_text = _by_text(text, texts)
    if by_letter and by_text and by_letter != by_text:
        raise Unclear("letter-or-text")
    if found := by_letter or by_text or _by_letter_and_text(text, texts):
        return found
    raise Unclear("no-such-option" if len(bare) == 1 and bare.isalpha() else "not-letters")


def _spaced(text: str) -> str:
    return " ".join(plain_forms(text).split())


def _by_text(text: str, texts: dict[str, str]) -> str:
    """The options whose texts, each with or without its letter, make up all that was typed."""
    case_matters = len({option.lower() for option in texts.values()}) < len(texts)
    fold = str if case_matters else str.lower
    spellings = [
        (fold(prefix + option), letter)
        for letter, option in texts.items()
        if option and list(texts.values()).count(option) == 1
        for prefix in ("", f"{letter}. ", f"{letter}.", f"{letter} ")
    ]
    spellings.sort(key=lambda spelling: -len(spelling[0]))  # one text may begin with another
    text, found, position = fold(text), "", 0
    while position < len(text):
        for spelling, letter in spellings:
            if text.startswith(spelling, position) and (
                joiner := _AFTER_TEXT.match(text, position + len(spelling))
            ):
                found, position = found + letter, joiner.end()
                break
        else:
            return ""
    return found


def _by_letter_and_text(text: str, texts: dict[str, str]) -> str:
    """The letters of `A. some words; C. others`, unless the words point to another option."""
    before, *pieces = _LETTER_BEFORE_TEXT.split(text)
    if before:
        return ""
    found = "".join(pieces[::2]).upper()
    for letter, words in zip(found, pieces[1::2], strict=True):
        if letter not in texts:
            raise Unclear("no-such-option")
        mentioned = _lone_letters(words) - _lone_letters(texts[letter])
        quoted = {
            other
            for other, option in texts.items()
            if option.lower() in words.lower() and option.lower() not in texts[letter].lower()
        }
        named = mentioned & texts.keys() | quoted | set(_by_text(words, texts))
        if named - {letter}:
            raise Unclear("letter-or-text")
        # "A. true, B. false" and "A: 2, B: 1" go through the options without picking them.
        # Only a form writes ┋, and only between picks.
        if len(found) > 1 and "┋" not in text and not _resembles(words, texts[letter]):
            raise Unclear("not-letters")
    return found


def _resembles(words: str, option: str) -> bool:
    from difflib import SequenceMatcher

    return SequenceMatcher(None, words.lower(), option.lower()).ratio() >= _LIKE_ITS_OPTION


def _lone_letters(words: str) -> set[str]:
    """Letters that stand alone, apart from the article "a"."""
    return {letter.upper() for letter in _LONE_LETTER.findall(words)}
