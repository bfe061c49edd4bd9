"""Every area of the interface says the same things in both languages."""

import re
from pathlib import Path
from string import Formatter

import pytest

import quizgen
from quizgen.assets import packaged
from quizgen.wording import words

FOLDER = packaged("templates") / "wording"
AREAS = sorted(p.relative_to(FOLDER).with_suffix("").as_posix() for p in FOLDER.rglob("*.toml"))
# The spellings that a learner may type, of which each language has its own number.
SYNONYMS = {"study.commands", "interview.ticks", "plan.dates"}


def outline(wording, place):
    """The wording with each sentence reduced to its fields."""
    if place in SYNONYMS:
        return set(wording)
    if place.endswith(".formula"):  # its braces are TeX's
        return None
    if isinstance(wording, dict):
        return {key: outline(value, f"{place}.{key}") for key, value in wording.items()}
    if isinstance(wording, list):
        return [outline(item, place) for item in wording]
    return {field for _, field, _, _ in Formatter().parse(wording) if field is not None}


@pytest.mark.parametrize("area", [area for area in AREAS if area != "click"])  # see test_help.py
def test_both_languages_have_the_same_keys_and_fields(area):
    assert outline(words(area, "en"), area) == outline(words(area, "zh"), area)


def places(table, path=()):
    for key, value in table.items():
        yield (*path, key)
        if isinstance(value, dict):
            yield from places(value, (*path, key))


# test_errors.py and test_help.py hold the others to their use.
PLAIN_AREAS = [area for area in AREAS if not area.startswith(("errors/", "help", "click"))]
PLACES = {place for area in PLAIN_AREAS for place in places(words(area, "en"), (area,))}
TEMPLATES = [
    path
    for path in packaged("templates").rglob("*.*")
    if FOLDER not in path.parents and path.suffix not in (".pyc", ".woff2", ".ttf", ".otf")
]


def test_templates_name_only_keys_that_exist():
    """StrictUndefined catches the rest, but only in branches that a test renders."""
    known = {place[-1] for place in PLACES}
    missing = [
        f"{path.name}: {key}"
        for path in TEMPLATES
        for tag in re.findall(r"\{[{%].*?[%}]}", path.read_text("utf-8"), re.S)
        for chain in re.findall(r'(?<![\w.])[tw]((?:\.\w+\b(?!\()|\["[\w-]+"])+)', tag)
        for key in re.findall(r"[\w-]+", chain)
        if key not in known
    ]
    assert missing == []


def test_each_key_is_named_somewhere():
    paths = [*TEMPLATES, *Path(quizgen.__file__).parent.rglob("*.py")]
    source = "".join(path.read_text("utf-8") for path in paths)
    named = {*re.findall(r"[\w-]+", source), *re.findall(r"\w+", source)}
    # Some keys are put together: f"option_{role}" in Python, and name ~ "_is" in a template.
    starts = tuple(re.findall(r'f"(\w+[_-])\{', source))
    ends = tuple(re.findall(r'~ "(_\w+)"', source))
    unnamed = {place[-1] for place in PLACES} - named
    assert [key for key in unnamed if not key.startswith(starts) and not key.endswith(ends)] == []


@pytest.mark.parametrize(
    ("owner", "expected"), [("其他学生", "v02 却属于其他学生。"), ("s02", "v02 却属于 s02。")]
)
def test_a_field_is_set_off_by_spaces_only_if_it_is_not_chinese(owner, expected):
    sentence = words("classroom", "zh")["causes"]["not-own-version"]
    filled = sentence.format(student="张 三", own="v01", typed="v02", owner=owner)
    assert expected in filled
    assert "如果张 三确实" in filled


def test_a_chinese_file_name_keeps_its_spaces():
    assert words("lessons", "zh")["wrote"].format(path="手册") == "已生成 手册。用浏览器打开即可。"
