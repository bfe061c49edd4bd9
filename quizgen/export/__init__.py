"""From the record to packages for Moodle, Canvas, QTI 2.1 and Anki."""
