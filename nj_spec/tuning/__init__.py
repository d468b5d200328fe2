"""Searches for the rules that make a game play as wished."""
