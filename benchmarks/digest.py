"""What spreading people over vacancies costs: python -m benchmarks.digest."""

from collections import Counter

import numpy as np

from benchmarks.common import DATA, real_graph, table
from cypher.core.filters import NO_FILTERS
from cypher.store.records import read_ids
from cypher.store.sent import seats
from ingest.readers.qrels import read_qrels
from models.evaluation.metrics import list_quality
from recommender.actions.digest import choose


def main():
    qrels, rows = read_qrels(DATA / "reach" / "qrels.tsv"), []
    with real_graph("reach") as kg:
        if not kg.workspace.graph.state().model_version:
            kg.train()
        graph, scorer = kg.workspace.graph, kg.workspace.scorer()
        positions = {job: count for job, count, _ in seats(graph, 0)}

        def row(name, k, lists):
            ndcg = np.mean([list_quality(jobs, qrels[user], k).ndcg for user, jobs in lists.items() if user in qrels])
            load = Counter(job for jobs in lists.values() for job in jobs)
            busiest = max(people / positions[job] for job, people in load.items())
            return [name, k, ndcg, f"{busiest:.0f}", len(load), sum(not jobs for jobs in lists.values())]

        for k in (5, 10):
            plain = {each.user: [job.job for job in each.recommendations] for each in kg.recommend_all(k)}
            rows.append(row("recommend", k, plain))
            for cap in (1000, 10, 5):
                chosen = choose(graph, scorer, read_ids(graph, "User"), k, cap, NO_FILTERS)
                rows.append(row(f"digest --cap {cap}", k, {each.user: each.jobs for each in chosen}))
    table(["Run", "k", "nDCG@k", "Most people a position", "Jobs used", "People with none"], rows)


if __name__ == "__main__":
    main()
