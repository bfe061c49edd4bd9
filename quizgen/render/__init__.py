"""From the record to what people read: HTML, Markdown, PDF and terminal text."""
