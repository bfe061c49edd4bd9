"""The mathematics of Bagging."""
