"""The charts of reports. They rely on position and shape, so they read in black and white."""

from nj_spec.documents.blocks import Chart
from nj_spec.output.svg import GOLD, GREEN, GREY, INK, RULE, picture, tag, text

_HEIGHT = 190


def chart(drawing: Chart) -> str:
    if drawing.shape == "columns":
        return _columns(drawing)
    return _intervals(drawing, *((880, 350) if drawing.shape == "differences" else (440, 90)))


def _title(drawing: Chart) -> str:
    return text(drawing.title, 0, 15, 15, "start", font_weight="bold", fill=GREEN)


def _described(drawing: Chart) -> str:
    return f"{drawing.title}. " + "; ".join(f"{bar.label}: {bar.note}" for bar in drawing.bars)


def _columns(drawing: Chart) -> str:
    width, floor = 440, _HEIGHT - 20
    step = min(70, (width - 10) / len(drawing.bars))
    tallest = max(bar.value for bar in drawing.bars)
    size = 13 if step > 34 else 11
    parts = [_title(drawing)]
    for at, bar in enumerate(drawing.bars):
        x, height = at * step, (floor - 44) * bar.value / tallest
        parts.append(
            tag("rect", x=x + 2, y=floor - height, width=step - 4, height=height, fill=GREEN)
        )
        parts.append(text(bar.note if bar.value else "", x + step / 2, floor - height - 4, size))
        parts.append(text(bar.label, x + step / 2, floor + 15, size, fill=GREY))
    parts.append(tag("path", d=f"M0 {floor}H{width - 10}", stroke=INK))
    return picture("".join(parts), width, _HEIGHT, _described(drawing))


def _intervals(drawing: Chart, width: int, left: int) -> str:
    reference = drawing.reference
    centre = reference.value if reference else 0
    low = min(centre, *(bar.low for bar in drawing.bars))
    high = max(centre, *(bar.high for bar in drawing.bars))
    margin = (high - low) * 0.12 or 1
    right = width - 80
    step = max(17, min(26, (_HEIGHT - 48) / len(drawing.bars))) + 4 * (width > 440)
    bottom = 28 + step * len(drawing.bars)

    def x_of(value: float) -> float:
        return left + (right - left) * (value - low + margin) / (high - low + 2 * margin)

    parts = [_title(drawing)]
    for at, bar in enumerate(drawing.bars):
        y = 28 + step * (at + 0.5)
        whisker = f"M{x_of(bar.low):.1f} {y - 4}v8m0-4H{x_of(bar.high):.1f}m0-4v8"
        parts += [
            tag("path", d=f"M{left} {y}H{right}", stroke=RULE, stroke_width=0.6),
            tag("path", d=whisker, stroke=GREEN, stroke_width=2, fill="none"),
            tag("circle", cx=x_of(bar.value), cy=y, r=4, fill=GOLD, stroke=INK),
            text(bar.label, left - 8, y + 4.5, 14, "end"),
            text(bar.note, right + 8, y + 4.5, 14, "start"),
        ]
    if reference:
        path = f"M{x_of(centre):.1f} 26V{bottom + 2}"
        parts.append(tag("path", d=path, stroke=INK, stroke_dasharray="3 3"))
        parts.append(text(reference.label, x_of(centre), bottom + 15, 13, font_style="italic"))
    return picture("".join(parts), width, max(_HEIGHT, bottom + 20), _described(drawing))
