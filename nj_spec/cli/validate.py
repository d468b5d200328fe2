"""`validate`: the errors and warnings of variants."""

from typing import Annotated

from typer import Option

from nj_spec.cli.common import options
from nj_spec.cli.common.console import ToVerdicts, show_problems
from nj_spec.files.variants.loader import check
from nj_spec.language import Language
from nj_spec.language.safety import inert


def command(
    language: Language,
    variants: options.VariantNames,
    *,
    strict: Annotated[bool, Option("--strict")] = False,
    to: ToVerdicts,
) -> int:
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
