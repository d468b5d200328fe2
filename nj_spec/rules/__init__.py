"""The typed rules of a variant: their declarations, origins and cross-rule checks."""

from nj_spec.rules import declarations
from nj_spec.rules.declarations import RULES
from nj_spec.rules.resolved import DEFAULTS, Rules
from nj_spec.rules.rule import Rule
from nj_spec.rules.variant import Origin, Source, Variant

__all__ = ["DEFAULTS", "RULES", "Origin", "Rule", "Rules", "Source", "Variant"]

# Where the pickles of release 2 look for it.
vars(declarations)["Rules"] = Rules
