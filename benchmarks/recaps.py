"""How long the core's recaps are: for each part and mistake, for all parts, and if spoken."""

from collections.abc import Iterator
from statistics import fmean, quantiles

from quizgen.questions.bank import Bank, open_bank
from quizgen.quiz.plan import Entry
from quizgen.study.drawing import QuestionDrawer
from quizgen.study.plan.recap import (
    CHARACTERS_A_MINUTE,
    WORDS_A_MINUTE,
    computed_recap,
    reading_minutes,
)
from quizgen.study.plan.screens import Recap
from quizgen.study.plan.syllabus import Unit, syllabus_of, title_of
from quizgen.wording import LANGUAGES, Language, words


def recaps(unit: Unit, bank: Bank, lang: Language) -> Iterator[Recap]:
    if unit.kind == "spoken":
        script = bank.interview_questions[unit.id].worded(lang)
        yield Recap(script.question, script.rubric, label="points")
        return
    parts = QuestionDrawer(bank, "1", lang).draw(Entry(unit.id)).question.parts
    for part in parts:
        for shown in [None, *part.mistakes]:
            yield computed_recap(unit, {part.suffix: shown}, bank, lang)
    yield computed_recap(unit, {p.suffix: next(iter(p.mistakes), None) for p in parts}, bank, lang)


def minutes(unit: Unit, recap: Recap, bank: Bank, lang: Language) -> float:
    t, label = words("pages", lang), words("plan", lang)["recap"][recap.label]
    texts = [title_of(unit, bank, lang), label, recap.question, *recap.points, recap.method]
    if shown := recap.misconception:
        texts += [t["likely_belief"], shown.belief, t["truth"], shown.truth]
    return reading_minutes(*texts)


def main() -> None:
    bank = open_bank()
    print("| | Recaps | Mean length | Longest | Mean, s | Nine in ten within, s | Longest, s |")
    print("|---" * 7 + "|")
    for lang in LANGUAGES:
        speed = CHARACTERS_A_MINUTE if lang == "zh" else WORDS_A_MINUTE
        for kind in ("question", "spoken"):
            core = [unit for unit in syllabus_of(bank, lang).of(kind) if unit.core]
            times = [minutes(u, each, bank, lang) for u in core for each in recaps(u, bank, lang)]
            mean, most = fmean(times), max(times)
            cells = [len(times), speed * mean, speed * most]
            cells += [60 * mean, 60 * quantiles(times, n=10)[-1], 60 * most]
            print(f"| {lang}, {kind} | {' | '.join(f'{cell:.0f}' for cell in cells)} |")


if __name__ == "__main__":
    main()
