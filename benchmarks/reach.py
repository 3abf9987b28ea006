"""Jobs within reach of real CVs, beside baselines: python -m benchmarks.reach."""

import csv

import numpy as np

from benchmarks.baselines import text_scores, title_scores
from benchmarks.common import DATA, SEEDS, real_snapshot, records, table
from ingest.readers.qrels import read_qrels
from models.evaluation.metrics import list_quality
from models.training.pipeline import train_model
from models.training.recipe import Recipe

DEGREES = "-sabm"


def facts_in(name):
    with (DATA / "reach" / name).open(encoding="utf-8") as file:
        return {row["id"]: row for row in csv.DictReader(file, delimiter="\t")}


def is_ruled_out(person, job):
    """By the labelled facts of both."""

    def lacks(asked, held, harmless):
        return bool(set(asked.split(",")) - set(held.split(",")) - {"-", *harmless})

    has_years = "-" not in (job["years"], person["years"])
    return (
        abs(int(job["level"]) - int(person["level"])) >= 2
        or (has_years and float(job["years"]) > float(person["years"]) + 1)
        or DEGREES.index(job["degree"]) > max(DEGREES.index(person["degree"]), DEGREES.index("s"))
        or lacks(job["licence"], person["licences"], ("driving", "other"))
        or lacks(job["language"], person["languages"], ())
        or job["restricted"] != "-"
    )


class Judge:
    def __init__(self):
        self.line, self.reach = read_qrels(DATA / "qrels.tsv"), read_qrels(DATA / "reach" / "qrels.tsv")
        self.people, self.jobs = facts_in("people-facts.tsv"), facts_in("job-facts.tsv")

    def lists(self, lists):
        """nDCG@10 on the line of work and within reach, and the share of places that are ruled out."""
        ndcgs = [
            np.mean([list_quality(jobs, qrels[user], 10).ndcg for user, jobs in lists.items() if user in qrels])
            for qrels in (self.line, self.reach)
        ]
        places = [(user, job) for user, jobs in lists.items() for job in jobs if job in self.jobs]
        return [*ndcgs, np.mean([is_ruled_out(self.people[user], self.jobs[job]) for user, job in places])]

    def scorer(self, scorer, users):
        """Also the share of places that are strong, and the share of those that are within reach."""
        ranked = scorer.rank(scorer.profiles(users), 10, scorer.jobs.everything())
        lists, strong = {}, []
        for user, (ranking, verdicts) in zip(users, ranked, strict=True):
            lists[user.id] = [scorer.jobs.ids[row] for row in ranking.rows]
            strong += [
                job in self.reach.get(user.id, {})
                for job, verdict in zip(lists[user.id], verdicts, strict=True)
                if verdict.strength == "strong"
            ]
        return [*self.lists(lists), len(strong) / sum(map(len, lists.values())), np.mean(strong)]


def main():
    snapshot, encoder = real_snapshot("reach")
    judge, users = Judge(), snapshot.users
    ours = [judge.scorer(train_model(snapshot, encoder, Recipe(), seed).scorer, users) for seed in SEEDS]
    rows = [["careerkg", *np.mean(ours, 0)]]
    cvs, jobs = records(DATA / "reach" / "cvs.jsonl"), list(records(DATA / "text" / "jobs.jsonl").values())
    texts = [cvs[user.id]["text"] for user in users]
    for name, scores in (*title_scores(texts, jobs, encoder), *text_scores(texts, jobs, encoder)):
        best = np.argsort(-scores, axis=1, kind="stable")[:, :10]
        lists = {user.id: [jobs[i]["id"] for i in own] for user, own in zip(users, best, strict=True)}
        rows.append([name, *judge.lists(lists), "", ""])
    table(["Ranker", "Line of work", "Within reach", "Ruled out", "Strong", "Strong and within reach"], rows)


if __name__ == "__main__":
    main()
