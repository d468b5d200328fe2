"""The built-in bots. Each sees only its own seat."""
