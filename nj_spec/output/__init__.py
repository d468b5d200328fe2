"""Lays a document out for the terminal, Markdown, HTML or PDF. Nothing here words a rule."""
