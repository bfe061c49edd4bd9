"""The formulas of an .xlsx file that were never worked out.

A script that writes a student's `=0.9^10` makes it a formula, and stores nothing or 0 as its value.
Calamine shows only that value, so a right answer would pass for an empty or a wrong one.
"""

import posixpath
import re
from collections.abc import Iterator
from functools import reduce
from io import BytesIO
from xml.etree.ElementTree import Element, ParseError, iterparse, parse
from zipfile import BadZipFile, ZipFile, is_zipfile

UNREADABLE = (BadZipFile, ParseError, KeyError)

_WORKBOOK = "xl/workbook.xml"
_LINKS = "xl/_rels/workbook.xml.rels"
_ADDRESS = re.compile("([A-Z]{1,3})([0-9]{1,7})")


def uncalculated(content: bytes, worksheet: str) -> dict[int, dict[int, str]]:
    """Their texts, by row from 1 and column from 0. Other kinds of workbook have none."""
    found: dict[int, dict[int, str]] = {}
    if not is_zipfile(BytesIO(content)):
        return found
    with ZipFile(BytesIO(content)) as archive:
        if _WORKBOOK not in archive.namelist():
            return found
        book = parse(archive.open(_WORKBOOK)).getroot()
        # A spreadsheet program drops this request to calculate once it has done so.
        stale = any(e.get("fullCalcOnLoad") in ("1", "true") for e in book.iterfind("{*}calcPr"))
        for _, element in iterparse(archive.open(_path_of(worksheet, book, archive))):
            if element.tag.endswith("}row"):
                for row, column, text in _in_row(element, stale):
                    found.setdefault(row, {})[column] = text
                element.clear()
    return found


def _path_of(worksheet: str, book: Element, archive: ZipFile) -> str:
    sheet = {e.get("name"): e for e in book.iterfind("{*}sheets/{*}sheet")}[worksheet]
    links = {e.get("Id"): e.attrib["Target"] for e in parse(archive.open(_LINKS)).getroot()}
    link = next(value for name, value in sheet.items() if name.endswith("}id"))
    return posixpath.normpath(posixpath.join("/xl", links[link])).lstrip("/")


def _in_row(row: Element, stale: bool) -> Iterator[tuple[int, int, str]]:
    for cell in row.iterfind("{*}c/{*}f/.."):
        value = cell.findtext("{*}v") or ""
        missing = value in ("", "0") if stale else not value and cell.get("t") != "str"
        if missing and (address := _ADDRESS.fullmatch(cell.get("r", ""))):
            column = reduce(lambda left, letter: 26 * left + ord(letter) - ord("@"), address[1], 0)
            yield int(address[2]), column - 1, f"={cell.findtext('{*}f')}"
