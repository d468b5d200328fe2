"""The few SVG pieces and colours that all drawings share."""

import re
from html import escape

from nj_spec.output.typesetting import FAMILIES, Layout

INK = "#23201b"
RED = "#b3261e"
GREEN = "#1f5244"
GOLD = "#f4c430"
CREAM = "#fdf6dd"
GREY = "#6b655a"
RULE = "#cfc8b6"
FONT = "Libertinus Serif, Georgia, serif"
_SHAPE = re.compile(r"<(?:rect|circle|path)\b[^>]*>")
_TINT = re.compile(f'fill="(?!none"|#fff"|#000"|{INK}|{RED})[^"]*"')
_THIN, _BROAD = frozenset(" \u00a0\u202f.,:;!'’()ijlft"), frozenset("mwMW%…œæ♣♦♥♠★→")


def text_width(words: str, font: str = "sans") -> float:
    """In ems, and on the safe side for bold. No font is opened: a browser's Python has none."""
    ems = sum(
        0.34 if c in _THIN else 0.92 if c in _BROAD else 0.7 if c.isupper() else 0.62
        if c.isdigit() else 0.56 if c < "\u2e80" else 1
        for c in words
    )  # fmt: skip
    return ems * (1 if font == "sans" else 0.94)


def restyled(svg: str, layout: Layout) -> str:
    """In the layout's face and, to spare ink, with outlines in place of tints."""

    def outlined(found: re.Match[str]) -> str:
        shape, tinted = _TINT.subn('fill="#fff"', found[0].replace(f'ke="{GOLD}"', f'ke="{GREY}"'))
        return shape[:-2] + f' stroke="{INK}"/>' if tinted and "stroke=" not in shape else shape

    if layout.font != "serif":
        svg = svg.replace(f'"{FONT}"', f'"{FAMILIES[layout.font]}, {FONT}"', 1)
    return _SHAPE.sub(outlined, svg).replace(f'"{GREEN}"', f'"{INK}"') if layout.low_ink else svg


def tag(name: str, content: str = "", /, **attributes: float | str) -> str:
    """`content` is SVG; attributes are escaped, and their underscores become dashes."""
    written = "".join(
        f' {key.replace("_", "-")}="{escape(value) if isinstance(value, str) else round(value, 2)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{written}>{content}</{name}>" if content else f"<{name}{written}/>"


def text(words: str, x: float, y: float, size: float, anchor: str = "middle", **more: str) -> str:
    style = {"fill": INK, "text_anchor": anchor, **more}
    return tag("text", escape(words), x=x, y=y, font_size=size, **style) if words else ""


def placed(content: str, x: float, y: float, scale: float = 1) -> str:
    return tag("g", content, transform=f"translate({x:.2f} {y:.2f}) scale({scale:.4f})")


def picture(content: str, width: float, height: float, description: str = "") -> str:
    """With no description, it is decoration."""
    role = {"role": "img", "aria_label": description} if description else {"aria_hidden": "true"}
    view = f"0 0 {width:.0f} {height:.0f}"
    return tag(
        "svg", content, xmlns="http://www.w3.org/2000/svg", viewBox=view, font_family=FONT, **role
    )
