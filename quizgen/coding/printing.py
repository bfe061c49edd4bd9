"""What a learner's code prints: the beginning of each call's is kept, and a flood is stopped."""

import io
from collections.abc import Callable
from typing import Any, NoReturn

from quizgen.coding.verdict import Printout

PRINT_LIMIT = 1_000_000  # bytes in one call
_KEPT_BYTES, _KEPT_LINES = 2000, 20


class CapturedOutput(io.RawIOBase):
    name = "<stdout>"

    def __init__(self, on_flood: Callable[[], NoReturn]) -> None:
        self._on_flood = on_flood
        self._by_call: dict[str, bytes] = {}
        self._call, self._size = "", 0

    def begin(self, call: str) -> None:
        self._call, self._size = call, 0
        self._by_call[call] = b""

    def printouts(self, failing_call: str) -> tuple[Printout, ...]:
        """Those of loading the file and of one call: the failing one, or the first that printed."""
        calls = [call for call, data in self._by_call.items() if data and call]
        chosen = [failing_call] if failing_call in calls else calls[:1]
        return tuple(
            Printout(call, _beginning(data))
            for call in ["", *chosen]
            if (data := self._by_call.get(call))
        )

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self._size <= _KEPT_BYTES:  # one byte more tells that there was more
            self._by_call[self._call] += bytes(data[: _KEPT_BYTES + 1 - self._size])
        self._size += len(data)
        if self._size > PRINT_LIMIT:
            self._on_flood()
        return len(data)

    def close(self) -> None:
        """It serves every call, and each call's text stream would close it."""


def _beginning(data: bytes) -> str:
    lines = data[:_KEPT_BYTES].decode(errors="ignore").splitlines()
    is_cut = len(data) > _KEPT_BYTES or len(lines) > _KEPT_LINES
    return "\n".join([*lines[:_KEPT_LINES], *(["…"] if is_cut else [])])
