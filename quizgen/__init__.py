"""Quizzes and interview practice on Bagging. Data flows draw → solve → record → output."""
