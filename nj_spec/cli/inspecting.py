"""`list`, `show`, `validate` and `schema`."""

from typing import Annotated

from typer import Context, Option

from nj_spec.cli import options
from nj_spec.cli.console import Destination, load_all, show_problems
from nj_spec.documents.catalogue import catalogue, catalogue_text
from nj_spec.documents.listings import resolved_json, resolved_rules
from nj_spec.files.variants.bundled import GAMES, bundled_ids
from nj_spec.files.variants.groups import phase_of
from nj_spec.files.variants.resolving import check, load_bundled
from nj_spec.files.variants.schema import variant_schema
from nj_spec.language.safety import inert


def list_variants(
    context: Context,
    as_json: options.Json = False,
    output: options.Output = None,
    format_: options.Format = None,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    language = context.obj
    to = Destination(language, output, format_, as_json=as_json)
    variants = {id_: load_bundled(id_) for id_ in bundled_ids()}
    entries = [
        {
            "id": id_,
            "kind": "game" if id_ in GAMES else "house-rule",
            "name": language.words(variant.name),
            "description": language.words(variant.description),
            "fingerprint": variant.fingerprint,
            "phase": phase_of(id_),
        }
        for id_, variant in variants.items()
    ]
    if to.wants_json:
        to.send_json(entries)
    elif to.format == "txt":
        to.send(catalogue_text(language))
    else:
        to.send_document(catalogue(language))
    return 0


def show(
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


def validate(
    context: Context,
    variants: options.VariantNames,
    strict: Annotated[bool, Option("--strict")] = False,
    as_json: options.Json = False,
    output: options.Output = None,
    format_: options.Format = None,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    language = context.obj
    to = Destination(language, output, format_, as_json=as_json, formats=("txt", "json"))
    results, lines = [], []
    for source in variants:
        problems = check(source).problems
        errors = sum(problem.severity == "error" for problem in problems)
        ok = not errors and not (strict and problems)
        listed = [problem.as_json(language.code) for problem in problems]
        results.append({"file": source, "ok": ok, "problems": listed})
        verdict = (
            "errors" if errors else "valid" if not problems else "warnings" if ok else "strict"
        )
        blanks = {"file": source, "errors": errors, "warnings": len(problems) - errors}
        lines.append(inert(language.say(f"cli.validate.{verdict}", **blanks)) + "\n")
        if not to.wants_json:
            show_problems(problems, language)
    if to.wants_json:
        to.send_json(*results)
    else:
        to.send("".join(lines))
    return 0 if all(result["ok"] for result in results) else 1


def schema(
    context: Context,
    as_json: options.Json = False,
    output: options.Output = None,
    force: options.Force = False,
    lang: options.Lang = None,
) -> int:
    to = Destination(context.obj, output, formats=("json",))
    to.send_json(variant_schema(context.obj.code), indent=2)
    return 0
