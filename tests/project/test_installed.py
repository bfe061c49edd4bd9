"""The built package, used outside the checkout as a user would."""

import ast
import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
import venv
from importlib.metadata import packages_distributions
from pathlib import Path

import pytest

from quizgen.errors import QuizgenError
from quizgen.wording import LANGUAGES

ROOT = Path(__file__).parents[2]
SOURCES = ["quizgen", "question_bank", "templates"]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """An environment with the wheel, built from the sdist, and this one's dependencies."""
    folder = tmp_path_factory.mktemp("installed")
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / "source" / name)
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder / "source")
    build = [sys.executable, "-m", "build", "--no-isolation", "--outdir", folder, folder / "source"]
    subprocess.run(build, check=True, capture_output=True)
    shutil.rmtree(folder / "source")

    venv.create(folder / "venv")
    paths = sysconfig.get_paths("venv", {"base": folder / "venv"})
    pip = [sys.executable, "-m", "pip", "--python", folder / "venv", "install", "--no-deps"]
    subprocess.run([*pip, "--no-index", *folder.glob("*.whl")], check=True, capture_output=True)
    # A path in a .pth file has its own .pth files ignored, so the checkout stays out of reach.
    Path(paths["purelib"], "borrowed.pth").write_text(sysconfig.get_path("purelib"), "utf-8")
    return paths


@pytest.fixture
def quizgen(installed, tmp_path):
    program = shutil.which("quizgen", path=installed["scripts"])
    ascii_locale = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}

    def call(*arguments, stdout=subprocess.PIPE, **variables):
        return subprocess.run(
            [program, *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": ""} | ascii_locale | variables,
            stdin=subprocess.DEVNULL,
            stdout=stdout,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )

    return call


def test_the_wheel_holds_every_file(installed):
    def files(folder):
        found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc")
        return {path.relative_to(folder).as_posix() for path in found}

    expected = files(ROOT / "quizgen")
    expected |= {f"{name}/{file}" for name in SOURCES[1:] for file in files(ROOT / name)}
    assert files(Path(installed["purelib"], "quizgen")) == expected


def test_git_ignores_no_file_that_an_install_from_its_url_needs():
    if not (ROOT / ".git").exists():
        pytest.skip("not a git checkout")
    listing = ["git", "ls-files", "--others", "--ignored", "--exclude-standard", *SOURCES]
    ignored = subprocess.check_output(listing, cwd=ROOT, encoding="utf-8").splitlines()
    assert [name for name in ignored if not name.endswith((".pyc", ".DS_Store"))] == []


def libraries(requirements):
    return [re.match(r"[\w-]+", line)[0].lower().replace("_", "-") for line in requirements]


def test_every_imported_library_is_declared():
    """The tests' own libraries would hide one that is not."""
    imported = set()
    for path in (path for name in SOURCES for path in (ROOT / name).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                imported |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                imported.add(node.module)
    modules = {name.partition(".")[0] for name in imported} - {"quizgen", *sys.stdlib_module_names}
    owners, extras = packages_distributions(), PROJECT["optional-dependencies"]
    declared = libraries(PROJECT["dependencies"] + extras["pdf"] + extras["word"])
    brought = {"markupsafe", "werkzeug", "lxml"}  # by Jinja, Flask and python-docx
    needed = libraries(owners.get(module, [module])[0] for module in modules)
    assert set(needed) - brought - set(declared) == set()


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize(("area", "extra"), [("pdf", "pdf"), ("docx", "word")])
def test_a_missing_extra_can_be_installed_with_no_checkout(area, extra, lang):
    names = " ".join(libraries(PROJECT["optional-dependencies"][extra]))
    said = QuizgenError(f"{area}.no-extra", pip="pip").worded(lang)
    assert said.endswith(f"pip install {names}")


def test_each_sort_of_content_is_found(quizgen, tmp_path):
    for command in ("learn oob --out lesson.html", "list --topic oob --out catalogue.html"):
        quizgen(*command.split())
        assert b"<math" in (tmp_path / command.split()[-1]).read_bytes()
    quizgen("code", "start", "majority-vote")
    assert "NotImplementedError" in quizgen("code", "check", "majority_vote.py").stdout
    assert "def majority_vote" in quizgen("code", "solution", "majority-vote", "--give-up").stdout


def test_generate_then_grade_in_an_ascii_locale(quizgen, tmp_path):
    assert "答题卡" in quizgen("generate", "--lang", "zh").stdout
    (version,) = json.loads((tmp_path / "quiz/quiz.json").read_bytes())["versions"]
    keys = [f"{p['label']}: {p['key']}" for q in version["questions"] for p in q["parts"]]
    (tmp_path / "sheet.txt").write_text("\n".join(keys), encoding="utf-8")
    assert f"得分：{len(keys)} / {len(keys)}" in quizgen("grade", "quiz", "sheet.txt").stdout


@pytest.mark.parametrize("command", ["list", "solve oob-voters", "code list", "--help"])
def test_a_closed_pipe_prints_no_traceback(quizgen, command):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer) as closed:
        assert quizgen(*command.split(), stdout=closed).stderr == ""


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("gen", "generate"),
        ("generate --topic var", "variance"),
        ("generate --misconception floor", "floor-only"),
        ("solve row-l", "row-left-out"),
    ],
)
def test_the_shell_completes(quizgen, typed, offered):
    words = {"COMP_WORDS": f"quizgen {typed}", "COMP_CWORD": str(len(typed.split()))}
    assert f"plain,{offered}\n" in quizgen(_QUIZGEN_COMPLETE="bash_complete", **words).stdout


@pytest.mark.parametrize("command", ["--help", "list", "generate --question oob-error-table"])
def test_only_fitting_imports_numpy(quizgen, command):
    imported = quizgen(*command.split(), PYTHONPROFILEIMPORTTIME="1").stderr
    assert "click" in imported
    assert "numpy" not in imported
