"""The commands. Each is thin, and imports costly modules only when it runs."""
