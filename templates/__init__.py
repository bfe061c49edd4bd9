"""Jinja files, styles, scripts and the interface wording."""
