"""A session's screen, arranged as its page lays it out."""

from datetime import datetime
from typing import Any

from msgspec import Struct

from quizgen.interview.screens import ProbeHeading, RoundOpening
from quizgen.interview.session import InterviewSession
from quizgen.questions.bank import Bank
from quizgen.study.history import History
from quizgen.study.plan.screens import CodingTask, LessonPage, StepHeading
from quizgen.study.plan.session import EXTRA_QUESTIONS, PlanSession
from quizgen.study.plan.steps import StepSession
from quizgen.study.practice import QuestionHeading
from quizgen.study.screens import AwaitsContinue, Hint, Nudge, PartPrompt, Verdict
from quizgen.study.sittings import Sitting


class Block(Struct):
    """An item. A part's prompt gathers the feedback on it, which belongs where the answer was."""

    type: str  # the name of the item's class
    item: Any
    is_new: bool
    reply: str | None  # the learner's own words, which came just before it
    nudge: Nudge | None = None
    verdict: Verdict | None = None
    has_new_feedback: bool = False


class ScreenView(Struct, frozen=True):
    token: str
    prompt_id: str
    is_fresh: bool  # nothing has been done on it yet
    heading: Block | None
    folded: list[Block]  # a round's open question, once its probe has begun
    blocks: list[Block]
    awaits: Block
    earlier_hint: Hint | None  # it stays while its part is being answered
    notice: Block | None
    ticks: frozenset[int]
    share_done: float | None
    seconds_left: int | None  # on an interview's clock
    task_is_done: bool


def screen_view(sitting: Sitting, bank: Bank, history: History, now: datetime) -> ScreenView:
    session, screen = sitting.session, sitting.session.screen
    blocks = _blocks(sitting)
    if isinstance(session, StepSession) and blocks and isinstance(blocks[0].item, LessonPage):
        blocks.insert(0, _block(session.lesson_heading))
    headings = (QuestionHeading, StepHeading, RoundOpening)
    heading = next((block for block in blocks if isinstance(block.item, headings)), None)
    probe = next((n for n, block in enumerate(blocks) if isinstance(block.item, ProbeHeading)), 0)
    folded = [block for block in blocks[:probe] if not block.is_new]
    task = next((block.item.id for block in blocks if isinstance(block.item, CodingTask)), None)
    ends_at = session.ends_at if isinstance(session, InterviewSession) else None
    share = _share_done(sitting, heading and heading.item, blocks, bank)
    sitting.share_done = max(sitting.share_done, share or 0)
    return ScreenView(
        screen.token,
        sitting.prompt_id,
        not screen.earlier,
        heading,
        folded,
        blocks[len(folded) :],
        _block(screen.awaits),
        None if isinstance(screen.notice, Hint) else sitting.hint,
        _block(screen.notice) if screen.notice else None,
        sitting.ticks,
        None if share is None else sitting.share_done,
        max(0, round((ends_at - now).total_seconds())) if ends_at and heading else None,
        task is not None and task in history.journal.read().tasks,
    )


def _block(item: object, is_new: bool = False, reply: str | None = None) -> Block:
    return Block(type(item).__name__, item, is_new, reply)


def _blocks(sitting: Sitting) -> list[Block]:
    screen = sitting.session.screen
    blocks: list[Block] = []
    for place, item in enumerate(screen.earlier + screen.latest):
        is_new = place >= len(screen.earlier)
        if not isinstance(item, Nudge | Verdict):
            blocks.append(_block(item, is_new, sitting.replies.get(place)))
            continue
        part = next(block for block in reversed(blocks) if isinstance(block.item, PartPrompt))
        part.has_new_feedback = is_new
        if isinstance(item, Nudge):
            part.nudge = item
        else:
            part.verdict = item
    return blocks


def _share_done(sitting: Sitting, heading: object, blocks: list[Block], bank: Bank) -> float | None:
    session = sitting.session
    done = float(session.screen.awaits == AwaitsContinue())  # of the present step
    for block in blocks:
        if isinstance(block.item, LessonPage):
            done = (block.item.number - 1) / block.item.count
    match heading:
        case QuestionHeading(number, count):
            return (number - 1 + done) / count
        case StepHeading() if not isinstance(session, PlanSession):
            steps = 1 + len(bank.lessons[str(sitting.request)].quick_check)
            return (heading.number - 1 + done) / steps
        case StepHeading(minutes_left=None):
            return (heading.number - 1 + done) / EXTRA_QUESTIONS
        case StepHeading() if isinstance(session, PlanSession) and session.plan.today:
            plan = session.plan
            return (plan.spent + done * plan.today[0].minutes) / (plan.spent + plan.whole_minutes)
        case _:
            return 1 if sitting.is_finished else None
