"""Writing a quiz again loses nobody's work, and never puts keys among the papers."""

import json
from pathlib import Path

import pytest

from quizgen.quiz import record


def generate(run, ids, question="row-left-out", **options):
    Path("class.csv").write_text("\n".join(["id", *ids]), encoding="utf-8")
    command = ("generate", "--question", question, "--roster", "class.csv")
    return run(*command, "--out", "out", "--force", **options)


def versions():
    return record.load(Path("out")).versions


def test_own_files_and_typed_answers_outlive_a_late_student(run):
    generate(run, ["s01", "s02"])
    own = [f"student/{versions()[0].id}-answers.txt", "student/in/a.txt", "key/notes.md"]
    Path("out/student/in").mkdir()
    for name in own:
        Path("out", name).write_bytes(b"1: 0.5")
    generate(run, ["s01", "s02", "s03"])
    assert [Path("out", name).read_bytes() for name in own] == [b"1: 0.5"] * 3
    assert not Path("out/earlier-quiz.json").exists()


def test_an_own_file_with_the_name_of_a_new_paper_stops_the_run(run):
    command = ("generate", "--question", "row-left-out", "--out", "out", "--force")
    run(*command)
    Path("out/key/v02.md").write_bytes(b"mine")
    assert "in the way" in run(*command, "--versions", 2, ok=False).output
    assert Path("out/key/v02.md").read_bytes() == b"mine"


def test_ids_that_lost_their_zeros_keep_their_papers(run):
    generate(run, ["0012", "013", "13", "ab1"])
    before = [(version.id, version.code) for version in versions()[:3]]
    generate(run, ["11", "12", "13", "013", "AB1"])
    assert [(version.id, version.code) for version in versions()[:3]] == before
    assert [version.student.id for version in versions()] == ["0012", "013", "13", "AB1", "11"]


@pytest.mark.parametrize("quiz", ["out", "out/quiz.json"])
def test_papers_that_were_replaced_can_still_be_marked(run, quiz):
    generate(run, ["s01"], "row-left-out:n=10,draws=10")
    assert "earlier-quiz.json" in generate(run, ["s01"], "row-left-out:n=5,draws=5").stderr
    for typed, causes in (("0.328", []), ("0.349", ["fits-earlier"])):
        Path("answers.csv").write_text(f"student,1\ns01,{typed}", encoding="utf-8")
        printed = json.loads(run("grade", quiz, "answers.csv", "--json").stdout)
        assert [entry["cause"] for entry in printed["review"]] == causes
        assert printed["sheets"][0]["final"] == (not causes)
    generate(run, ["s02"])
    printed = json.loads(run("grade", "out/earlier-quiz.json", "answers.csv", "--json").stdout)
    assert printed["sheets"][0]["score"] == 1
    assert len(list(Path("out/student").glob("*.txt"))) == 1


@pytest.mark.parametrize("out", ["out/student", "out/student/more"])
@pytest.mark.parametrize("command", [("generate",), ("grade", "out", "class.csv")])
def test_nothing_is_written_among_the_papers(run, command, out):
    generate(run, ["s01"])
    assert "would be handed out" in run(*command, "--out", out, ok=False).output
