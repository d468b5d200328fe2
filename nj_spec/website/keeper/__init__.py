"""The score keeper: what is stored, what a tap does, and what the screen then shows."""
