"""A program written against release 3. `program-3.json` is what release 3 printed for it."""

import json
import runpy
from pathlib import Path

import nj_spec

HERE = Path(__file__).parent
FAMILY = HERE / "variant-3.yaml"
LOWEST = {"players": 4, "bots": "lowest", "games": 10, "seed": 3}


def results():
    agreed = nj_spec.agree(FAMILY, "vaison", take={"play.blocked": 2}, rest=1)
    rows = nj_spec.simulate(FAMILY, **LOWEST).rows()
    found = {
        "interface": runpy.run_path(str(HERE / "program-2.py"))["interface"](),
        "fingerprints": [nj_spec.load(FAMILY).fingerprint, agreed.fingerprint],
        "nearest": nj_spec.nearest(FAMILY).as_json(),
        "rows": {row["metric"]: round(row["value"], 6) for row in rows},
        "replay": nj_spec.replay(HERE / "record-3.yaml").as_json(),
    }
    del found["rows"]["skill_game_win_rate"]  # `strong` may improve
    return json.loads(json.dumps(found))


if __name__ == "__main__":
    print(json.dumps(results(), sort_keys=True))
