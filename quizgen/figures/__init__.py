"""Figures for a question's text: each is an SVG picture, a caption and a text form.

The text form says what the picture says, for screen readers and the terminal. Captions and labels
are plain text, not Markdown or TeX (write `σ²`), and are passed in the reader's language. Numbers
may be `Fraction`, `int` or `float`. Pictures are drawn in the colour of the surrounding text.
"""

from quizgen.figures.bars import bar_chart
from quizgen.figures.grids import bag_grid, vote_grid
from quizgen.figures.lines import line_chart
from quizgen.figures.trees import Tree, tree_diagram

__all__ = ["Tree", "bag_grid", "bar_chart", "line_chart", "tree_diagram", "vote_grid"]
