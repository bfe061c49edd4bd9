"""A paper and its key, laid out as the body of a Word document."""

import re
from collections.abc import Collection, Iterator, Sequence
from math import ceil

from msgspec.structs import replace

from quizgen.render.docx_text import QUESTIONS, Text
from quizgen.render.docx_xml import (
    ASIDE,
    BOLD,
    BOTTOM,
    MIDDLE,
    MM,
    PLAIN,
    STEP,
    TAB,
    Cell,
    Item,
    Look,
    Place,
    borders,
    chunks,
    paragraph,
    runs,
    table,
)
from quizgen.render.front import Field
from quizgen.render.spacing import LINE_MM, option_columns, text_width
from quizgen.render.view import (
    Header,
    KeyedPart,
    KeyView,
    PaperView,
    PartView,
    Points,
    QuestionView,
    WorkedQuestion,
)
from quizgen.wording import words

_ENDS_IN_TEXT = re.compile(r"(?<!</texblock>)</p>\s*$")
_LINE = LINE_MM * MM
_BOX = borders("top", "left", "bottom", "right")
_UNDERLINED = borders("bottom") + BOTTOM
_FULL_WIDTH, _FONT_SIZE = 170 * MM, 10.5  # for which the view counts the options that share a line
_KEPT_LINES = 10  # more room to write in may run over a page
_NOTE_LINES = 3
_BOX_LABEL, _LETTER_BOX, _BOX_HEIGHT = 11 * MM, 20 * MM, 7 * MM
_SCORE_COLUMN, _FIELD_COLUMN, _BOX_COLUMN = 13 * MM, 52 * MM, 55 * MM  # the least widths


def owner(header: Header) -> str:
    student = " ".join(dict.fromkeys((header.student_name, header.student_id))).strip()
    return " · ".join(filter(None, (header.version, student)))


def detail_names(header: Header) -> list[str]:
    """The template's field for each of the header's details."""
    w = words("paper", header.lang)
    labels = {"course": w["course"], "date": w["date"], "time": w["time_allowed"]}
    names = {w["labelled"].format(label=label): name for name, label in labels.items()}
    return [names.get(detail.label, "") for detail in header.details]


class Pages:
    """The body of one document."""

    def __init__(self, text: Text, font_size: float) -> None:
        self.text, self._width = text, text.width
        self._line_share = min(1, text.width / _FULL_WIDTH * _FONT_SIZE / font_size)
        self._t, self._w = words("pages", text.lang), words("paper", text.lang)

    def paper(self, paper: PaperView, in_template: Collection[str] | None) -> str:
        """`in_template` names the fields of the department's document, if there is one."""
        body = [*self._front(paper.header, in_template)]
        for question in paper.questions:
            body += self._asked(question, has_boxes=not paper.answer_page)
        return "".join(body)

    def answer_page(self, paper: PaperView) -> str:
        return "".join(self._answer_page(paper.header, paper.answer_page))

    def key(self, key: KeyView) -> str:
        header = key.header
        body = [
            self._line(header.title, "Title"),
            self._line(f"{owner(header)} · {header.points.text}", "Subtitle"),
            self._fields(header.fields),
            self._score_grid(header),
            self._line(header.instructions, "Note"),
            "" if header.is_interview else self._marking_table(key.parts),
        ]
        for question in key.questions:
            is_first = question is key.questions[0] and not header.is_interview
            body.append(self._question(question, keep=False, new_page=is_first))
            body += self._worked(question)
            if header.is_interview:
                body.append(self._notes("notes", "score", question.points))
        if header.is_interview:
            body.append(self._notes("overall", "total", header.points))
        return "".join(body)

    def _runs(self, text: str, look: Look = PLAIN) -> str:
        return runs(text, self.text.lang, look)

    def _line(self, text: str, style: str, *, new_page: bool = False) -> str:
        return paragraph(self._runs(text.strip()), Place(style), new_page=new_page)

    def _front(self, header: Header, in_template: Collection[str] | None) -> Iterator[str]:
        """A department's document has its own title and blanks, so those are left out."""
        named = zip(detail_names(header), header.details, strict=True)
        details = [detail for name, detail in named if name not in (in_template or ())]
        fields = header.fields
        if in_template is None:
            yield self._line(header.title, "Title")
        elif not header.has_own_fields:
            shown = {"name": header.student_name, "id": header.student_id}
            missing = {value for name, value in shown.items() if name not in in_template}
            fields = [field for field in fields if field.value and field.value in missing]
        space = " " * (header.lang != "zh")
        if details:
            facts = (f"{detail.label}{space}{detail.value}" for detail in details)
            yield self._line("\u2003\u2003".join(facts), "Subtitle")
        yield self._line(f"{header.version} · {header.points.text}", "Subtitle")
        yield self._fields(fields)
        yield self._score_grid(header)
        yield self._line(header.instructions, "Instructions")

    def _fields(self, fields: Sequence[Field]) -> str:
        if not fields:
            return ""
        rows = _even_rows(fields, self._width / _FIELD_COLUMN)
        each, widths = self._width / len(rows[0]), []
        for column in range(len(rows[0])):
            longest = max(text_width(row[column].label) for row in rows if column < len(row))
            label = min(longest * 115 + 400, each * 0.6)
            widths += [label, each - label]
        cells: list[list[Cell]] = [[] for _ in rows]
        for line, row in zip(cells, rows, strict=True):
            for field in row:
                line.append(Cell(self._line(field.label, "Label"), BOTTOM))
                line.append(Cell(self._line(field.value, "Cell"), _UNDERLINED))
        return table(cells, widths, Place("Layout"), heights=[9 * MM] * len(cells))

    def _score_grid(self, header: Header) -> str:
        labels = self._w["question"], self._t["points_column"], self._w["score"]
        tables, first = [], 20 * MM
        for columns in _even_rows(header.score_grid, (self._width - first) / _SCORE_COLUMN):
            rows = (
                [c.label for c in columns],
                [c.points.figure for c in columns],
                [""] * len(columns),
            )
            cells = [
                [Cell(self._line(text, "Cell")) for text in (label, *row)]
                for label, row in zip(labels, rows, strict=True)
            ]
            widths = [first, *[min(first, (self._width - first) / len(columns))] * len(columns)]
            heights = [6 * MM, 6 * MM, 9 * MM]
            tables.append(table(cells, widths, Place("Table"), heights=heights, centred=True))
        return "".join(tables)

    def _question(self, question: QuestionView, *, keep: bool, new_page: bool = False) -> str:
        section = question.section and self._line(question.section, "Section", new_page=new_page)
        if not (question.title or new_page) and question.stem.startswith("<p>"):
            # With no title, the number and the points open the first paragraph.
            place = Place("UntitledQuestion", 0, keep, self.text.number(QUESTIONS), hangs=False)
            settings, end, text = self.text.blocks(question.stem, place).partition("</w:pPr>")
            points = self._w["bracketed"].format(text=question.points.text)
            return section + settings + end + self._runs(f"{points}\u2002", ASIDE) + text
        title = self._runs(question.title.strip()) + TAB + self._runs(question.points.text, ASIDE)
        place = Place("Question", number=self.text.number(QUESTIONS))
        heading = paragraph(title, place, new_page=new_page and not section)
        return section + heading + self.text.blocks(question.stem, Place(keep=keep))

    def _part(self, part: PartView, *, keep: bool, how: str = "", box: bool = False) -> str:
        """Its prompt and options. `keep` holds them to what follows, and `box` ends their line."""
        indent, place = STEP * bool(part.letter), Place(keep=keep or bool(part.options))
        if part.letter:
            place = Place("Part", indent, place.keep, self.text.number(QUESTIONS, 1))
        prompt = self.text.blocks(part.prompt, place)
        if how:
            prompt = self._ending_in(prompt, how)
        columns = option_columns([*part.options.values()], self._line_share)
        number = self.text.number(QUESTIONS, 2)
        place = Place("Option", STEP + indent * (columns == 1), True, number)
        texts = [self.text.inline(option) for option in part.options.values()]
        last_row = (len(texts) - 1) // columns
        options = [
            paragraph(text, place._replace(keep=keep or at // columns < last_row))
            for at, text in enumerate(texts)
        ]
        if box:
            each = (self._width - indent - _BOX_LABEL - _LETTER_BOX) / columns
            widths = [*[each] * columns, _BOX_LABEL, _LETTER_BOX]
            row = [*(Cell(option, MIDDLE) for option in options), *self._box(part)]
            return prompt + table([row], widths, Place("Layout", indent), heights=[_BOX_HEIGHT])
        if columns == 1:
            return prompt + "".join(options)
        widths = [(self._width - indent) / columns] * columns
        rows = chunks([Cell(option, MIDDLE) for option in options], columns)
        return prompt + table(rows, widths, Place("Layout", indent, keep))

    def _ending_in(self, paragraphs: str, aside: str) -> str:
        return paragraphs.removesuffix("</w:p>") + self._runs(f"\u2002{aside}", ASIDE) + "</w:p>"

    def _asked(self, question: QuestionView, *, has_boxes: bool) -> Iterator[str]:
        parts = question.parts
        is_lone = len(parts) == 1
        if is_lone and not question.stem:
            question, parts = (
                replace(question, stem=parts[0].prompt),
                [replace(parts[0], prompt="")],
            )
        stem = self._question(question, keep=True)
        if is_lone and not parts[0].prompt and self._takes_how(question.stem, parts[0], has_boxes):
            stem, parts = (
                self._ending_in(stem, parts[0].how_by_hand),
                [replace(parts[0], how_by_hand="")],
            )
        yield stem
        for part in parts:
            yield from self._answered(part, has_box=has_boxes)

    def _fits_beside_box(self, part: PartView) -> bool:
        """Whether its options and its box can share one line."""
        line = self._line_share * (1 - (_BOX_LABEL + _LETTER_BOX) / self._width)
        options = [*part.options.values()]
        return not part.space and 1 < len(options) == option_columns(options, line)

    def _takes_how(self, text: str, part: PartView, has_box: bool) -> bool:
        """Whether the note on how to answer goes at the end of this text, which saves a line."""
        shares_box_line = has_box and bool(part.options) and not self._fits_beside_box(part)
        return part.control != "essay" and not shares_box_line and bool(_ENDS_IN_TEXT.search(text))

    def _answered(self, part: PartView, *, has_box: bool) -> Iterator[str]:
        if part.control == "essay":
            yield self._part(part, keep=True) + self._ruled(ceil(part.space))
            return
        ends_prompt = self._takes_how(part.prompt, part, has_box)
        if has_box and (ends_prompt or not part.how_by_hand) and self._fits_beside_box(part):
            yield self._part(part, keep=False, how=part.how_by_hand, box=True)
            return
        has_note = bool(part.how_by_hand) and not (has_box or ends_prompt)
        yield self._part(part, keep=has_box or has_note, how=part.how_by_hand * ends_prompt)
        if has_note:
            yield paragraph(self._runs(part.how_by_hand), Place("Note", STEP * bool(part.letter)))
        elif not (has_box or part.prompt or part.options or part.space):
            yield paragraph("", Place("Gap"))  # or the stem would hold on to the next question
        room = Place("Working", keep=has_box and part.space <= _KEPT_LINES)
        whole, rest = divmod(max(0, part.space - has_box), 1)  # the box's line is one to work in
        yield paragraph("", room) * int(whole)
        if rest * _LINE >= 20:
            yield paragraph("", room, height=rest * _LINE)
        if has_box:
            box = min((90 if part.is_long else 34) * MM, self._width * 0.55)
            how = Cell(self._line("" if ends_prompt else part.how_by_hand, "How"), MIDDLE)
            widths = [self._width - box - _BOX_LABEL, _BOX_LABEL, box]
            height = 10 * MM if part.is_long else _BOX_HEIGHT
            yield table([[how, *self._box(part)]], widths, Place("Layout"), heights=[height])

    def _box(self, part: PartView) -> list[Cell]:
        label = paragraph(self._runs(part.label, BOLD), Place("Label"))
        inside = self._runs(self._w["on_the_paper"], ASIDE) if part.control == "essay" else ""
        return [Cell(label, MIDDLE), Cell(paragraph(inside, Place("Cell")), _BOX + MIDDLE)]

    def _ruled(self, lines: int) -> str:
        if not lines:
            return paragraph("", Place("Gap"))
        kept = [at < lines - 1 and lines <= _KEPT_LINES for at in range(lines)]
        rows = [[Cell(paragraph("", Place("CellText", keep=keep)), _UNDERLINED)] for keep in kept]
        return table(rows, [self._width], Place("Layout"), heights=[_LINE] * lines)

    def _notes(self, title: str, score: str, points: Points) -> str:
        label = self._w["labelled"].format(label=self._w[score])
        heading = self._runs(self._w[title]) + TAB + self._runs(f"{label} ______ / {points.figure}")
        return paragraph(heading, Place("Notes")) + self._ruled(_NOTE_LINES)

    def _answer_page(self, header: Header, parts: Sequence[PartView]) -> Iterator[str]:
        yield self._line(self._w["rough_work"], "RoughWork")  # what the questions leave of a page
        yield self._line(self._w["answer_page"], "Title", new_page=True)
        yield self._line(f"{header.title} · {header.version}", "Subtitle")
        yield self._fields(header.fields)
        has_open = any(part.control == "essay" for part in parts)
        rule = self._w["answer_page_rule_open"] if has_open else self._w["answer_page_rule"]
        yield self._line(rule, "Instructions")
        has_formulas = any(part.is_long for part in parts) and len(parts) <= 40
        columns = max(1, min(int(self._width / _BOX_COLUMN), 2 if has_formulas else 3))
        rows = [[c for part in row for c in self._box(part)] for row in chunks(parts, columns)]
        widths = [12 * MM, self._width / columns - 12 * MM] * columns
        height = max(7, min(13, 190 / len(rows))) * MM
        yield table(rows, widths, Place("Layout"), heights=[height] * len(rows))

    def _marking_table(self, parts: Sequence[KeyedPart]) -> str:
        t = self._t
        head = t["part"], t["answer"], t["points_column"], self._w["score"]
        rows = [[self._runs(name, BOLD) for name in head]]
        for part in parts:
            key = self.text.inline(part.key, BOLD) if part.key else self._runs(t["open_key"], ASIDE)
            rows.append([self._runs(part.label), key, self._runs(part.points.figure), ""])
        cells = [[Cell(paragraph(text, Place("Cell"))) for text in row] for row in rows]
        widths = [20 * MM, 80 * MM, 20 * MM, 20 * MM]
        return table(cells, widths, Place("Table"), has_head=True, centred=True)

    def _worked(self, question: WorkedQuestion) -> Iterator[str]:
        t, inline = self._t, self.text.inline
        for part in question.parts:
            yield self._part(part, keep=bool(part.key))
            if part.key:
                line = self._runs(f"{t['answer']}\u2002", ASIDE) + inline(part.key, BOLD)
                line += self._runs(f"\u2003{part.unrounded}", ASIDE)
                yield paragraph(line, Place("Answer", STEP * bool(part.letter)))
        if any(part.key for part in question.parts):
            yield self._line(t["solution"], "Subheading")
        yield self.text.blocks(question.solution, Place())
        if question.wrong_answers:
            yield self._line(t["wrong_answers"], "Subheading")
        space = " " * (self.text.lang != "zh")
        for wrong in question.wrong_answers:
            line = inline(wrong.answers, BOLD) + self._runs(f"\u2002{t['belief']}{space}“")
            line += inline(wrong.belief) + self._runs("”")
            if not wrong.is_repeat:
                line += self._runs(f"{space}{t['truth']}{space}") + inline(wrong.truth)
            yield paragraph(line, Place("WrongAnswer"))


def _even_rows(items: Sequence[Item], most: float) -> list[Sequence[Item]]:
    """In as few rows as will hold them, about equally full."""
    rows = ceil(len(items) / max(1, int(most)))
    return chunks(items, ceil(len(items) / rows)) if items else []
