"""`nearest`: the published game that is nearest to what a variant sets."""

from nj_spec.cli.common import options
from nj_spec.cli.common.console import ToReport, load_all
from nj_spec.comparison.nearest import nearest
from nj_spec.documents.reports.nearest import nearest_document
from nj_spec.language import Language


def command(language: Language, variant: options.VariantName, to: ToReport) -> int:
    [loaded] = load_all([variant], language)
    found = nearest(loaded)
    if to.wants_json:
        to.send_json(found.as_json())
    else:
        to.send_document(nearest_document(found, language))
    return 0
