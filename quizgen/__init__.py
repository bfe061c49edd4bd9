"""Quizzes and interview practice on Bagging. Data flows draw → solve → record → output."""

from pathlib import Path

# In a checkout, which `python -m quizgen` prefers to any installed copy, the bank and the
# templates are beside the package rather than inside it.
if not Path(__path__[0], "templates").is_dir():
    __path__.append(str(Path(__path__[0]).parent))
