"""Commands that fill the graph and train on it."""

import shlex
from pathlib import Path
from typing import Any

import click

from cypher.core.settings import Settings
from recommender.cli import show
from recommender.cli.common import (
    FILE,
    as_of_option,
    command,
    connect,
    emit,
    flag,
    own_settings,
    pairs,
    ray_option,
    say,
)


@command()
def demo() -> None:
    """Load a synthetic sample, train, and recommend jobs for user_99."""
    from recommender.actions.demo import USER, prepare

    kg = connect(Settings.from_env().for_demo())
    prepare(kg.workspace)
    result = kg.recommend(USER)
    say("Every person and job in the demo is synthetic.")
    emit(result, show.recommendations)
    if not flag("json") and result.recommendations:
        show.explanation(kg.explain(USER, result.recommendations[0].job))
    say(
        "Next: `careerkg serve --demo` opens the web app, and `careerkg ingest --help` shows how to load your own data."
    )


@command()
@click.argument("folder", type=FILE, required=False)
@click.option("--esco", type=FILE, multiple=True, help="An ESCO zip or folder, or the word download. Repeatable.")
@click.option("--skills", type=FILE, multiple=True, help="Your own skills and aliases.")
@click.option("--users", type=FILE, multiple=True, help="People: a table, a CV, or a folder of CVs.")
@click.option(
    "--jobs", type=FILE, multiple=True, help="Vacancies: a table, a JSON or XML feed, a web page, or a folder."
)
@click.option(
    "--licences", type=FILE, multiple=True, help="Your own licences, their names, and the jobs that need them."
)
@click.option("--courses", type=FILE, multiple=True, help="Courses that advice may name, and what each teaches.")
@click.option("--keep", multiple=True, metavar="HEADER", help="Keep this further column of each job. Repeatable.")
@click.option(
    "--column", "columns", multiple=True, metavar="FIELD=HEADER", callback=pairs, help="Say which column holds a field."
)
@click.option(
    "--default-location", default="", metavar="PLACE", help="For records that give no place, or only a street."
)
@click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read dates such as 01/02/2027.")
@click.option("--source", metavar="NAME", help="Name this feed, so that it may update its own records later.")
@click.option("--counsellor", metavar="NAME", help="The account whose clients new people become.")
@click.option("--replace", is_flag=True, help="Overwrite stored records with the same ids, whoever wrote them.")
@click.option("--full-feed", is_flag=True, help="Close the jobs of --source that this load does not list.")
@click.option("--confirm-closing", is_flag=True, help="Let --full-feed close more than half of them.")
@click.option("--dry-run", is_flag=True, help="Check the files and show what would change.")
@as_of_option
@ray_option
def ingest(folder: Path | None, **given: Any) -> None:
    """Add or update the taxonomy, people and jobs. FOLDER holds cvs.json, skills.json and jvs.json."""
    if not (folder or any(given[name] for name in ("esco", "skills", "licences", "courses", "users", "jobs"))):
        raise click.UsageError("Give a FOLDER, or --esco, --skills, --licences, --courses, --users or --jobs.")
    from recommender.actions import overview

    kg = connect(own_settings())
    emit(kg.ingest(folder, **given), show.summary)
    counts = overview.counts(kg.workspace)
    if given["dry_run"]:
        say("This was a dry run: nothing was loaded. Next: run it again without --dry-run.")
    elif not counts.jobs:
        users = "" if counts.users else "--users CV_FOLDER "
        say(f"Next: `careerkg ingest {users}--jobs FILE`.")
    elif not overview.model_version(kg.workspace):
        say("Next: `careerkg train`.")
    else:
        say("`careerkg recommend` uses these at once. `careerkg refresh` updates the rankings that Cypher sees.")


@command()
@click.option(
    "--recipe",
    type=click.Choice(["default", "paper"]),
    default="default",
    help="The paper's is evaluated, never published.",
)
@click.option("--seed", type=click.IntRange(0, 2**31 - 1), default=0, show_default=True)
@click.option("--tuned", is_flag=True, help="Use the best settings that `tune` found.")
@click.option("--qrels", type=FILE, help="Labels that calibrate match strength, or that judge the paper's recipe.")
@ray_option
def train(recipe: str, seed: int, tuned: bool, qrels: Path | None, ray: str | None) -> None:
    """Train a model, publish it, and write vectors and rankings to the graph."""
    from recommender.actions import overview

    kg = connect()
    if recipe == "paper":
        emit(kg.paper_baseline(qrels, seed), show.evaluation)
        return
    result = kg.train(seed=seed, tuned=tuned, qrels=qrels, ray=ray)
    headline = f"Model {result.model_version} is live. People ranked: {result.people_ranked:,}."
    emit(result, "\n".join([headline, *result.notes]))
    someone = overview.someone_ranked(kg.workspace)
    whom = f"--user {shlex.quote(someone)}" if someone else "--cv FILE"
    say(f"Next: `careerkg recommend {whom}`, or `careerkg serve`.")


@command()
@ray_option
def refresh(ray: str | None) -> None:
    """Update the vectors and rankings on nodes, without training."""
    result = connect().refresh(ray=ray)
    emit(result, f"The graph is up to date with model {result.model_version}. People ranked: {result.people_ranked:,}.")


COMMANDS = [demo, ingest, train, refresh]
