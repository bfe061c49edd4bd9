"""Decks, imported by Anki's own library."""

import re
from html import unescape
from pathlib import Path

import pytest
from anki.collection import Collection, ImportAnkiPackageRequest
from msgspec.structs import replace

from export.quizzes import AWKWARD, awkward_quiz, question, quiz_of
from grading.papers import number
from quizgen.export.targets import export
from quizgen.quiz import record


@pytest.fixture
def collection(tmp_path):
    opened = Collection(str(tmp_path / "collection.anki2"))
    yield opened
    opened.close()


@pytest.fixture
def imported(collection, tmp_path):
    """Export a record and import it. Gives all the collection's cards."""

    def run_import(quiz):
        path = tmp_path / "deck.apkg"
        export(quiz, "anki", path, force=True)
        collection.import_anki_package(ImportAnkiPackageRequest(package_path=str(path)))
        return [collection.get_card(card) for card in collection.find_cards("")]

    return run_import


def test_exporting_again_at_once_updates_the_card(imported):
    wrong = question(number("0.5"), stem="<p>A typo</p>")
    [before] = imported(quiz_of([wrong]))
    [after] = imported(quiz_of([replace(wrong, stem="<p>Mended</p>")]))
    assert after.id == before.id
    assert "Mended" in after.question()
    assert "0.500" in after.answer()
    assert "0.500" not in after.question()


def test_more_versions_add_cards_and_another_language_has_its_own(run, imported):
    def generated(versions, lang):
        options = ["--versions", versions, "--lang", lang, "--seed", 1, "--force", "--out", "quiz"]
        run("generate", "--question", "row-left-out", "--question", "oob-voters", *options)
        return record.load(Path("quiz"))

    assert len(imported(generated(2, "en"))) == 4
    assert len(imported(generated(3, "en"))) == 6
    assert len(imported(generated(1, "zh"))) == 8


def test_text_stays_text_and_figures_arrive(collection, imported):
    cards = imported(awkward_quiz())
    assert len(cards) == 2
    for card in cards:
        assert AWKWARD in unescape(re.sub(r"<[^>]*>", "", card.question()))
        assert not card.question_av_tags()
        assert r"\[\frac{1}{2}\]" in card.question()
    assert len(collection.decks.all_names_and_ids(skip_empty_default=True)) == 1
    media = collection.media.check()
    assert not media.missing
    assert not media.unused
    assert len(list(Path(collection.media.dir()).glob("*.svg"))) == 1
