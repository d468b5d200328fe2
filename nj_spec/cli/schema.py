"""`schema`: the JSON Schema of variant files."""

from nj_spec.cli.common.console import ToJson
from nj_spec.files.variants.layers.schema import variant_schema
from nj_spec.language import Language


def command(language: Language, to: ToJson) -> int:
    to.send_json(variant_schema(language.code), indent=2)
    return 0
