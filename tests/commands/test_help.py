"""Help and usage errors are whole in each language."""

import re
import shlex
from pathlib import Path

import click
import pytest
from rich.cells import cell_len

from quizgen.cli.help_layout import wrap
from quizgen.cli.main import cli
from quizgen.wording import LANGUAGES, words


def walk(command, path=()):
    yield path, command
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from walk(command.get_command(None, name), (*path, name))


COMMANDS = dict(walk(cli))
each_command = pytest.mark.parametrize("path", COMMANDS, ids=" ".join)
# Names of programs, formats and values, which Chinese text keeps.
NAMES = (
    "quizgen QUIZGEN_LANG Bagging Python JSON TOML PDF Moodle Canvas QTI Anki ID moodle canvas "
    "qti21 anki html md pdf docx Word a4 letter en zh quiz results first last best"
)


def english_in(text, typed=()):
    """The words of the text that are not names, options, file names or what was typed."""
    allowed = {*NAMES.split(), *typed, *(name for path in COMMANDS for name in path)}
    found = re.findall(r"[-.]*[A-Za-z][-.\w]*\w", text, re.ASCII)
    return [word for word in found if word not in allowed and not re.search(r"[-.]", word)]


def option_names(command):
    options = [p for p in command.params if isinstance(p, click.Option)]
    return {"help", *(max(option.opts, key=len).lstrip("-") for option in options)}


@pytest.mark.parametrize("lang", LANGUAGES)
@each_command
def test_each_command_and_option_is_worded(path, lang):
    command, t = COMMANDS[path], words("help", lang)
    own = t["commands"][command.help_key]
    assert own["summary"]
    assert any(example.startswith(" ".join(["quizgen", *path])) for example in own["examples"])
    assert set(own.get("options", ())) <= option_names(command)
    assert option_names(command) <= {*t["options"], *own.get("options", ())}
    assert command.help is None, "help belongs in wording/help.toml"


def test_no_help_is_unused_or_written_in_the_source():
    t = words("help", "en")
    assert set(t["commands"]) == {command.help_key for command in COMMANDS.values()}
    assert set(t["options"]) <= set().union(*map(option_names, COMMANDS.values()))
    sources = Path(cli.callback.__code__.co_filename).parent.glob("*.py")
    assert [path.name for path in sources if "help=" in path.read_text("utf-8")] == []


@each_command
def test_chinese_help_has_no_english_and_fits_a_terminal(run, path):
    shown = run(*path, "--help", "--lang", "zh").stdout
    assert shown == run("--lang", "zh", *path, "-h").stdout
    assert english_in(re.sub(r"(?m)^    quizgen .*", "", shown)) == []
    assert max(map(cell_len, shown.splitlines())) <= 80
    described = re.findall(r"(?m)^(  -\S.*?  +)\S", shown)
    assert len(set(map(cell_len, described))) == 1


@pytest.mark.parametrize(
    ("lang", "headings"),
    [
        ("en", ["For learners", "For instructors", "For authors"]),
        ("zh", ["自学", "教学", "编写题目"]),
    ],
)
def test_the_commands_are_grouped_by_who_uses_them(run, lang, headings):
    sections = run("--help", "--lang", lang).stdout.split("\n\n")[-3:]
    listed = [re.findall(r"(?m)^  (\w+)  ", section) for section in sections]
    assert all(map(str.startswith, sections, headings))
    assert [names[0] for names in listed] == ["app", "list", "new"]
    assert sorted(name for names in listed for name in names) == sorted(cli.list_commands(None))
    assert len(set(map(len, re.findall(r"(?m)^  \w+ +", "\n".join(sections))))) == 1


@pytest.mark.parametrize("width", range(12, 40))
def test_wrapping_loses_nothing_and_splits_no_word(width):
    text = "如果给出表格（.csv、.xlsx），或者使用了 --out，就按“全班”批改。"
    lines = wrap(text, width)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(map(cell_len, lines)) <= width
    assert all(any(word in line for line in lines) for word in (".csv", ".xlsx", "--out"))
    assert not any(line[0] in "，。、）”" or line[-1] in "（“" for line in lines)


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("", "缺少命令"),
        ("genrate", "是否想输入“generate”"),
        ("code strat", "是否想输入“start”"),
        ("list --zzz", "没有“--zzz”这个选项"),
        ("list --jsno", "--json"),
        ("generate --se", "相近的选项"),
        ("list --topic", "后面需要一个值"),
        ("list --json=1", "不能带值"),
        ("list a", "多余的参数"),
        ("list a b", "多余的参数"),
        ("solve", "缺少参数“ID”。"),
        ("grade .", "缺少参数“答题卡…”。"),
        ("code check", "缺少参数“文件”。"),
        ("export . --out a", "缺少选项“--to”。"),
        ("export .", "可选的有：moodle、"),
        ("new a", "--bank"),
        ("generate -n x", "“x”不是整数"),
        ("generate -n 0", "不在允许的范围内"),
        ("list --level 4", "不在允许的范围内"),
        ("generate --format doc", "可选的有"),
        ("generate --spec none.toml", "“none.toml”不存在"),
        ("generate --spec .", "是文件夹"),
        ("list --bank a.txt", "是文件"),
        ("grade none a.txt", "“文件夹”的值有误"),
        ("grade . a.txt --answer-column 1", "2a=F"),
    ],
)
def test_a_usage_error_has_no_english(run, line, says):
    Path("a.txt").touch()
    shown = run("--lang", "zh", *shlex.split(line), ok=False).stderr
    assert says in shown
    assert english_in(shown, typed=line.split()) == []


def test_the_version_and_an_interruption_are_worded(run, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    assert run("--version").stdout.startswith("quizgen, version ")
    assert run("--version", "--lang", "zh").stdout.startswith("quizgen，版本 ")
    monkeypatch.setattr("quizgen.questions.bank.open_bank", interrupt)
    assert run("list", "--lang", "zh", ok=False).stderr.strip() == "已中止。"
    assert run("list", ok=False).stderr.strip() == "Aborted!"


def test_a_long_list_of_options_is_in_sections_and_shows_marks_as_they_are_typed(run):
    shown = run("generate", "--help").stdout
    sections = {part.split(":")[0]: part for part in shown.split("\n\n")}
    assert "--roster" in sections["For a class"]
    assert "{{questions}}" in sections["What to write"]
    assert len(re.findall(r"(?m)^  -", shown)) == len(option_names(COMMANDS["generate",]))


@each_command
def test_no_range_is_shown_in_click_s_notation(run, path):
    assert not re.search("x[<>]=", run(*path, "--help").stdout)
