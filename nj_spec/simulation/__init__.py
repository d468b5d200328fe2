"""Bots playing many games, and what those games show."""
