"""Right solutions pass and each classic bug is named, judged in this process."""

import re

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from quizgen.question_bank.coding import _draws as draws
from scipy.stats import binom

from coding.solutions import BUGGY, RIGHT, SPLIT, VOTE, changed, source
from quizgen.coding.feedback import feedback
from quizgen.coding.judge import judge
from quizgen.coding.runner import job_for
from quizgen.coding.solution import Solution
from quizgen.coding.starter import starter, task_of
from quizgen.errors import QuizgenError
from quizgen.questions.bank import open_bank
from quizgen.wording import LANGUAGES, words

BY_ID = open_bank().coding_tasks
TASKS = list(BY_ID.values())
RANDOM_TASKS = ["bootstrap-sample", "feature-candidates", "bagging-classifier"]


def judged(task, text, seed="1"):
    """The verdict, once it is seen to be worded in each language."""
    job = job_for(BY_ID[task], text, "answer.py", seed, 10)
    verdict = judge(job, Solution(job.entry, announce=lambda call: None))
    assert len({feedback(BY_ID[task], job, verdict, lang) for lang in LANGUAGES}) == len(LANGUAGES)
    return verdict


@pytest.mark.parametrize(
    ("task", "index"), [(task.id, i) for task in TASKS for i in range(len(RIGHT[task.id]))]
)
def test_a_right_solution_passes(task, index):
    assert judged(task, source(task, RIGHT[task][index])).finding is None


@pytest.mark.parametrize(
    ("task", "bug", "body"),
    [
        pytest.param(task.id, bug, changed(*change), id=f"{task.id}-{bug}")
        for task in TASKS
        for bug, *change in BUGGY[task.id]
    ],
)
def test_a_buggy_solution_fails_and_its_bug_is_named(task, bug, body):
    finding = judged(task, source(task, body)).finding
    assert finding.bugs == ((bug,) if bug else ())
    assert finding.call


@pytest.mark.parametrize(
    ("task", "bugs"),
    [
        ("bootstrap-sample", {"no-replacement", "seed-ignored"}),
        ("bootstrap-sample", {"off-by-one", "fixed-seed"}),
        ("feature-candidates", {"with-replacement", "features-per-tree"}),
        ("majority-vote", {"wrong-axis", "tie-rule"}),
        ("soft-vote", {"hard-equals-soft", "wrong-axis"}),
        ("oob-error", {"all-rows", "tie-rule"}),
        ("gini-impurity", {"class-per-row", "purity-returned"}),
        ("adaboost-update", {"half-missing", "odds-inverted"}),
        ("bagging-classifier", {"misaligned-labels", "tie-rule"}),
    ],
)
def test_code_with_two_bugs_has_both_named(task, bugs):
    first, second = (next(row[1:] for row in BUGGY[task] if row[0] == bug) for bug in sorted(bugs))
    body = changed(changed(*first), *second[1:])
    assert set(judged(task, source(task, body)).finding.bugs) == bugs


def test_the_bug_that_explains_the_input_shown_is_named_first():
    body = changed(changed(SPLIT, "len(side) * ", ""), "j, t))", "j, a))")
    finding = judged("best-split", source("best-split", body)).finding
    assert finding.bugs == ("lower-value", "unweighted-children")  # two rows need no weights


@pytest.mark.parametrize("seed", range(8))
def test_a_fixed_seed_is_not_taken_for_a_bug_that_its_draws_show_by_chance(seed):
    body = changed(RIGHT["feature-candidates"][0], "Random(seed)", f"Random({seed})")
    finding = judged("feature-candidates", source("feature-candidates", body)).finding
    assert finding.bugs == ("fixed-seed",)


def test_every_bug_in_the_wording_has_a_buggy_solution():
    tested = {row[0] for rows in BUGGY.values() for row in rows}
    worded = set(words("coding", "en")["bugs"]).union(*(task.text("en").bugs for task in TASKS))
    assert worded - tested == {"full-width"}


def test_the_failing_input_is_the_smallest_and_really_fails():
    text = source("majority-vote", changed(VOTE, "min(", "max("))
    finding = judged("majority-vote", text).finding
    assert re.fullmatch(r"majority_vote\(predictions=\[\[\d\], \[\d\]\]\)", finding.call)
    votes = sorted(re.findall(r"\d", finding.call))
    assert finding.fields == {"expected": f"[{votes[0]}]", "got": f"[{votes[1]}]"}


def test_a_seed_repeats_a_check_and_another_seed_changes_its_inputs():
    text = source("bootstrap-sample", " return []")
    first, again, other = (judged("bootstrap-sample", text, seed) for seed in "112")
    assert first == again != other


@pytest.mark.parametrize("trials", [200, 800])
@pytest.mark.parametrize("chance", [0, 0.037, 0.25, 0.5, 0.625, 0.94])
def test_the_exact_chance_of_an_implausible_count_is_within_its_bound(trials, chance):
    alarms = [hits for hits in range(trials + 1) if draws.implausible(hits, trials, chance)]
    assert alarms
    assert binom.pmf(alarms, trials, chance).sum() <= draws.ALARM_PER_COUNT


@pytest.mark.parametrize("task", RANDOM_TASKS)
def test_a_check_tests_few_enough_counts_to_keep_false_alarms_rare(task, monkeypatch):
    errors = []

    def record(hits, trials, chance):
        errors.append(abs(hits - trials * chance) / max(1, np.sqrt(trials * chance * (1 - chance))))

    monkeypatch.setattr(draws, "implausible", record)
    judged(task, source(task, RIGHT[task][0]))
    assert 0 < len(errors) * draws.ALARM_PER_COUNT < 1e-7
    assert np.mean(errors) < 1.2  # 0.8 standard deviations, when the chances are the true ones


@pytest.mark.parametrize(
    ("body", "problem", "line"),
    [
        ("    return [1, 2", "syntax", 2),
        ("    x = 1\n  return x", "syntax", 3),
        ("    x = 1\n    return x / 0", "raised", 3),
        ("    return majority_vote(table)", "raised", 2),
        ("    import no_such_module", "raised", 2),
        ("    pass\nundefined_name", "raised", 3),
        ("    try: input('rows? ')\n    except Exception: pass", "input", 2),
        ("    import sys\n    sys.exit(0)", "exit", 3),
        ("    while True:\n        print('here' * 100)", "flood", 3),
        ("    raise MemoryError", "memory", 2),
        ("    print(table)", "no_return", None),
        ("    pass\ndel majority_vote", "missing", None),
        ("    return {'a': 1}", "wrong", None),
        ("    return [1j]", "wrong", None),
        ("    return [float('nan')]", "wrong", None),
    ],
)
def test_code_that_stops_gets_its_own_line(body, problem, line):
    finding = judged("majority-vote", f"def majority_vote(table):\n{body}").finding
    assert (finding.problem, finding.line) == (problem, line)


@pytest.mark.parametrize("text", ["def majority_vote(t)：pass", "def\xa0majority_vote(t): pass"])
def test_full_width_and_invisible_characters_are_named(text):
    finding = judged("majority-vote", text).finding
    assert (finding.bug, finding.line) == ("full-width", 1)


def test_an_error_in_code_for_arrays_is_not_blamed_on_lists():
    text = "def majority_vote(table):\n    columns = table.T\n    return colums"
    assert "NameError" in judged("majority-vote", text).finding.fields["error"]


def test_debugging_prints_do_not_fail_a_right_solution():
    verdict = judged("majority-vote", source("majority-vote", f"\n    print('x' * 9999){VOTE}"))
    assert verdict.finding is None
    [printout] = verdict.printed
    assert printout.text == "x" * 2000 + "\n…"


def test_prints_are_those_of_loading_and_of_the_failing_call():
    text = """
print(*range(30), sep="\\n")
def gini_impurity(labels):
    print(labels, "类")
    return 0
"""
    verdict = judged("gini-impurity", text)
    loading, failing = verdict.printed
    assert loading.text.split() == [*map(str, range(20)), "…"]
    assert failing.call == verdict.finding.call
    assert failing.call == f"gini_impurity(labels={failing.text.removesuffix(' 类')})"


def test_what_is_printed_before_a_failure_to_load_is_kept():
    assert judged("gini-impurity", "print('here')\n1 / 0").printed[0].text == "here"


@pytest.mark.parametrize(
    "setting",
    [
        "sys.stdout.reconfigure(encoding='utf-8')",
        "sys.stdout = io.TextIOWrapper(sys.stdout.buffer, encoding='utf-8')",
    ],
)
def test_a_file_may_set_its_output_encoding(setting):
    text = f"import io, sys\n{setting}" + source("majority-vote", f"\n    print('投票'){VOTE}")
    assert judged("majority-vote", text).finding is None


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_an_untouched_starter_is_recognized(task, lang):
    text = starter(task, lang)
    assert task_of(text, "answer.py", BY_ID) == task
    assert task_of(text.split("\n", 1)[1], "answer.py", BY_ID) == task
    finding = judged(task.id, text).finding
    assert finding.problem == "unfinished"
    assert "raise NotImplementedError" in text.split("\n")[finding.line - 1]


@pytest.mark.parametrize("task", TASKS, ids=lambda task: task.id)
def test_a_starters_example_is_what_a_right_solution_prints(task, capsys):
    trial = starter(task, "en").split("\nif __name__")[1]
    exec(f"{source(task.id, RIGHT[task.id][0])}\nif __name__{trial}", {"__name__": "__main__"})
    printed = eval(capsys.readouterr().out, {"np": np})
    verb, promised = re.search(r"result (should|might) be (.*?)(?:;|\.$)", trial).groups()
    assert np.shape(printed) == np.shape(eval(promised))
    assert verb == "might" or printed == eval(promised)


@given(st.text(), st.sampled_from(TASKS))
def test_the_marker_decides_the_task_whatever_follows(text, task):
    assert task_of(f"# quizgen task: {task.id}\r\n{text}", "answer.py", BY_ID) == task


def test_a_classifier_may_bring_its_own_vote_and_a_stranger_is_refused():
    text = "def majority_vote(p): ...\nclass BaggingClassifier: ..."
    assert task_of(text, "answer.py", BY_ID).id == "bagging-classifier"
    with pytest.raises(QuizgenError, match="answers no coding task"):
        task_of("print(1)", "answer.py", BY_ID)
