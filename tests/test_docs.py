"""The manual says what the product does."""

import doctest
import json
import re
import runpy

import pytest

import nj_spec
from nj_spec.cli.common.app import COMMANDS
from nj_spec.engine import is_compiled
from nj_spec.website.build.runtime import PYODIDE_VERSION

from support import ROOT, pdf_text, read_pdf, spaced

PAGES = {
    path: path.read_text(encoding="utf-8") for path in (*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"))
}
MANUAL = "\n".join(PAGES.values())


def page(name):
    return PAGES[ROOT / "docs" / f"{name}.md"]


@pytest.mark.parametrize("name", ["rules", "bundled"])
def test_the_generated_pages_are_current(name):
    assert page(name) == runpy.run_path(str(ROOT / "docs/make.py"))["text_of"](name)


@pytest.mark.parametrize(
    ("command", "sample"), re.findall(r"(?s)\$ nj-spec (.*?)\n(.*?)```", MANUAL)
)
def test_the_samples_of_output_are_real(cli, command, sample):
    printed = iter(cli(*command.split()).out.replace("\u00a0", " ").splitlines())
    assert [line for line in sample.splitlines() if line not in printed] == []


def test_the_french_page_takes_a_family_to_its_sheet(cli, write, folder):
    text = PAGES[ROOT / "LISEZMOI.md"]
    write(re.search(r"(?s)```yaml\n(.*?)```", text)[1], "famille.yaml")
    commands = re.findall(r"(?:nj-spec |\| `)((?:render|diff|nearest|list) [^`\n]*)", text)
    assert [cli(*command.split()).status for command in commands] == [0] * 8
    assert "Chez Mamie" in pdf_text((folder / "famille.pdf").read_bytes())


def test_three_cousins_get_their_sheet_in_three_commands(cli, write, folder):
    *cousins, agreed = re.findall(r"(?s)is `(\w+\.yaml)`:\n\n```yaml\n(.*?)```", page("agreeing"))
    for name, text in cousins:
        write(text, name)
    commands = re.findall(r"(?m)^nj-spec (.*)", page("agreeing"))
    assert [cli(*command.split()).status for command in commands] == [0, 0, 0]
    assert (folder / agreed[0]).read_text(encoding="utf-8") == agreed[1]
    printed = (folder / "noel.pdf").read_bytes()
    assert len(read_pdf(printed).pages) == 1
    assert all(words in spaced(pdf_text(printed)) for words in ("sou du sans", "âgé", "dessert"))


def test_the_french_page_tunes_the_familys_rules(cli, write):
    text = PAGES[ROOT / "LISEZMOI.md"]
    write(re.search(r"(?s)```yaml\n(.*?)```", text)[1], "famille.yaml")
    [command] = re.findall(r"nj-spec (tune .*)", text)
    quickly = "--budget 5000 --games 20 --bot lowest --jobs 1"
    assert cli(*command.split(), *quickly.split()).status == 0
    assert "Chez Mamie, après réglage" in cli("render", "soiree.yaml", "--lang", "fr").out


@pytest.mark.skipif(not is_compiled(), reason="a hundred times as long when interpreted")
def test_the_designers_command_gives_the_answer_that_the_manual_shows(cli, write):
    command = re.search(r"(?m)^nj-spec (tune .*)", page("tuning"))[1]
    shown = write(re.search(r"(?s)```yaml\n(.*?)```", page("tuning"))[1], "shown.yaml")
    best = json.loads(cli(*command.split(), "--json").out)["candidates"][0]
    assert best["meets"]
    assert nj_spec.load("evening.yaml").rules == nj_spec.load(shown).rules


def test_the_windows_commands_suit_both_shells():
    for block in re.findall(r"(?s)```bat\n(.*?)```", MANUAL):
        assert not re.search("&&|/|'", block)
        assert all(line.startswith(("py ", ".\\")) for line in block.splitlines())


@pytest.mark.parametrize("text", re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL), ids=len)
def test_yaml_examples_work(write, text):
    if "rounds:" in text:
        assert nj_spec.replay(write(text)).rounds
    else:
        assert nj_spec.validate(write(text)) == ()


@pytest.mark.parametrize("name", ["api", "bots"])
def test_python_examples_work(name):
    result = doctest.testfile(
        str(ROOT / f"docs/{name}.md"), module_relative=False, encoding="utf-8"
    )
    assert result.attempted > 10
    assert result.failed == 0


def test_every_public_name_is_in_the_api_page():
    assert [name for name in nj_spec.__all__ if not re.search(f"`{name}[`(]", page("api"))] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_and_option_is_documented(cli, command):
    assert f"| `{command}" in page("commands")
    options = set(re.findall(r"--[a-z-]+", cli(command, "--help").out)) - {"--help"}
    assert [each for each in options if each not in page("commands") + page("printing")] == []


def test_every_metric_is_defined():
    [table] = nj_spec.simulate("dujardin", players=3, games=2, bots=["lowest", "random"]).tables
    names = {re.sub(r"_\d+_", "_N_", name) for name in table.metrics}
    assert [name for name in names if f"`{name}`" not in page("simulation")] == []


def test_links_lead_somewhere():
    for path, text in PAGES.items():
        for target, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", text):
            linked = path.parent / target if target else path
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text(encoding="utf-8"))
            anchors = [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
            assert not anchor or anchor in anchors, (path.name, target, anchor)


def test_the_pinned_pyodide_is_the_one_documented():
    assert set(re.findall(r"pyodide@([\d.]+)", MANUAL)) == {PYODIDE_VERSION}


def test_ci_calls_the_readmes_test_command():
    [command] = re.findall(r"(?m)^python3 .*pytest.*$", PAGES[ROOT / "README.md"])
    assert command in (ROOT / ".ci/run").read_text(encoding="utf-8")
