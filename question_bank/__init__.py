"""The built-in bank: content only, a folder per topic."""
