"""Users' TOML is read within limits, and what is in strings and comments never counts."""

import json
import tomllib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from quizgen.assets import packaged, packaged_tables
from quizgen.errors import AuthorError, QuizgenError
from quizgen.questions import interview
from quizgen.questions.catalogue import Catalogue
from quizgen.quiz.spec import parse_spec
from quizgen.toml import parse_toml

LONG_KEY = ".".join("a" * 20_000)
EXCESS = "a." * 30 + "[{" * 30 + " " + "9" * 200

REFUSED = {
    "key": (f"{LONG_KEY} = 1", "8 dotted parts"),
    "heading": (f"[{LONG_KEY}]", "8 dotted parts"),
    "inline key": (f"x = {{ {LONG_KEY} = 1 }}", "8 dotted parts"),
    "quoted parts": (" . ".join(['"=,"', "'#'"] * 5) + " = 1", "8 dotted parts"),
    "after quotes": (f'x = """a""""\n{LONG_KEY} = 1', "8 dotted parts"),
    "tables": ("".join(f"[t{n}.a.a.a]\n" for n in range(30_000)), "100,000 tables"),
    "lists": ("x = " + "[" * 400 + "]" * 400, "too deeply"),
    "hexadecimal": ("seed = 0x" + "f" * 5000, "100 digits"),
    "unclosed string": ('x = "' + '\\"' * 400_000, "not valid TOML"),
    "bare word": ("drop = [2a]", "straight quotes"),
}


@pytest.mark.parametrize(("text", "message"), REFUSED.values(), ids=REFUSED)
def test_what_is_past_a_limit_is_refused(text, message):
    with pytest.raises(QuizgenError, match=message):
        parse_toml(text)


def test_a_large_class_of_decimal_marks_is_within_the_limits():
    marks = "".join(f'"{label}" = 0.5\n' for label in range(6))
    text = "".join(f'[marks."s.{n}"]\n{marks}' for n in range(20_000))
    assert len(parse_toml(text)["marks"]) == 20_000


@settings(derandomize=True, deadline=None)
@given(st.text("\"'\\#.=[] \na", max_size=8))
def test_strings_and_comments_are_only_text(start):
    for value in (json.dumps(start + EXCESS), f'"""{start}{EXCESS}"""', f"'''{start}{EXCESS}'''"):
        text = f"x = {value}  # {EXCESS}\ny = [{'0.5, ' * 20}]\n"
        try:
            expected = tomllib.loads(text)
        except tomllib.TOMLDecodeError:
            continue
        assert parse_toml(text) == expected
        with pytest.raises(QuizgenError, match="dotted parts"):
            parse_toml(text + "a." * 8 + "a = 1")


def test_specs_and_banks_are_held_to_the_limits(tmp_path):
    path = tmp_path / "catalogue.toml"
    path.write_text(f"{LONG_KEY} = 1", encoding="utf-8")
    with pytest.raises(QuizgenError, match=r"exam\.toml: A key"):
        parse_spec(f"{LONG_KEY} = 1", "exam.toml")
    with pytest.raises(AuthorError, match=r"catalogue\.toml: A key"):
        Catalogue([path], [])
    with pytest.raises(AuthorError, match=r"catalogue\.toml: A key"):
        interview.OpenQuestions(tmp_path)


def test_our_own_files_read_the_same_as_a_user_s_copy_would():
    paths = [*packaged("question_bank").rglob("*.toml")]
    paths += (packaged("templates") / "wording").rglob("*.toml")
    assert len(paths) > 50
    for path in paths:  # as text, so that the keys' order and the numbers' types count
        assert repr(packaged_tables(path)) == repr(parse_toml(path.read_text("utf-8"))), path
