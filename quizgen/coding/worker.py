"""The subprocess that runs a learner's file. Its one argument is the folder that holds its job."""

import faulthandler
import os
import pickle
import signal
import sys
from pathlib import Path
from threading import Thread

import msgspec

from quizgen.coding.judge import judge
from quizgen.coding.runner import Job, Mailbox
from quizgen.coding.solution import MODULE_NAME, Solution
from quizgen.errors import QuizgenError

MEMORY_LIMIT = 2 * 1024**3


def main(mailbox: Mailbox) -> None:
    _end_with_parent()
    job = msgspec.json.decode(mailbox.job.read_bytes(), type=Job)
    _limit_memory()
    # Last, so that the learner's other files can be imported but hide no library.
    sys.path += [str(Path(job.file_name).parent), str(mailbox.folder)]
    # A process pool that the learner starts, such as joblib's, imports the solution by name.
    (mailbox.folder / f"{MODULE_NAME}.py").write_text(job.source, encoding="utf-8")
    with (
        mailbox.call.open("wb", buffering=0) as current_call,
        mailbox.stack.open("wb") as stack,
    ):
        faulthandler.enable(stack)

        def announce(call: str) -> None:
            current_call.seek(0)
            current_call.truncate(current_call.write(call.encode()))
            # This timer needs no interpreter lock, so it also ends a loop inside C code.
            faulthandler.dump_traceback_later(job.time_limit, file=stack, exit=True)

        try:
            verdict = judge(job, Solution(job.entry, announce))
            mailbox.verdict.write_bytes(msgspec.json.encode(verdict))
        except Exception as error:
            # The task's own: whatever the learner's code raises is a finding.
            mailbox.error.write_bytes(pickle.dumps(_in_authors_file(error, Path(job.check_path))))
        os._exit(0)  # without waiting for threads that the learner started


def _in_authors_file(error: Exception, path: Path) -> QuizgenError:
    from quizgen.questions.source import authored

    try:
        with authored(path):
            raise error
    except QuizgenError as located:
        return located


def _end_with_parent() -> None:
    """If quizgen is killed, our input closes. End then, with all that the learner started."""
    from_parent = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # the learner's code must not wait on it

    def wait() -> None:
        os.read(from_parent, 1)
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)
        os._exit(1)

    if sys.platform == "linux":  # a loop inside C code would keep the thread from running
        import fcntl

        fcntl.fcntl(from_parent, fcntl.F_SETOWN, -os.getpid())
        fcntl.fcntl(from_parent, fcntl.F_SETSIG, signal.SIGKILL)
        fcntl.fcntl(from_parent, fcntl.F_SETFL, os.O_ASYNC)
    Thread(target=wait, daemon=True).start()


def _limit_memory() -> None:
    """An endless loop that appends should fail before the machine runs out of memory."""
    if sys.platform == "linux":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
        if soft == resource.RLIM_INFINITY:
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_LIMIT, hard))


if __name__ == "__main__":
    main(Mailbox(Path(sys.argv[1])))
