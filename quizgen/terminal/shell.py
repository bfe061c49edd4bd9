"""The loop that runs a session in the terminal: show a screen, read a line, send its event."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import closing
from datetime import datetime
from typing import Generic

from rich.text import Text

from quizgen.study.events import Continue, DontKnow, Event, Quit, SaveDraft, Submit, TurnBack
from quizgen.study.ratings import read_yes_or_no
from quizgen.study.screens import (
    AwaitsContinue,
    AwaitsNext,
    AwaitsReply,
    Finished,
    Item,
    Screen,
)
from quizgen.study.session import Session
from quizgen.terminal.display import Display
from quizgen.terminal.keyboard import Keyboard
from quizgen.wording import Language, words


class Shell(Display, ABC, Generic[Item]):
    def __init__(self, lang: Language) -> None:
        super().__init__(lang)
        self._keyboard = Keyboard(self.console)
        self._shown = ""  # the token of the last screen printed
        self._in_new_paragraph = False

    def run(self, session: Session[Item], clock: Callable[[], datetime]) -> None:
        """Converse until the session is finished. Ctrl-C and the end of input are `Quit`."""

        def send(event: Event) -> None:
            session.send(event, token=session.screen.token, now=clock())

        with closing(session):
            try:
                while session.screen.awaits != Finished():
                    self._show(session.screen)
                    session.work_ahead()
                    send(self._read_event(session))
            except KeyboardInterrupt:
                if session.screen.awaits != Finished():
                    send(Quit())
            self._show(session.screen)

    @abstractmethod
    def show_item(self, item: Item) -> None: ...

    def pause_text(self, pause: AwaitsNext) -> str:
        return words("plan", self.lang)["pauses"][pause.at]

    def _read_event(self, session: Session[Item]) -> Event:
        match session.screen.awaits:
            case AwaitsContinue():  # the learner can scroll back, so there is no need to wait
                return Continue()
            case AwaitsNext() as pause:
                return self._wait(session, pause)
            case AwaitsReply(draft):
                return self._read_reply(session, draft)
            case _:
                line = self._keyboard.read_line()
                return Quit() if line is None else session.event_for(line)

    def _wait(self, session: Session[Item], pause: AwaitsNext) -> Event:
        """Only a person at a terminal is waited for: piped lines are meant for questions."""
        if not (self._keyboard.is_interactive and self.console.is_terminal):
            return DontKnow() if pause.at == "task" else Continue()
        self.say(Text(self.pause_text(pause), "dim"))
        if (line := self._keyboard.read_line()) is None:
            return Quit()
        if not line.strip() or read_yes_or_no(line):
            return Continue()
        # A mistyped command must not pass a section by.
        event = session.event_for(line)
        is_offered = isinstance(event, TurnBack | DontKnow | Quit)
        return event if is_offered else self._wait(session, pause)

    def _read_reply(self, session: Session[Item], draft: str) -> Event:
        """An empty line ends a reply. One within a paste only ends a paragraph."""
        while (line := self._keyboard.read_line("… " if draft else "> ")) is not None:
            if line.strip():
                if (event := session.event_for(line)) != Submit(line):
                    return event
                gap, self._in_new_paragraph = "\n\n" if self._in_new_paragraph else "\n", False
                return SaveDraft(draft + gap + line if draft else line)
            self._in_new_paragraph = self._keyboard.is_being_pasted_into()
            if not self._in_new_paragraph:
                return Submit(draft)
        return Quit()

    def _show(self, screen: Screen[Item]) -> None:
        if screen.token == self._shown:
            return
        self._shown = screen.token
        for item in screen.latest:
            self.show_item(item)
        self.show_prompt(screen)
