"""Sheets, comparisons and reports, worded once as blocks that any output can lay out."""
