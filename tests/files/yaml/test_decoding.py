"""Bytes become the text that was typed, or are refused."""

import pytest
from bs4 import dammit

import nj_spec
from nj_spec.files.yaml.decoding import decode

MARKED = ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"]
SAVED_AS = [("", "utf-8"), ("", "cp1252"), *(("\ufeff", encoding) for encoding in MARKED)]
NAMES = [
    "Chez Mémé « l’œuf » à Noël",
    "Gómez",
    "RÈGLES DE MÉMÉ",
    "FÊTE",
    "Été à Sète",
    "Muñoz, 5 €",
]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
def test_encodings_and_line_ends(write, mark, encoding, ending):
    for name in NAMES:
        text = f"{mark}name: {name}\nchips:\n  start: 100\n".replace("\n", ending)
        variant = nj_spec.load(write(text.encode(encoding)))
        assert (variant.name.fr, variant.rules.chips_start) == (name, 100)


@pytest.mark.parametrize(("mark", "encoding"), SAVED_AS)
def test_however_short(mark, encoding, caplog):
    for text in ["", "a", "é", "ó", "ÿ", "»", "Ça"]:
        assert decode((mark + text).encode(encoding), "") == text
    assert not caplog.records


@pytest.mark.parametrize(
    "data",
    [
        "name: Mémé".encode("utf-16-le"),
        "name: Mémé".encode("utf-32-be"),
        "name: Mémé".encode("utf-16")[:-1],
        "name: Sète".encode("mac_roman"),
    ],
)
def test_what_cannot_be_read_is_to_be_saved_as_utf_8(write, data):
    [problem] = nj_spec.validate(write(data))
    assert problem.code == "not-text"
    assert "UTF-8" in problem.fix()


def test_neither_an_installed_detector_nor_a_declaration_has_a_say(monkeypatch):
    class Detector:
        def detect(self, data):
            return {"encoding": "mac_roman"}

    monkeypatch.setattr(dammit, "chardet_module", Detector())
    text = '<?xml encoding="koi8-r"?> Gómez'
    assert decode(text.encode("cp1252"), "") == text
    with pytest.raises(nj_spec.InputError, match="not-text"):
        decode("Sète".encode("mac_roman"), "")
