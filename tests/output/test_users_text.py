"""Users' text stays text in every output."""

from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

import nj_spec

from support import AWKWARD, pdf_text, squeezed


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text, self.addresses = [], "", []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.addresses += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.text += data


def page(subject, format_):
    text = nj_spec.render(subject, format=format_)
    return Page(
        text if format_ == "html" else MarkdownIt().enable(["table", "strikethrough"]).render(text)
    )


def variant(text):
    return {
        "name": text,
        "description": text,
        "notes": [text],
        "sources": [{"title": text}],
        "play.king": "wrap",
    }


@pytest.mark.parametrize("format_", ["md", "html"])
@pytest.mark.parametrize("text", AWKWARD)
def test_markup_in_a_sheet_or_a_comparison_adds_no_element(text, format_):
    for subject in (
        variant,
        lambda words: nj_spec.diff(variant(words), "dujardin", witnesses=True),
    ):
        awkward, plain = page(subject(text), format_), page(subject("Plain"), format_)
        assert awkward.tags == plain.tags
        assert awkward.text.count(text) == plain.text.count("Plain") >= 3


@pytest.mark.parametrize("text", AWKWARD)
def test_the_terminal_shows_it_as_typed(text):
    assert squeezed(nj_spec.render(variant(text))).count(squeezed(text)) == 4


@pytest.mark.parametrize("format_", ["txt", "md", "html", "pdf"])
def test_control_characters_are_shown_and_not_obeyed(format_):
    output = nj_spec.render(variant("a\x1b[2J\x07\x9b\u202eb\n# c"), format=format_)
    text = pdf_text(output) if format_ == "pdf" else output
    assert not set("\x1b\x07\x9b\u202e") & set(text)
    assert "x1b" in text
    assert "\n# c" not in text or format_ == "pdf"


@pytest.mark.parametrize("format_", ["md", "html"])
def test_only_web_addresses_are_live(format_):
    urls = [
        "https://example.com/a_(b)?c=1&d",
        "javascript:alert(1)",
        'https://x.example/"onclick="a',
        "//x.example",
    ]
    shown = page({"sources": [{"title": "t", "url": url} for url in urls]}, format_)
    live = [address for address in shown.addresses if address != "data:,"]
    assert [address.replace("%28", "(").replace("%29", ")") for address in live] == urls[:1]
    assert all(url in shown.text for url in urls)


def test_html_is_self_contained():
    html = nj_spec.render("dujardin", format="html")
    assert Page(html).addresses == ["data:,"]
    assert html.count("url(") == html.count("url(data:") == 3
