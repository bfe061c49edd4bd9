"""How the interface language is chosen, and what follows it."""

import json
import shlex
from pathlib import Path

import pytest

from quizgen.wording import LOCALE_VARIABLES, default_language


@pytest.fixture
def environment(monkeypatch):
    def use(settings):
        for variable in LOCALE_VARIABLES:
            monkeypatch.delenv(variable, raising=False)
        for setting in settings.split():
            monkeypatch.setenv(*setting.split("="))

    return use


@pytest.mark.parametrize(
    ("settings", "lang"),
    [
        ("LANG=zh_CN.UTF-8", "zh"),
        ("LANG=zh_TW", "zh"),
        ("LANG=zh-Hans", "zh"),
        ("LANG=C.UTF-8", "en"),
        ("LANG=zhx", "en"),
        ("LANG=fr_FR", "en"),
        ("LC_MESSAGES=zh_CN LANG=en_US", "zh"),
        ("LC_ALL=fr_FR LC_MESSAGES=zh_CN", "en"),
        ("LC_ALL= LANG=zh_CN", "zh"),
        ("LANGUAGE=fr:zh_CN:en LC_ALL=en_US", "zh"),
        ("LANGUAGE=en_GB:zh_CN LANG=zh_CN", "en"),
        ("LANGUAGE=zh_CN LC_ALL=C", "en"),
        ("QUIZGEN_LANG=en LANG=zh_CN", "en"),
        ("QUIZGEN_LANG=ZH LC_ALL=C", "zh"),
    ],
)
def test_the_default_follows_the_environment(environment, settings, lang):
    environment(settings)
    assert default_language() == lang


@pytest.mark.parametrize(
    "line",
    [
        "--lang zh solve nothing",
        "solve --lang=ZH nothing",
        "solve nothing --lang en --lang zh",
        "check nothing --lang zh",
        "code --lang zh start nothing",
        "--lang zh nothing",
    ],
)
def test_lang_counts_wherever_it_stands(run, environment, line):
    environment("QUIZGEN_LANG=en")
    assert "找不到" in run(*shlex.split(line), ok=False).stderr


@pytest.mark.parametrize(
    ("settings", "line", "lang"),
    [
        ("LANG=zh_CN.UTF-8", "generate -n 1", "zh"),
        ("LANG=zh_CN.UTF-8", "--lang en generate -n 1", "en"),
        ("LANG=zh_CN.UTF-8", "generate --spec exam.toml", "en"),
        ("LANG=en_US.UTF-8", "--lang zh generate --spec exam.toml", "zh"),
    ],
)
def test_a_spec_outranks_the_environment_but_not_lang(run, environment, settings, line, lang):
    Path("exam.toml").write_text('lang = "en"\n[[question]]\nid = "row-left-out"\n', "utf-8")
    environment(settings)
    run(*shlex.split(line))
    assert json.loads(next(Path("quiz").rglob("quiz.json")).read_bytes())["lang"] == lang


def test_a_quiz_is_marked_in_its_own_language(run):
    run("generate", "-n", 1)
    marking = ("grade", "quiz", "quiz/student/v01-answers.txt")
    assert run(*marking, "--lang", "zh").stdout == run(*marking).stdout


def test_the_system_s_refusal_is_worded(run, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError(13, "Permission denied", "a.txt")

    monkeypatch.setattr("quizgen.questions.bank.open_bank", refuse)
    assert "a.txt: Permission denied" in run("list", ok=False).stderr
    assert "a.txt：没有访问权限。" in run("list", "--lang", "zh", ok=False).stderr


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (["--minute", "3"], "“--minutes”"),
        (["--fromat", "md"], "“--format”"),
        (["--format", "word"], "可选的有：“html”、“md”、"),
    ],
)
def test_clicks_suggestions_are_punctuated_in_chinese(run, typed, expected):
    error = run("generate", *typed, "--lang", "zh", ok=False).stderr
    assert expected in error
    assert [mark for mark in ("'", "。 ", "： ") if mark in error] == []


def test_the_suggested_grade_command_keeps_a_language_that_had_to_be_typed(run, environment):
    assert run("generate", "-n", 1, "--lang", "zh").stdout.endswith("answers.txt --lang zh\n")
    environment("LANG=zh_CN")
    assert run("generate", "-n", 1, "--lang", "zh").stdout.endswith("answers.txt\n")
