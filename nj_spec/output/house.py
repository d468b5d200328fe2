"""House rules stand out by a star, which needs neither colour nor bold."""

from nj_spec.documents.blocks import Line, Span

STAR = "★\u00a0"


def starred(text: Line) -> Line:
    spans: list[Span] = []
    for span in text:
        if span.house and not (spans and spans[-1].house) and not span.text.startswith(STAR):
            spans.append(Span(STAR, house=True))
        spans.append(span)
    return tuple(spans)
