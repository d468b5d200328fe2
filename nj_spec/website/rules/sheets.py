"""One variant: its sheet, what there is to know of it, and the file that it comes from."""

from nj_spec.documents.blocks import capitalised, plain_text
from nj_spec.documents.event.kit import kit
from nj_spec.documents.phrases import change_line
from nj_spec.documents.questions.draft import base_variant
from nj_spec.documents.questions.payments import Terms
from nj_spec.documents.sheet.page import board
from nj_spec.files.variants.loader import load_bundled
from nj_spec.language import Language
from nj_spec.output import table_art
from nj_spec.output.html import to_fragment
from nj_spec.output.typesetting import Layout
from nj_spec.rules.declarations import RULES
from nj_spec.rules.kinds import USUAL
from nj_spec.rules.payments import OWN
from nj_spec.rules.resolved import Rules
from nj_spec.rules.sizes import usual_size
from nj_spec.website.bridge import Reply, Request
from nj_spec.website.rules import wording
from nj_spec.website.rules.answers import State, form_value, rules_of
from nj_spec.website.rules.links import pack, slug
from nj_spec.website.rules.subjects import Subject, subject_of


def describe(request: Request) -> Reply:
    subject = subject_of(request.asked, request.language)
    if subject.draft.variant is None:
        problem = wording.plainly(subject.unfinished, request.language)
        return about(subject) | {"problems": [problem]}
    return about(subject)


def about(subject: Subject) -> Reply:
    state, variant = subject.state, subject.draft.variant
    reply = {"state": state, "name": subject.name, "link": pack(state)}
    if variant is None:
        return reply
    sizes = variant.rules.players
    table = state["table"] if state["table"] in sizes else 0
    known = {"sizes": sizes, "table": table, "usual": usual_size(sizes)}
    return reply | known | {"fingerprint": variant.fingerprint}


def draft(request: Request) -> Reply:
    """With the page's `address`, the sheet has its QR code; with `length`, its simulated line."""
    asked, language = request.asked, request.language
    subject = subject_of(asked, language)
    subject.state["table"] = asked.get("table", subject.state["table"])
    state, made, reply = subject.state, subject.draft, about(subject)
    rules = made.variant.rules if made.variant else None
    reply["problems"] = wording.in_form(made.problems, state, rules, language)
    reply |= _beside_answers(state, rules or rules_of(state), language)
    if made.variant is None or rules is None:
        return reply
    reply["problems"] += wording.hands_note(rules, base_variant(state["base"]).rules, language)
    players, length = reply["table"] or None, asked.get("length", False)
    part, layout = asked.get("part", "sheet"), Layout(**asked.get("layout", {}))
    document = kit(made.variant, language, parts=part, players=players, length=length)
    if address := asked.get("address"):
        from nj_spec.output.qr_art import qr_code
        from nj_spec.website.rules.codes import code_for, published_code, with_code

        words = "+".join(map(str, filter(None, (subject.word, players))))
        code = (
            published_code(f"{address}#rules={words}", language)
            if subject.word
            else code_for(state, address, language, made.variant)
        )
        document, reply["code"] = with_code(document, code), qr_code(code).svg
        reply |= {} if subject.word else _nearest(rules, language)
    return reply | {
        "html": to_fragment(document, 2, layout),
        "timed": part == "sheet" and not length and bool(players or len(rules.players) == 1),
        "yaml": made.yaml,
        "file": f"{slug(subject.name)}.yaml",
        "idle": idle_rules(rules),
        "filled": {"deal.cards": form_value(rules, "deal.cards")},
    }


def _beside_answers(state: State, rules: Rules, language: Language) -> Reply:
    """The words of the questions that depend on other answers."""
    payments = (Terms(*row) for row in state["answers"].get(OWN, ()))
    sentences = {terms.title: terms.sentence(language, rules) for terms in payments}
    cards = _usual_layout(rules, language)
    five = language.say("questions.place.five").split("|")
    numbered = [language.say("questions.place.other", n=at + 1) for at in range(len(cards))]
    layout = {
        "places": five if len(cards) == len(five) else numbered,
        "cards": [(card, capitalised(language.card_name(card))) for card in cards],
    }
    return {"sentences": sentences, "layout": layout}


def _usual_layout(rules: Rules, language: Language) -> list[str]:
    trays = table_art.places(board(rules.changed({"board.layout": USUAL}), language))
    cards = sorted((c for c in trays if c in rules.stakes), key=lambda c: trays[c][1::-1])
    return sorted(cards, key=lambda card: len(cards) == 5 and card != cards[1])


def idle_rules(rules: Rules) -> list[str]:
    """Those that the form need not ask about."""
    return [key for key, rule in RULES.items() if not rule.applies(rules)]


def _nearest(rules: Rules, language: Language) -> Reply:
    from nj_spec.comparison.nearest import fewest_changes

    game = load_bundled(fewest_changes(rules))
    keys = rules.differences(game.rules)
    changes = [plain_text(change_line(language, key, rules, game.rules)) for key in keys]
    key = "site.nearest" if keys else "site.identical"
    return {"nearest": language.say(key, name=game.name, n=len(keys)), "changes": changes}
