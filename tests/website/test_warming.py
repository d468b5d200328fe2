import subprocess
import sys

from nj_spec.website.build.runtime import python_sources

SCRIPT = """
import json, sys, jinja2
sys.modules["multiprocessing"] = None
from nj_spec.website.bridge import handle
from nj_spec.website.warming import warm

warm()
loaded = set(sys.modules)
jinja2.Environment.compile = None

def ask(action, **request):
    reply = json.loads(handle(json.dumps({"lang": "fr", "action": action, **request})))
    assert not reply["problems"], reply
    return reply

ask("draft", id="hocs", address="http://site/ours.html")
ask("start_game", id="hocs", now=0)
ask("start_match", id="hocs", players=3, bot="strong", seed=1)
ask("evening", id="hocs", table=4, minutes=45)
print([name for name in set(sys.modules) - loaded if name.startswith("nj_spec")])
"""


def test_a_warm_python_has_no_module_or_template_left_to_compile(folder, write):
    for name, source in python_sources().items():
        write(source, name)
    alone = [sys.executable, "-E", "-S", "-B", "-c", SCRIPT]
    result = subprocess.run(alone, capture_output=True, text=True, cwd=folder)
    assert (result.stderr, result.stdout) == ("", "[]\n")
