"""What we read from CVs, against model-labelled facts: python -m benchmarks.people."""

import csv
import json
import re

from benchmarks.common import DATA, real_graph, table
from cypher.core.entities import LEVELS


def plain(title):
    return " ".join(re.findall(r"[^\W_]+", title.lower()))


def is_named(role, headline):
    """The one title holds the other, since a headline may add a department or a remark."""
    return plain(role.title) in plain(headline) or plain(headline) in plain(role.title)


def judge(view, facts, text):
    """Each CV's first line is the title of the role that it lists first, which is nearly always its newest."""
    headline = text.splitlines()[0]
    return {
        "Level, exactly right": view.level == LEVELS[int(facts["level"])],
        "Level, within a step": view.level is not None and abs(LEVELS.index(view.level) - int(facts["level"])) <= 1,
        "Bachelor or higher, right": (view.education in ("bachelor", "master")) == (facts["degree"] in ("b", "m")),
        "The first-listed role is found": any(is_named(role, headline) for role in view.roles),
        "It is also first by our order": any(is_named(role, headline) for role in view.roles[:1]),
    }


def main():
    with (DATA / "reach" / "people-facts.tsv").open(encoding="utf-8") as file:
        facts = {row["id"]: row for row in csv.DictReader(file, delimiter="\t")}
    cvs = [json.loads(line) for line in (DATA / "reach" / "cvs.jsonl").read_bytes().splitlines()]
    with real_graph("esco") as kg:
        verdicts = {cv["id"]: judge(kg.extract_text(cv["text"]), facts[cv["id"]], cv["text"]) for cv in cvs}
    groups = [list(verdicts.values()), [each for id_, each in verdicts.items() if int(id_.rpartition("_")[2]) % 2 == 0]]
    rows = [
        [name, *(f"{sum(each[name] for each in some) / len(some):.1%}" for some in groups)] for name in groups[0][0]
    ]
    table(["Fact", f"All {len(cvs)}", "Even-numbered"], rows)


if __name__ == "__main__":
    main()
