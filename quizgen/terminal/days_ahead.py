"""The plan's later days as text."""

from rich.console import Group, RenderableType
from rich.text import Text

from quizgen.render import terminal
from quizgen.wording import words


def days_view(days: list[tuple[str, str]], lang: str) -> RenderableType:
    t = words("plan", lang)["ahead"]
    rows = (
        ("•", Text.assemble((when, "cyan"), t["colon"], terminal.plain(studied)))
        for when, studied in days
    )
    return Group(Text(t["title"], "bold"), terminal.hanging(*rows), Text(t["will_change"], "dim"))
