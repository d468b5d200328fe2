"""How much nj-spec agrees to read. Each limit is far above real use."""

VARIANT_BYTES = 256 * 1024
RECORD_BYTES = 8 * 1024 * 1024
VARIANT_VALUES = 5_000
"""Keys and values in a variant file, once aliases are expanded."""
RECORD_VALUES = 400_000
ROW_OF_CARDS = 20_000
"""Characters in one hand, or in one round's moves."""
NESTING = 20
ALIASES = 100
DIGITS = 20
EXTENDS_DEPTH = 20
FILES = 100
"""Files and `+` parts that make up one variant."""
ALL_VALUES = 20_000
"""Keys and values in all the files of one variant."""
OPTIONS = 20
TITLE = 500
"""Characters in a payment's title. YAML itself bounds a key."""
PROBLEMS = 50
