"""Names for files and addresses."""

import re
import unicodedata


def slug(name: str) -> str:
    """Safe in an address and as a file's name."""
    letters = unicodedata.normalize("NFKD", name.lower().replace("œ", "oe"))
    return "-".join(re.findall("[a-z0-9]+", letters.encode("ascii", "ignore").decode()))[:60] or "x"
