"""Time every command and format as a whole process, on a usual input and on ten times that.

    python benchmarks/commands.py [--quizgen PATH] [--runs N] [WORD…]

Prints a Markdown table. A WORD keeps only the rows whose name holds it. Needs a Unix.
"""

import argparse
import json
import os
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

EXAM = "-n 20 --seed 1"
BANK = Path(__file__).parents[1] / "question_bank"
CLASSES = Path(__file__).with_name("classes.py")


class Job(NamedTuple):
    name: str
    usual: str
    tenfold: str | None = None


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.megabytes:.0f} MB"


class Bench:
    """Runs commands in a scratch folder. `@NAME:SIZE` in one stands for an input made on demand."""

    def __init__(self, program: str, folder: Path) -> None:
        self.program, self.folder = program, folder
        self.env = os.environ | {"QUIZGEN_HOME": str(folder / "home")}
        listed = json.loads(subprocess.check_output([program, "list", "--json"]))
        self.whole_bank = " ".join(f"--question {question['id']}" for question in listed)
        formulas = (q["id"] for q in listed if q["id"].endswith("-formula"))
        self.formulas = " ".join(f"--question {name}" for name in formulas)

    def median(self, command: str, runs: int) -> Cost:
        first = self.run(command)
        costs = [self.run(command) for _ in range(runs)] if first.seconds < 10 else [first]
        return Cost(*map(statistics.median, zip(*costs, strict=True)))

    def run(self, command: str) -> Cost:
        """As a new learner. Of commands joined by `&&`, only the last is timed."""
        shutil.rmtree(self.folder / "home", ignore_errors=True)
        return [self._run_one(each) for each in command.split(" && ")][-1]

    def _run_one(self, command: str) -> Cost:
        command = command.replace("WHOLE-BANK", self.whole_bank).replace("FORMULAS", self.formulas)
        words = shlex.split(command)
        words = [self._input(word[1:]) if word.startswith("@") else word for word in words]
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        start = time.perf_counter()
        process = subprocess.Popen(
            [self.program, *words],
            cwd=self.folder,
            env=self.env,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if status:
            sys.exit(f"Failed: {command}")
        return Cost(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))

    def _input(self, wanted: str) -> str:
        kind, _, size = wanted.partition(":")
        is_class = kind in ("table", "moodle", "canvas")
        path = self.folder / (wanted.replace(":", "-") + ".csv" * is_class)
        if path.exists():
            return str(path)
        if is_class:  # such as table:300:exam:20, for 300 students on 20 versions
            students, _, quiz = size.partition(":")
            # In a process of its own: a child's peak memory starts from its parent's.
            command = [sys.executable, str(CLASSES), kind, self._input(quiz), students, str(path)]
            subprocess.run(command, check=True)
        elif kind == "solution":
            self._run_one(f"code start {size} --out {path}")
        elif kind == "topics":
            copy_bank(path, int(size))
        else:
            chosen = {
                "exam": f"{EXAM} --versions {size}",
                "formula-exam": f"FORMULAS --seed 1 --versions {size}",
                "quiz": f"-n {size} --seed 1",
            }
            self._run_one(f"generate {chosen[kind]} --format html --out {path}")
        return str(path)


def copy_bank(folder: Path, times: int) -> None:
    """The built-in bank with each topic's questions and lesson that many times, under new ids."""
    shutil.copytree(BANK, folder)
    for topic in (lesson.parent for lesson in BANK.glob("*/_lesson.py")):
        for number in range(2, times + 1):
            copy = folder / f"{topic.name}_{number}"
            shutil.copytree(topic, copy, ignore=shutil.ignore_patterns("*.toml", "__pycache__"))
            for path in list(copy.glob("[!_]*")):
                path.rename(path.with_stem(f"{path.stem}_{number}"))


def jobs() -> Iterator[Job]:
    def sized(name: str, command: str, size: int) -> Job:
        return Job(name.format(size), command.format(size), command.format(10 * size))

    def by_bank(name: str, command: str) -> Job:
        return Job(f"{name}, by the bank's size", command, f"{command} --only-bank @topics:10")

    yield Job("--help", "--help")
    yield by_bank("list", "list")
    yield by_bank("list --out", "list --out out/catalogue.html")
    yield by_bank("learn a topic", "learn oob")
    yield by_bank("learn --out", "learn --out out/handbook.html")
    yield by_bank("generate", "generate --seed 2 --out out")
    yield Job("solve", "solve oob-error-table")
    yield Job("solve, fitted", "solve fitted-oob-error")
    yield Job("new", "new own --bank out")
    yield sized("check one question, {} seeds", "check oob-error-table --seeds {}", 200)
    yield sized("check the whole bank, {} seeds", "check --seeds {}", 2)
    yield sized("generate, {} questions", "generate -n {} --seed 2 --out out", 10)
    yield Job("generate, with a fitted lab", "generate --labs --seed 2 --out out")
    yield Job("generate --interview", "generate --interview --out out")
    for name, options in (
        ("html", "--format html"),
        ("md", "--format md"),
        ("self-check", "--format html --self-check"),
    ):
        command = f"generate {EXAM} --versions {{}} {options} --out out"
        yield sized(f"generate {name}, {{}} exams of 20", command, 100)
    for name in ("pdf", "docx"):
        command = f"generate {EXAM} --versions {{}} --format {name} --out out"
        yield sized(f"generate {name}, {{}} exams of 20", command, 20)
    formulas = "generate FORMULAS --versions {} --seed 1 --format html --out out"
    yield sized("generate, the formula questions × {}", formulas, 100)
    whole = "generate WHOLE-BANK --versions {} --lang zh --seed 1 --out out"
    yield sized("generate, whole bank × {}, Chinese", whole, 5)
    sheet = "grade @quiz:{0} quiz-{0}/student/v01-answers.txt --solutions"
    yield sized("grade --solutions, {} questions", sheet, 10)
    yield sized("grade, a class of {}", "grade @exam:{0} @table:{0}:exam:{0} --out out", 300)
    formulas = "grade @formula-exam:{0} @table:{0}:formula-exam:{0} --out out"
    yield sized("grade, the formula questions, a class of {}", formulas, 300)
    for site in ("Moodle", "Canvas"):
        download = f"grade @exam:20 @{site.lower()}:{{}}:exam:20 --out out"
        yield sized(f"grade, {site}'s download for a class of {{}}", download, 300)
    for target, suffix in (
        ("moodle", "xml"),
        ("canvas", "zip"),
        ("qti21", "zip"),
        ("anki", "apkg"),
    ):
        command = f"export @exam:{{}} --to {target} --out out/quiz.{suffix}"
        yield sized(f"export {target}, {{}} exams of 20", command, 30)
    yield Job("practice, to the first question", "practice")
    yield Job("interview, to the first question", "interview")
    plan = "practice --by 'in {} days'"
    yield sized("practice --by, a plan of {} days", plan, 7)
    yield Job("progress", "progress")
    yield sized("progress, with a plan of {} days", f"{plan} && progress", 7)
    yield Job("code check", "code check @solution:majority-vote")
    yield Job("demo", "demo --out out/demo.html")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--quizgen", default=str(Path(sys.executable).with_name("quizgen")))
    parser.add_argument("--runs", type=int, default=3, help="counted runs, after one warm-up")
    args = parser.parse_args()
    print("| Job | Usual | Ten times that |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(args.quizgen, Path(folder))
        for job in jobs():
            if not args.words or any(word in job.name for word in args.words):
                usual = bench.median(job.usual, args.runs)
                tenfold = bench.median(job.tenfold, args.runs) if job.tenfold else ""
                print(f"| {job.name} | {usual} | {tenfold} |", flush=True)


if __name__ == "__main__":
    main()
