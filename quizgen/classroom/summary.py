"""The few lines that the terminal shows after a class is marked."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from quizgen.classroom import output
from quizgen.classroom.analysis import FOLLOWED_UP, Analysis
from quizgen.classroom.gradebooks import standing
from quizgen.classroom.marks import ClassMarks
from quizgen.decimals import trimmed
from quizgen.grading.typed import quoted
from quizgen.render import terminal
from quizgen.templating import words

_REVIEW_SHOWN = 5


def summary_lines(marks: ClassMarks, found: Analysis, folder: Path) -> Iterator[str]:
    quiz, lang = marks.quiz, marks.quiz.lang
    t = words("classroom", lang)["summary"]
    counts = Counter(map(standing, marks.papers))
    yield t["marked"].format(marked=counts["final"] + counts["provisional"], all=counts.total())
    if scores := found.scores:
        mean, median, most = (trimmed(x, 2) for x in (scores.mean, scores.median, marks.max))
        yield t["scores"].format(mean=mean, median=median, max=most)
    if marks.dropped:
        yield t["dropped"].format(labels=", ".join(marks.dropped))

    if found.beliefs:
        yield ""
        yield t["beliefs"]
        for belief in found.beliefs[:FOLLOWED_UP]:
            yield f"  {terminal.inline(quiz.misconceptions[belief.id].belief).plain}"
            held, suspected = len(belief.holders), len(belief.suspects)
            phrase = t["both" if held and suspected else "held" if held else "suspected"]
            yield "    " + phrase.format(held=held, suspected=suspected, chances=belief.chances)
        yield t["follow_up"]
        yield f"  {found.follow_up}"

    if review := marks.review:
        yield ""
        yield t["review"].format(count=len(review), path=folder / output.REVIEW)
        for paper, finding in review[:_REVIEW_SHOWN]:
            who = dict.fromkeys(
                filter(None, [quoted(paper.student.id), finding.place.worded(lang)])
            )
            yield terminal.plain(f"  {' · '.join(who)}").plain
            yield terminal.plain(f"    {finding.worded(lang)}").plain
    if held := counts["provisional"] + counts["unmarked"]:
        yield t["held_back"].format(count=held)
    yield ""
    yield t["written"].format(report=folder / output.REPORT, folder=folder)
