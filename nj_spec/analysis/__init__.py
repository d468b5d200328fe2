"""Bots, simulation, statistics, replays and witnesses: everything that drives the engine."""
