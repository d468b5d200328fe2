"""Reads one variant file into a layer: what it says, before it is laid over its parents."""
