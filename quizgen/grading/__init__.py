"""Reading typed answers and marking them against the record."""
