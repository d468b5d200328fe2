"""`show`: every rule of a variant, and where it comes from."""

from nj_spec.cli.common import options
from nj_spec.cli.common.console import ToListing, load_all
from nj_spec.documents.reports.resolved_rules import resolved_json, resolved_rules
from nj_spec.language import Language


def command(language: Language, variant: options.VariantName, to: ToListing) -> int:
    [loaded] = load_all([variant], language)
    if to.wants_json:
        to.send_json(resolved_json(loaded, language))
    else:
        to.send_document(resolved_rules(loaded, language))
    return 0
