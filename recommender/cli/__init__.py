"""The command line. Commands import what they need when they run, so that each starts quickly."""

import click

from recommender.cli import asking, database, loading, serving, studying, upkeep
from recommender.cli.asking import recommend

__all__ = ["main", "recommend"]


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="careerkg")
@click.option("--demo", is_flag=True, help="Use the demo's graph.")
@click.pass_context
def main(context: click.Context, demo: bool) -> None:
    """Explainable job recommendations on a Neo4j knowledge graph.

    Try `careerkg demo`. For your own data, run `ingest`, then `train`, then `recommend`.

    This service uses the ESCO classification of the European Commission.
    """
    context.meta["demo"] = demo


for _module in (asking, database, loading, serving, studying, upkeep):
    for _command in _module.COMMANDS:
        main.add_command(_command)
