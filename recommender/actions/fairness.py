"""Outcomes by group, from a file of attributes that the model never sees and the graph never holds."""

from collections.abc import Iterable, Mapping
from itertools import compress
from math import comb
from typing import NamedTuple

from cypher.core.entities import ACTIVE
from cypher.core.errors import InputError
from cypher.core.filters import NO_FILTERS
from cypher.core.hashing import shuffled
from cypher.store.caseload import Search, find_ids
from cypher.store.records import absent, read_people
from ingest.readers.groups import Groups
from ingest.readers.qrels import Qrels
from models.evaluation.groups import GroupFigure, by_group
from models.evaluation.metrics import list_quality
from models.evaluation.relevance import labelled_task
from models.evaluation.runs import own_run
from models.write_back import people_in_batches, rank_batches
from recommender.actions.candidates import candidates
from recommender.actions.evaluating import K
from recommender.workspace import Workspace

SAMPLED_JOBS = 50
TOP_CANDIDATES = 5


class Comparison(NamedTuple):
    attribute: str
    outcome: str
    rows: list[GroupFigure]


class Fairness(NamedTuple):
    """`strangers` counts the file's ids that are no stored person's."""

    tables: list[Comparison]
    strangers: int

    @property
    def comparisons(self) -> int:
        return max(sum(comb(len(table.rows), 2) for table in self.tables), 1)

    @property
    def behind(self) -> list[tuple[Comparison, GroupFigure]]:
        return [(table, row) for table in self.tables for row in table.rows if row.is_behind(self.comparisons)]


def compare_groups(workspace: Workspace, groups: Groups, labels: Qrels | None) -> Fairness:
    named = {user for values in groups.values() for user in values}
    strangers = absent(workspace.graph, "User", list(named))
    if not (users := sorted(named - strangers)):
        raise InputError("The groups file names no stored person. Check its ids.")
    outcomes = {"Offered a strong match": has_a_strong_match(workspace, users), **_shortlisted(workspace, users)}
    if labels:
        outcomes[f"Ranking quality (nDCG@{K})"] = _quality(workspace, users, labels)
    tables = [
        Comparison(attribute, outcome, by_group({user: values.get(user) or "not given" for user in users}, figures))
        for attribute, values in groups.items()
        for outcome, figures in outcomes.items()
    ]
    return Fairness(tables, len(strangers))


def has_a_strong_match(workspace: Workspace, users: list[str]) -> Mapping[str, float]:
    batches = rank_batches(workspace.scorer(), people_in_batches(workspace.graph, users), K, NO_FILTERS)
    return {each.user: any(v.strength == "strong" for v in each.verdicts) for batch in batches for each in batch}


def _shortlisted(workspace: Workspace, users: Iterable[str]) -> dict[str, Mapping[str, float]]:
    """Of those who are active, since nobody else can be."""
    scorer, active = workspace.scorer(), set(find_ids(workspace.graph, Search(status=ACTIVE)))
    jobs = shuffled(compress(scorer.jobs.ids, scorer.eligible(NO_FILTERS)))[:SAMPLED_JOBS]
    listed = {c.user for job in jobs for c in candidates(workspace, job, TOP_CANDIDATES, NO_FILTERS).candidates}
    outcome = f"Among the top five candidates for any of {len(jobs)} sampled jobs"
    return {outcome: {user: user in listed for user in users if user in active}}


def _quality(workspace: Workspace, users: Iterable[str], labels: Qrels) -> dict[str, float]:
    scorer, wanted = workspace.scorer(), set(users)
    task = labelled_task(scorer.jobs, list(read_people(workspace.graph, list(labels))), labels)
    return {
        user: list_quality([scorer.jobs.ids[row] for row in rows], task.qrels[user], K).ndcg
        for user, rows in own_run(scorer, task, K, scorer.eligible(NO_FILTERS)).items()
        if user in wanted
    }
