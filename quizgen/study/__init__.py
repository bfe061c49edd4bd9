"""One learner over time: history, scheduling, practice, interviews and coding tasks."""
