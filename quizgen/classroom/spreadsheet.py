"""CSV that Excel opens properly, and in which text never runs as a formula."""

import csv
import re
from collections.abc import Iterable
from io import StringIO

from quizgen.decimals import trimmed

Cell = str | float | None

_PLACES = 4
_FORMULA = re.compile(r"\s*[-+=@－＋＝＠]|[\t\r]")
_NEGATIVE_NUMBER = re.compile(r"-[0-9]+(\.[0-9]+)?")


def csv_bytes(rows: Iterable[Iterable[Cell]]) -> bytes:
    text = StringIO()
    csv.writer(text).writerows(map(_written, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles Chinese


def _written(cell: Cell) -> str:
    if cell is None:
        return ""
    if not isinstance(cell, str):
        return str(int(cell)) if cell % 1 == 0 else trimmed(cell, _PLACES)
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE_NUMBER.fullmatch(cell) else cell
