"""Finds the folders that ship with the package."""

from pathlib import Path


def shipped(name: str) -> Path:
    """`variants` or `site`: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / f"_{name}"
    return installed if installed.is_dir() else package.parent / name
