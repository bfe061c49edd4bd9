"""Which submission came last, by the times that a form wrote beside them."""

import re
from collections.abc import Sequence

_DATE = re.compile(r"([0-9]{1,4})[-/.年] ?([0-9]{1,2})[-/.月] ?([0-9]{1,4})(?![0-9])")
_CLOCK = re.compile(r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2}))?")
_HALF_DAY = re.compile(r"(?<![a-z])(?:a\.?m|(p\.?m))(?![a-z])|上午|(下午)", re.IGNORECASE)

Moment = tuple[int, ...]


def latest(times: Sequence[str]) -> int | None:
    """The position of the latest, or of the last of equals.

    None if a time can't be read, or if it matters whether 1/2/2027 is in January or February.
    """
    found = set()
    for day_first in (False, True):
        moments = [moment for text in times if (moment := _moment(text, day_first))]
        if len(moments) == len(times):
            found.add(max((moment, position) for position, moment in enumerate(moments))[1])
    return found.pop() if len(found) == 1 else None


def _moment(text: str, day_first: bool) -> Moment | None:
    date = _DATE.search(text)
    if not date:
        return None
    year, month, day = map(int, date.groups())
    if len(date[1]) < 4:
        year, month, day = (day, month, year) if day_first else (day, year, month)
    clock = _CLOCK.search(text, date.end())
    hour, minute, second = map(int, clock.groups("0")) if clock else (0, 0, 0)
    if half := _HALF_DAY.search(text):
        hour = hour % 12 + 12 * any(half.groups())
    return (year % 100, month, day, hour, minute, second) if month <= 12 else None
