"""Lays out help by terminal cells. Click counts characters, and breaks lines only at spaces."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal
from unicodedata import east_asian_width

import click

from quizgen.cli.language import interface_language
from quizgen.wording import Words, words

# What stays on one line: a word, a Chinese character or a short note in brackets, with the
# punctuation that may not start or end a line.
_UNBROKEN = r"\s*[（“]*(?:\[[^]]{1,24}]|[!-ɏ]+|\S)[，。、；：！？）”…\]]*"
# Click's note of a number's range, such as [x>=1]. Whoever leaves the range is told by the error.
_RANGE = re.compile(r"  \[(?:\d+<=)?x[<>]=\d+]|; (?:\d+<=)?x[<>]=\d+(?=])")


def help_words() -> Words[Literal["help"]]:
    return words("help", interface_language())


def worded_metavars(usage: str) -> str:
    metavars = help_words()["metavars"]
    return re.sub(r"[A-Z]+|name=value", lambda word: metavars.get(word[0], word[0]), usage)


def cells(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def wrap(text: str, width: int) -> list[str]:
    lines = [""]
    for piece in re.findall(_UNBROKEN, text):
        if lines[-1] and cells(lines[-1] + piece) > width:
            lines.append(piece.lstrip())
        else:
            lines[-1] += piece
    return lines


class HelpLayout(click.HelpFormatter):
    _widest_term = 0

    def write_usage(self, prog: str, args: str = "", prefix: str | None = None) -> None:
        if interface_language() == "zh":  # click would put a space after the wide colon
            prefix = words("click", "zh").get("Usage:")
        super().write_usage(prog, worded_metavars(args), prefix)

    def write_heading(self, heading: str) -> None:
        self.write_line(help_words()["heading"].format(heading=heading))

    def write_line(self, line: str) -> None:
        self.write(f"{' ' * self.current_indent}{line}\n")

    def write_text(self, text: str) -> None:
        for line in wrap(text, self.width - self.current_indent):
            self.write_line(line)

    def write_sections(self, sections: Mapping[str, Sequence[tuple[str, str]]]) -> None:
        """Lists of terms under their headings, with one column through them all."""
        worded = (worded_metavars(term) for rows in sections.values() for term, _ in rows)
        self._widest_term = max(map(cells, worded))
        for heading, rows in sections.items():
            with self.section(heading):
                self.write_dl(rows)

    def write_dl(
        self, rows: Iterable[tuple[str, str]], col_max: int = 30, col_spacing: int = 2
    ) -> None:
        rows = [(worded_metavars(term), _RANGE.sub("", text)) for term, text in rows]
        column = (
            min(max(self._widest_term, *(cells(term) for term, _ in rows)), col_max) + col_spacing
        )
        for term, text in rows:
            if cells(term) + col_spacing > column:
                self.write_line(term)
                term = ""
            for line in wrap(text, self.width - self.current_indent - column):
                self.write_line(term + " " * (column - cells(term)) + line)
                term = ""
