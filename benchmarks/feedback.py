"""A simulation of learning from feedback: python -m benchmarks.feedback.

Each real CV gets a hidden taste: one occupation, drawn at random from those of the 200 jobs nearest to it. The person
applies for half of those jobs and dismisses five others. The other half of their favourites is held out.
"""

import random
from dataclasses import replace

from benchmarks.common import real_graph, table
from cypher.core.entities import Event
from models.evaluation.metrics import measure
from models.evaluation.relevance import Task
from models.evaluation.runs import own_run
from models.training.pipeline import train_model
from models.training.recipe import Recipe
from models.training.snapshot import read_snapshot


def simulate(scorer, users, seed=0):
    rng, ids, people, held_out, seen = random.Random(seed), scorer.jobs.ids, [], {}, {}
    pool, _ = scorer.score(scorer.profiles(users), scorer.jobs.everything())
    for user, rows in zip(users, pool.rows, strict=True):
        groups = {}
        for row in rows.tolist():
            groups.setdefault(scorer.jobs.table.occupations[row], []).append(row)
        if options := [group for occupation, group in groups.items() if occupation >= 0 and len(group) >= 4]:
            liked = rng.choice(options)
            applied = rng.sample(liked, min(len(liked) // 2, 5))
            dismissed = rng.sample([row for row in rows.tolist() if row not in liked], 5)
            events = [Event(ids[row], "applied") for row in applied] + [
                Event(ids[row], "dismissed") for row in dismissed
            ]
            people.append(replace(user, feedback=sorted(events)))
            held_out[user.id], seen[user.id] = {ids[row]: 1 for row in liked if row not in applied}, applied + dismissed
    return Task("held-out feedback", people, held_out, seen)


def ndcg(scorer, task):
    allowed = scorer.jobs.everything()
    return measure(scorer, task, own_run(scorer, task, 10, allowed), 10, allowed)["ndcg"]["mean"]


def main():
    with real_graph("linked") as kg:
        snapshot, encoder = (
            read_snapshot(kg.workspace.graph, kg.workspace.knowledge()),
            kg.workspace.knowledge().encoder,
        )
    before = train_model(snapshot, encoder, Recipe(), 0).scorer
    task = simulate(before, snapshot.users)
    after = train_model(replace(snapshot, users=task.people), encoder, Recipe(), 0).scorer
    without = ndcg(before, replace(task, people=[replace(person, feedback=[]) for person in task.people]))
    figures = {
        "No feedback": without,
        "Feedback, same model": ndcg(before, task),
        "Feedback, trained again": ndcg(after, task),
    }
    table(
        [f"{len(task.people)} simulated people", "nDCG@10", "Gain"],
        [[n, v, f"{v / without - 1:+.0%}"] for n, v in figures.items()],
    )


if __name__ == "__main__":
    main()
