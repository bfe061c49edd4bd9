"""From the record to packages for Moodle, Canvas, QTI 2.1 and Anki."""

from typing import Literal, get_args

Target = Literal["moodle", "canvas", "qti21", "anki"]
TARGETS: tuple[Target, ...] = get_args(Target)
# What follows the quiz's name in that of its file, by default.
ENDINGS: dict[Target, str] = {
    "moodle": ".xml",
    "canvas": "-canvas.zip",
    "qti21": "-qti.zip",
    "anki": ".apkg",
}
