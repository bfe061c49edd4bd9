from types import SimpleNamespace

import pytest

from export.readers import READERS
from quizgen.export.targets import export


@pytest.fixture
def exported(tmp_path):
    """Export a record: its bytes, the report, and the pools as the target's reader finds them."""

    def run_export(quiz, target):
        path = tmp_path / f"quiz.{target}"
        report = "\n".join(export(quiz, target, path, force=True))
        data = path.read_bytes()
        return SimpleNamespace(data=data, report=report, pools=READERS[target](data))

    return run_export
