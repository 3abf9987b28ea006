"""Commands for analysts."""

from pathlib import Path
from typing import Any

import click
import orjson

from recommender.cli import show
from recommender.cli.common import FILE, as_of_option, command, connect, emit, k_option, pairs, say, settings_with_data

qrels_option = click.option(
    "--qrels", type=FILE, help="Relevance labels in TREC format. Without them, a proxy is used."
)


def _value(text: str) -> Any:
    try:
        return orjson.loads(text)
    except orjson.JSONDecodeError:
        return text


def _cell(value: Any) -> str:
    if isinstance(value, dict):
        return str(value.get("label") or value.get("title") or value.get("id") or value)
    if isinstance(value, list):
        return show.some(list(map(_cell, value)), 12)
    return "" if value is None else str(value)


def _rows(rows: list[dict[str, Any]]) -> None:
    if rows:
        show.table(list(rows[0]), [list(map(_cell, row.values())) for row in rows])
    else:
        show.line("No rows.")


@command()
@click.argument("cypher", metavar="[CYPHER | NAME]", required=False)
@click.option(
    "--param", multiple=True, metavar="NAME=VALUE", callback=pairs, help="A parameter. VALUE is JSON, or else text."
)
@click.option("--write", is_flag=True, help="Allow the query to do more than read.")
def query(cypher: str | None, param: list[tuple[str, str]], write: bool) -> None:
    """Run Cypher or a named query. With neither, list the named ones."""
    if cypher is None:
        from recommender.actions.querying import catalogue

        emit(catalogue(), _rows)
        return
    kg = connect(settings_with_data(required=False))
    emit(kg.query(cypher, {name: _value(text) for name, text in param}, write=write), _rows)


@command()
@qrels_option
@k_option(10)
@click.option("--quick", is_flag=True, help="Leave out link prediction and the check of the explanations.")
@as_of_option
def evaluate(**given: Any) -> None:
    """Measure the ranking against baselines."""
    emit(connect().evaluate(**given), show.evaluation)


@command()
@qrels_option
@click.option(
    "--minutes", type=click.FloatRange(0), default=10, show_default=True, help="Start no trial after this long."
)
@click.option("--trials", type=click.IntRange(1), help="Stop after this many new trials.")
def tune(**given: Any) -> None:
    """Search for better training settings. Run it again to carry on."""
    result = connect().tune(**given)
    settings = ", ".join(f"{name} = {value}" for name, value in result["best"]["settings"].items())
    best = f"Best of {len(result['trials'])} trials, judged on {result['judged_on']}"
    emit(result, f"{best}: nDCG@10 {result['best']['ndcg']:.3f} with {settings}.")
    say("Next: `careerkg train --tuned`.")


@command()
@click.option("-o", "--output", type=FILE, default="report.html", show_default=True)
@qrels_option
@click.option(
    "--groups", type=FILE, help="A table of person ids and group attributes, for selection rates. It is never stored."
)
def report(output: Path, qrels: Path | None, groups: Path | None) -> None:
    """Write one HTML file with figures, the evaluation and a model card."""
    output.write_text(connect().report(qrels, groups), encoding="utf-8")
    emit({"report": str(output)}, f"Wrote {output}")


COMMANDS = [query, evaluate, tune, report]
