"""What every page shares: its request's learner and language, and its layout."""

from base64 import b64encode
from collections.abc import Callable, Sequence
from functools import partial, wraps
from hashlib import sha256
from typing import Any, ParamSpec, TypeVar

from flask import Response, abort, g, redirect, request
from werkzeug import Response as Redirection

from quizgen.app.guards import POLICY, Refusal
from quizgen.app.study_thread import StudyThread
from quizgen.assets import asset
from quizgen.render import labels
from quizgen.render.html import to_html
from quizgen.templating import template
from quizgen.wording import LANGUAGES, Language, words

P = ParamSpec("P")
T = TypeVar("T")


def study() -> StudyThread:
    thread: StudyThread = g.study
    return thread


def language() -> Language:
    lang: Language = g.lang
    return lang


def go_to(path: str) -> Redirection:
    """A redirect to one of the app's own pages."""
    return redirect(g.root + path, 303)


def on_study_thread(view: Callable[P, T]) -> Callable[P, T]:
    """For a view that uses the history or a session."""

    @wraps(view)
    def in_turn(*args: P.args, **kwargs: P.kwargs) -> T:
        request.form  # noqa: B018 - read here, so that a request's fault is not the history's
        return study().run(partial(view, *args, **kwargs))

    return in_turn


def whole_number(name: str, least: int, most: int) -> int:
    """A field of the form, whose control offers only numbers in range."""
    number = request.form.get(name, type=int)
    return number if number is not None and least <= number <= most else abort(400)


def page(
    name: str, /, *, styles: Sequence[str] = (), scripts: Sequence[str] = (), **values: Any
) -> str:
    """The template `app/NAME.html`, which may place markup with `|safe`."""
    lang, bank = language(), study().bank
    shared = {
        "lang": lang,
        "app_words": words("app", lang),
        "t": words("pages", lang),
        "labels": labels,
        "under": _under,
        "others": {other: words("app", other)["language"] for other in LANGUAGES if other != lang},
        "subject": bank.title(lang),
        "history_name": bank.subject,
        "root": g.root,
        "here": request.path,
        "styles": styles,
        "scripts": scripts,
    }
    return to_html(template(f"app/{name}.html").render(shared | values), lang)


def _under(level: int, markup: str) -> str:
    """Block markup, with its own headings one level below that of the heading above it."""
    return markup.replace("<h4>", f"<h{level + 1}>").replace("</h4>", f"</h{level + 1}>")


def problem_page(message: str, status: int) -> tuple[str, int]:
    here = request.path if request.method == "GET" and status != 404 else "/"
    return page("problem", message=message, here=here, may_retry=status >= 500), status


def refusal_page(refusal: Refusal) -> Response:
    """In every language, and with its style inside it: nothing else is served to a stranger."""
    style = asset("app/refusal.css")
    told = {words("pages", lang)["html_lang"]: words("app", lang)["refusals"] for lang in LANGUAGES}
    html = template("app/refusal.html").render(style=style, told=told, refusal=refusal)
    digest = b64encode(sha256(style.encode()).digest()).decode()
    policy = POLICY.replace("style-src 'self'", f"style-src 'sha256-{digest}'")
    return Response(html, 403, {"Content-Security-Policy": policy})
