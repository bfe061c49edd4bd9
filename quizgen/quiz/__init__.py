"""Choosing questions, drawing their variants, and the saved record."""
