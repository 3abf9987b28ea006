"""Selection rates by group, from a file of attributes that the model never sees and the graph never holds."""

from pathlib import Path

from cypher.errors import InputError
from cypher.graph import Row
from cypher.records import read_ids
from ingest.columns import Columns
from ingest.records import cell, identifier
from ingest.tables import read_table
from models.facets import Filters
from models.snapshot import shuffled
from models.write_back import people_in_batches, rank_batch
from recommender.api import CareerKG

SMALLEST_GROUP = 5
SAMPLED_JOBS = 50


def read_groups(path: Path) -> dict[str, dict[str, str]]:
    """Each attribute's value by person."""
    columns, groups = Columns("Group"), dict[str, dict[str, str]]()
    for where, row in read_table(path, columns):
        if not (found := columns.mapping(row).get("id")) or len(row) < 2:
            raise InputError(f"{where}: the file needs a column called id, and one for each attribute.")
        for attribute, value in row.items():
            if attribute != found[0]:
                groups.setdefault(attribute, {})[identifier(row[found[0]])] = cell(value).casefold() or "not given"
    return groups


def selection_rates(kg: CareerKG, groups: dict[str, dict[str, str]]) -> list[Row]:
    """For each attribute and outcome, each group's rate and its impact ratio: that rate over the highest."""
    from fairlearn.metrics import MetricFrame, count, selection_rate

    scorer = kg.serving.scorer()
    users = sorted({user for values in groups.values() for user in values} & set(read_ids(kg.graph, "User")))
    if not users:
        raise InputError("The groups file names no stored person. Check its ids.")
    best = (row for batch in people_in_batches(kg.graph, users) for row in rank_batch(scorer, batch, 1, Filters()))
    jobs = shuffled([id_ for id_, is_open in zip(scorer.jobs.ids, scorer.eligible(Filters()), strict=True) if is_open])[
        :SAMPLED_JOBS
    ]
    outcomes = {
        "Offered a strong match": {
            row["id"] for row in best if row["fits"] and scorer.model.strength(row["fits"][0]) == "strong"
        },
        f"Among the top five candidates for any of {len(jobs)} sampled jobs": {
            c.user for job in jobs for c in kg.candidates(job).candidates
        },
    }
    tables = []
    for attribute, values in groups.items():
        for outcome, selected in outcomes.items():
            chosen = [user in selected for user in users]
            features = [values.get(user, "not given") for user in users]
            frame = MetricFrame(
                metrics={"rate": selection_rate, "people": count},
                y_true=chosen,
                y_pred=chosen,
                sensitive_features=features,
            ).by_group
            frame = frame[frame["people"] >= SMALLEST_GROUP]
            top = frame["rate"].max()
            rows = [
                {"group": g, "people": int(r["people"]), "rate": r["rate"], "ratio": r["rate"] / top if top else 1.0}
                for g, r in frame.iterrows()
            ]
            tables.append({"attribute": attribute, "outcome": outcome, "rows": rows})
    return tables
