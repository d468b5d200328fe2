"""The few SVG pieces and colours that all drawings share."""

from html import escape

INK = "#23201b"
RED = "#b3261e"
GREEN = "#1f5244"
GOLD = "#f4c430"
CREAM = "#fdf6dd"
GREY = "#6b655a"
RULE = "#cfc8b6"
FONT = "Libertinus Serif, Georgia, serif"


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
