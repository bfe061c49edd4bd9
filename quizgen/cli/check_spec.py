"""`check --spec`: each question as it was read, so that a teacher can see that its key is right."""

from pathlib import Path

import click

from quizgen.bank_choice import BankChoice
from quizgen.checking.specs import SpecTrial, try_spec
from quizgen.checking.trials import Trial
from quizgen.cli.language import interface_language
from quizgen.cli.output import progress_bar
from quizgen.cli.paper_length import paper_length
from quizgen.grading.marking import shown_key
from quizgen.questions.bank import open_bank
from quizgen.quiz.own_text import described
from quizgen.quiz.spec import read_spec
from quizgen.wording import Language, words

_MOST_PAPERS = 20


def check_spec(path: Path, banks: BankChoice, seeds: int, *, quiet: bool) -> list[Trial]:
    spec, lang = read_spec(path), interface_language()
    papers = min(seeds, _MOST_PAPERS)
    with progress_bar(words("check", lang)["progress"], papers) as advance:
        tried = try_spec(spec, open_bank(banks), spec.settings.lang or lang, papers, advance)
    trials = [each.trial for each in tried]
    if not quiet:
        passed = words("check", lang)["contents"]["spec-question"]["passed"]
        count = sum(not trial.faults for trial in trials)
        click.echo("\n".join(_line(each, lang) for each in tried))
        click.echo(paper_length([each.question for each in tried], lang))
        click.echo(passed.format(count=count, total=len(trials)))
    return trials


def _line(tried: SpecTrial, lang: Language) -> str:
    trial, question = tried
    t, part = words("check", lang), question.parts[0]
    about = [described(question)]
    if question.is_fixed:
        about.append(t["spec_key"].format(key=shown_key(part, lang)))
    if question.is_fixed and part.options:
        order = t["spec_shuffled"] if question.shuffled else t["spec_in_order"]
        about.append(order.format(count=len(part.options)))
    result, colour = (t["fail"], "red") if trial.faults else (t["ok"], "green")
    return f"{trial.id:>3}  {click.style(result, fg=colour)}  {' · '.join(about)}"
