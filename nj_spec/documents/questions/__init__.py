"""The questions that make a variant, and the file that the answers give."""
