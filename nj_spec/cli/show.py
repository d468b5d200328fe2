"""`show`: every rule of a variant, and where it comes from."""

from typer import Context

from nj_spec.cli.common import options
from nj_spec.cli.common.console import Destination, load_all
from nj_spec.documents.reports.resolved_rules import resolved_json, resolved_rules


def command(
    context: Context,
    variant: options.VariantName,
    as_json: options.Json = False,
    output: options.Output = None,
    format_: options.Format = None,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    language = context.obj
    to = Destination(language, output, format_, as_json=as_json)
    [loaded] = load_all([variant], language)
    if to.wants_json:
        to.send_json(resolved_json(loaded, language))
    else:
        to.send_document(resolved_rules(loaded, language))
    return 0
