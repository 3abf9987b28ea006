"""The later views of a job board's visitors, from their earlier ones: python -m benchmarks.board."""

from collections import Counter
from dataclasses import replace

import numpy as np
from implicit.cpu.als import AlternatingLeastSquares
from scipy.sparse import csr_matrix
from threadpoolctl import threadpool_limits

from benchmarks.common import DATA, SEEDS, real_snapshot, table
from cypher.core.vectors import unit
from ingest.readers.qrels import read_qrels
from models.evaluation.metrics import list_quality
from models.evaluation.relevance import Task
from models.evaluation.runs import own_run
from models.ranking.fit import Fit
from models.training.pipeline import train_model
from models.training.recipe import Recipe


class Board:
    """Jobs that a person has viewed already are left out of every list."""

    def __init__(self, snapshot):
        self.qrels, self.jobs = read_qrels(DATA / "board" / "qrels.tsv"), sorted(snapshot.jobs, key=lambda job: job.id)
        rows = {job.id: row for row, job in enumerate(self.jobs)}
        self.viewed = {user.id: [rows[event.job] for event in user.feedback] for user in snapshot.users}
        self.people = [user for user in snapshot.users if user.id in self.qrels]

    def ndcg(self, run):
        lists = {user: [self.jobs[row].id for row in rows] for user, rows in run.items()}
        return np.mean([list_quality(jobs, self.qrels[user], 10).ndcg for user, jobs in lists.items()])

    def of_scorer(self, scorer):
        return self.ndcg(
            own_run(scorer, Task("views", self.people, self.qrels, self.viewed), 10, scorer.jobs.everything())
        )

    def of_scores(self, scores_for):
        run = {}
        for person in self.people:
            scores = np.array(scores_for(person), np.float64)
            scores[self.viewed[person.id]] = -np.inf
            run[person.id] = np.argsort(-scores, kind="stable")[:10]
        return self.ndcg(run)


def with_defaults(scorer):
    return replace(scorer, model=replace(scorer.model, fit=Fit.default(scorer.model.fit.features)))


def baselines(board, encoder):
    """A person's state is that of their home, or of a job that they viewed."""
    states = np.array([job.conditions.place.region or "" for job in board.jobs])
    counts = Counter(row for rows in board.viewed.values() for row in rows)
    views = np.array([counts[row] for row in range(len(board.jobs))]) / max(counts.values())
    titles = encoder.cached([job.title for job in board.jobs])

    def in_state(person):
        return 2.0 * np.isin(
            states, list({person.conditions.place.region, *states[board.viewed[person.id]]} - {"", None})
        )

    def like_titles(person):
        own = [fact.value for fact in person.facts if fact.kind in ("role", "goal")]
        vectors = [*titles[board.viewed[person.id]], *(encoder.encode(own) if own else ())]
        return titles @ unit(np.sum(vectors, axis=0)) if vectors else 0

    users = {user: number for number, user in enumerate(board.viewed)}
    pairs = np.array([(users[user], row) for user, rows in board.viewed.items() for row in rows]).T
    with threadpool_limits(1, "blas"):
        als = AlternatingLeastSquares(factors=64, regularization=0.05, alpha=20, random_state=0)
        als.fit(csr_matrix((np.ones(pairs.shape[1]), pairs), (len(users), len(board.jobs))), show_progress=False)

    def by_als(person):
        return als.item_factors @ als.user_factors[users[person.id]]

    yield "Most viewed in the state", lambda person: in_state(person) + views
    yield "MiniLM on titles, within the state", lambda person: in_state(person) + like_titles(person)
    yield "implicit's ALS", by_als
    yield "implicit's ALS, within the state", lambda person: in_state(person) + by_als(person)


def main():
    snapshot, encoder = real_snapshot("board")
    board = Board(snapshot)
    scorers = [train_model(snapshot, encoder, Recipe(), seed).scorer for seed in SEEDS]
    card = scorers[0].model.card
    print(f"Weights from {card.weights_from}: {card.fit_weights}. On the latest events: {card.trial}.")
    rows = [
        ["careerkg", np.mean([board.of_scorer(scorer) for scorer in scorers])],
        ["With the default weights", np.mean([board.of_scorer(with_defaults(scorer)) for scorer in scorers])],
        *([name, board.of_scores(scores)] for name, scores in baselines(board, encoder)),
    ]
    table(["Ranker", "nDCG@10"], rows)


if __name__ == "__main__":
    main()
