"""Estimates what fits a page, where no typesetter is at hand to measure it."""
