"""An Anki deck: a card for each distinct variant, with the keys and the working on its back."""

import json
import re
import sqlite3
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import count, zip_longest

import genanki
from msgspec.structs import replace

from quizgen import markup
from quizgen.assets import asset
from quizgen.export.content import Content
from quizgen.export.html import Dialect
from quizgen.export.package import UNSHOWN, Notes, Package, Progress, zipped
from quizgen.export.pools import Item, Pool, digest, one_line, pools_of
from quizgen.quiz.record import Quiz
from quizgen.render.labels import how_to_answer

# Brackets begin [sound:…], [latex] and [[type:…]], and two braces a cloze.
_DIALECT = Dialect("styled", "", reserved=re.compile(r"\[|\{(?=\{)"), shared_folder=True)
_MODEL_ID = 1_760_000_368  # with other fields under this id, earlier decks would stop updating
_FIELDS = ("Title", "Question", "Answer")
_NESTING = re.compile(r"(?<![^:])(?=:)|(?<=:)$")  # between two colons, or outside one at an end
_WORD_JOINER = "\u2060"


def write(quiz: Quiz, progress: Progress = UNSHOWN) -> Package:
    second = int(time.time())
    pools, content = pools_of(quiz), Content(quiz, _DIALECT)
    name = _NESTING.sub(_WORD_JOINER, one_line(quiz.title))
    deck = genanki.Deck(int(digest(name)[:12], 16), name, content.instructions())
    for note in _notes(quiz, pools, content, progress):
        deck.add_note(note)

    data = _archive(deck, content.html.figures, second)
    # Anki updates a note only from a later second, so the next export must not share this one.
    time.sleep(max(0, second + 1 - time.time()))
    return Package(data, pools, Notes())


def _archive(deck: genanki.Deck, media: dict[str, bytes], second: int) -> bytes:
    """The .apkg, made in memory: genanki's own writer leaves its database in a temporary file."""
    with closing(sqlite3.connect(":memory:")) as db:
        genanki.Package(deck).write_to_db(db.cursor(), second, count(1000 * second))
        db.commit()
        collection = db.serialize()
    numbered = {str(number): data for number, data in enumerate(media.values())}
    names = json.dumps(dict(enumerate(media)))
    return zipped({"collection.anki2": collection, "media": names, **numbered})


def _notes(
    quiz: Quiz, pools: list[Pool], content: Content, progress: Progress
) -> Iterator[genanki.Note]:
    front, back = asset("export/anki/front.html"), asset("export/anki/back.html")
    model = genanki.Model(
        _MODEL_ID,
        "quizgen",
        fields=[{"name": name} for name in _FIELDS],
        templates=[{"name": "Question", "qfmt": front, "afmt": back}],
        css=asset("export/anki/card.css"),
    )
    # One of each question before a second of any, and no variant twice.
    rounds = zip_longest(*(pool.items for pool in pools))
    items = {item.look: _as_on_paper(item) for each in rounds for item in each if item}
    uses: Counter[str] = Counter()
    for due, item in enumerate(progress.through(list(items.values()))):
        question = item.question
        # Neither the wording nor the place on the paper is part of a card's identity.
        identity = digest(quiz.seed, quiz.lang, quiz.title, question.template, question.given)
        uses[identity] += 1
        title = content.html(markup.text(quiz.title_for_students(question)))
        yield genanki.Note(
            model,
            [title, _front(item, content, quiz.lang), content.review(item)],
            tags=["_".join(f"quizgen::{question.topic}".split())],
            guid=f"{identity}-{uses[identity]}",
            due=due,
        )


def _as_on_paper(item: Item) -> Item:
    """A card marks nothing, so no part is converted, and options are only listed."""
    tasks = zip(item.tasks, item.question.parts, strict=True)
    return replace(item, tasks=[replace(task, part=part, typed=True) for task, part in tasks])


def _front(item: Item, content: Content, lang: str) -> str:
    prompts = (content.prompt(item, task, how_to_answer(task.part, lang)) for task in item.tasks)
    return content.stem(item) + "".join(prompts)
