"""Rounds that are known by how they came out, and not by their moves."""
