"""Proving a bank: every question renders, marks, agrees with a witness and resists gaming."""
