"""`schema`: the JSON Schema of variant files."""

from typer import Context

from nj_spec.cli.common import options
from nj_spec.cli.common.console import Destination
from nj_spec.files.variants.layers.schema import variant_schema


def command(
    context: Context,
    as_json: options.Json = False,
    output: options.Output = None,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    to = Destination(context.obj, output, formats=("json",))
    to.send_json(variant_schema(context.obj.code), indent=2)
    return 0
