"""Records built by hand, with every kind of part and with text that the targets would act on."""

from msgspec.structs import replace

from grading.papers import number, part
from quizgen import markup
from quizgen.quiz.record import Misconception, Question, Quiz, Version

AWKWARD = (
    r"<b> #let $x$ $$y$$ \(z\) ../a O'Brien & 李 {1:NUMERICAL:=3} {#1} [x] [sound:a.mp3] "
    r"{{c1::q}} ]]> a::b ~ \} \# &lt; len(y) @@PLUGINFILE@@/a"
)
FIGURE = (
    '<figure><svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20" width="40" height="20" '
    'fill="currentColor"><path d="M0 0h40v9h-40z"/></svg><figcaption>A "bar"</figcaption>'
    '<div class="text-form"><p>One long bar</p></div></figure>'
)
CODE = "if a < b:\n    d = {1: x[0]}"
RICH = (
    r"<p>Is <tex>a &lt; \{b\}^{{2}}</tex>?</p><texblock>\frac{1}{2}</texblock>"
    f'<pre><code class="language-python">{markup.text(CODE)}</code></pre>'
    f"{markup.table(['Row'], [['1']])}{FIGURE}"
)


def question(*parts, stem="<p>Stem</p>", solution="<p>The working</p>", title="Title", given=None):
    worded = [replace(p, prompt=p.prompt or f"<p>Prompt {n}</p>") for n, p in enumerate(parts)]
    return Question("id", given or {}, worded, "bootstrap", 1, title, stem, solution)


def quiz_of(*papers, title="Quiz", instructions="", lang="en", seed="secret-seed"):
    """A quiz with a version for each list of questions."""
    versions = [
        Version(f"v{n:02}", "code", [_numbered(q, at) for at, q in enumerate(questions, 1)])
        for n, questions in enumerate(papers, 1)
    ]
    beliefs = {"swapped": Misconception("In is out.", "They sound alike.", "They add up to one.")}
    return Quiz(1, seed, lang, title, {"bootstrap": "Bootstrap"}, beliefs, versions, instructions)


def _numbered(question, at):
    letters = "abcdefghijkl" if len(question.parts) > 1 else [""]
    parts = [replace(p, label=f"{at}{s}") for p, s in zip(question.parts, letters, strict=False)]
    return replace(question, parts=parts)


def picks(key, count, **fields):
    return part("multi", key, options=[f"Option {n}" for n in range(count)], **fields)


def hard_parts():
    return [
        number("0.125", 2, mistakes={"swapped": "0.875"}),  # an open end
        number("-0.125", 2),
        number("1/3", 3, mistakes={"swapped": "0.3341"}),  # overlaps the key's range
        number("0.34868", 4),
        number("0.0000123456", 7, mistakes={"swapped": "0.000024"}),
        number("1234567.891", 2),
        number(1, 3, least="0", most="1"),
        number(0, 2),
        number(92378, 0, mistakes={"swapped": 92379}),
        part("choice", "B", mistakes={"swapped": "C"}),
        part("truefalse", "false", mistakes={"swapped": "true"}),
        part("order", "BADC", mistakes={"swapped": "ABDC"}),
        picks("AC", 4, mistakes={"swapped": "ABC"}),
        picks("B", 4),
        picks("ABD", 4),
        picks("ACE", 10),
        picks("AB", 13),  # 1/11 is no fraction of Moodle's
    ]


def hard_quiz():
    """Each hard part alone, and then among others, with points that don't divide evenly."""
    parts = hard_parts()
    shared = [[replace(p, points=2 / 3) for p in parts[at : at + 3]] for at in range(0, 15, 3)]
    alone = [[replace(p, points=2.5)] for p in parts]
    return quiz_of([question(*each) for each in [*alone, *shared, parts[-2:]]])


def awkward_quiz():
    text = markup.text(AWKWARD)
    choice = part("choice", "A", options=[text, r"<tex>\{x\} \# \frac{1}{2}</tex>"])
    choice = replace(choice, reasons=[text, "No"])
    worded = {"stem": f"<p>{text}</p>{RICH}", "solution": f"<p>{text}</p>{FIGURE}"}
    questions = [
        question(choice, number("0.5"), title=AWKWARD, **worded),
        question(choice, title="/a/", **worded),
    ]
    return quiz_of(questions, title=f"/{AWKWARD[:60]}::\x0b", instructions=f"{AWKWARD}\nGood luck")
