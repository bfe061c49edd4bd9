"""Finding a bank's files, and refusing those that would silently be left out."""

import re
from collections.abc import Collection, Iterable
from pathlib import Path

from quizgen.errors import AuthorError
from quizgen.questions.lessons import LESSON_STEM
from quizgen.questions.text import is_question_text

CATALOGUE_NAME = "catalogue.toml"
CODING_FOLDER = "coding"
INTERVIEW_FOLDER = "interview"

_OUR_DECORATOR = re.compile(rb"from quizgen\.questions import (?:\*|(?:\([^)]*|.*)\bquestion\b)")


def id_of(path: Path) -> str:
    return path.stem.replace("_", "-")


def find(folder: Path, pattern: str, depths: Iterable[int] = (0, 1)) -> list[Path]:
    found = (path for depth in depths for path in sorted(folder.glob("[!_.]*/" * depth + pattern)))
    return [path for path in found if path.name[0] not in "_."]


def question_files(folder: Path) -> list[Path]:
    tasks = set(coding_files(folder))
    return [path for path in find(folder, "*.py") if path not in tasks]


def coding_files(folder: Path) -> list[Path]:
    """The coding tasks' files. One with Markdown beside it is a question in the topic coding."""
    return [
        path
        for pattern in ("*.toml", "*.py")
        for path in find(folder / CODING_FOLDER, pattern, depths=(0,))
        if path.name != CATALOGUE_NAME and not path.with_suffix(".md").exists()
    ]


def lesson_files(folder: Path) -> list[Path]:
    """The Python file of each lesson, which lies beside its topic's questions."""
    name = f"{LESSON_STEM}.py"
    return [*folder.glob(name), *sorted(folder.glob(f"[!_.]*/{name}"))]


def wording_files(folder: Path) -> list[Path]:
    """The question texts that have no Python beside them."""
    lone = (path for path in find(folder, "*.md") if not path.with_suffix(".py").is_file())
    return list(filter(is_question_text, lone))


def is_plain(path: Path) -> bool:
    """Whether a Python file shows, without being run, that its folder is its topic.

    It has a text beside it and our own `@question`, given neither `topic` nor `**settings`.
    """
    top, *decorated = path.read_bytes().split(b"\n@question(")
    if len(decorated) != 1 or not _OUR_DECORATOR.search(top):
        return False
    settings = decorated[0].partition(b"\ndef ")[0]
    return b"topic" not in settings and b"**" not in settings and path.with_suffix(".md").is_file()


def has_heading(path: Path, lang: str) -> bool:
    """Whether the question's text has a line that opens with the language, as `# zh:` does."""
    return f"\n# {lang}:".encode() in b"\n" + path.with_suffix(".md").read_bytes()


def require_all_used(folder: Path, rewordable: Collection[str]) -> None:
    """Refuse what was meant as part of the bank but would be left out. Notes may lie anywhere."""
    wordings = wording_files(folder)
    for path in wordings:
        if id_of(path) not in rewordable:
            raise AuthorError("bank.no-code", path=path, stem=path.stem)
    for path in filter(is_question_text, find(folder, "*.md", depths=(2, 3))):
        raise AuthorError("bank.too-deep", path=path)
    for path in find(folder, "catalog.toml"):
        raise AuthorError("bank.misnamed-catalogue", path=path, name=CATALOGUE_NAME)
    for path in find(folder, "*.toml", depths=(1,)):
        for name in (INTERVIEW_FOLDER, CODING_FOLDER):
            is_near = path.parent.name != name and path.parent.name.lower().rstrip("s") == name
            if is_near and path.name != CATALOGUE_NAME and not (folder / name).is_dir():
                raise AuthorError("bank.misnamed-folder", path=path.parent, name=name)
    patterns = ("*.py", CATALOGUE_NAME, f"{INTERVIEW_FOLDER}/*.toml", f"{CODING_FOLDER}/*.toml")
    if not (wordings or lesson_files(folder)) and not any(
        find(folder, pattern) for pattern in patterns
    ):
        raise AuthorError("bank.empty", folder=folder)
