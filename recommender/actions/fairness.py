"""Selection rates by group, from a file of attributes that the model never sees and the graph never holds."""

from collections.abc import Mapping, Set
from itertools import compress
from typing import NamedTuple

import pandas as pd

from cypher.core.errors import InputError
from cypher.core.filters import NO_FILTERS
from cypher.core.hashing import shuffled
from cypher.store.records import read_ids
from ingest.readers.groups import Groups
from models.write_back import people_in_batches, rank_batches
from recommender.actions.candidates import candidates
from recommender.workspace import Workspace

SMALLEST_GROUP = 5
SAMPLED_JOBS = 50
TOP_CANDIDATES = 5


class GroupRate(NamedTuple):
    """`ratio` is the impact ratio: the group's rate over the highest."""

    group: str
    people: int
    rate: float
    ratio: float


class Selection(NamedTuple):
    attribute: str
    outcome: str
    rows: list[GroupRate]


def selection_rates(workspace: Workspace, groups: Groups) -> list[Selection]:
    named = {user for values in groups.values() for user in values}
    users = sorted(named.intersection(read_ids(workspace.graph, "User")))
    if not users:
        raise InputError("The groups file names no stored person. Check its ids.")
    outcomes = _outcomes(workspace, users)
    return [
        Selection(attribute, outcome, group_rates({user: values.get(user) or "not given" for user in users}, selected))
        for attribute, values in groups.items()
        for outcome, selected in outcomes.items()
    ]


def _outcomes(workspace: Workspace, users: list[str]) -> dict[str, set[str]]:
    """Who is selected, by each outcome."""
    scorer = workspace.scorer()
    offered = set()
    for batch in rank_batches(scorer, people_in_batches(workspace.graph, users), 1, NO_FILTERS):
        offered |= {best.user for best in batch if best.verdicts and best.verdicts[0].strength == "strong"}
    jobs = shuffled(compress(scorer.jobs.ids, scorer.eligible(NO_FILTERS)))[:SAMPLED_JOBS]
    shortlisted = {c.user for job in jobs for c in candidates(workspace, job, TOP_CANDIDATES, NO_FILTERS).candidates}
    return {
        "Offered a strong match": offered,
        f"Among the top five candidates for any of {len(jobs)} sampled jobs": shortlisted,
    }


def group_rates(group_of: Mapping[str, str], selected: Set[str]) -> list[GroupRate]:
    """Groups that are too small are left out."""
    chosen = pd.Series([user in selected for user in group_of], index=list(group_of.values()))
    table = chosen.groupby(level=0).agg(["size", "mean"])
    table = table[table["size"] >= SMALLEST_GROUP]
    top = table["mean"].max()
    return [GroupRate(group, size, rate, rate / top if top else 1.0) for group, size, rate in table.itertuples()]
