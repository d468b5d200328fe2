from functools import lru_cache

from nj_spec.engine.ruleset import Ruleset

compiled_rules = lru_cache(maxsize=64)(Ruleset)
