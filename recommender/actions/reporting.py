"""One HTML file: the paper's figures on the user's own data, training, evaluation, oversight and a model card."""

from datetime import date
from pathlib import Path

from cypher.core.entities import ACTIVE
from cypher.core.errors import NotReadyError
from cypher.core.filters import NO_FILTERS
from cypher.core.hashing import shuffled
from cypher.store import statistics
from cypher.store.caseload import Search, find_ids
from cypher.store.graph import Graph
from cypher.store.records import absent
from ingest.readers.groups import read_groups
from ingest.readers.qrels import Qrels, read_qrels
from models.training.tuning import SPACE, stored_study
from recommender import charts
from recommender.actions.evaluating import Evaluation, K, evaluate
from recommender.actions.fairness import compare_groups, has_a_strong_match
from recommender.pages import render
from recommender.workspace import Workspace

SKILLS_SHOWN = 12
PEOPLE_SAMPLED = 2000
FEWEST_LABELLED = 10  # people; an interval from fewer means little
_LABELS_SETTLE_IT = (
    "To find out, have counsellors mark suitable jobs for 30 people or more, and give those with --qrels."
)


def report(workspace: Workspace, qrels: Path | None, groups: Path | None) -> str:
    graph, model = workspace.graph, workspace.scorer().model
    labels = read_qrels(qrels) if qrels else None
    fairness = compare_groups(workspace, read_groups(groups), labels) if groups else None
    sample = shuffled(find_ids(graph, Search(status=ACTIVE)))[:PEOPLE_SAMPLED]
    try:
        evaluation, no_evaluation = evaluate(workspace, qrels, K, quick=False, filters=NO_FILTERS), None
    except NotReadyError as error:
        evaluation, no_evaluation = None, str(error)
    counts, exposure, study = statistics.counts(graph), statistics.exposure(graph, K), stored_study(graph)
    with charts.style():
        return render(
            "report.html",
            standalone=True,
            demo=workspace.settings.demo,
            today=date.today(),
            counts=counts._asdict(),
            model=model,
            card=model.card,
            figures=_data_figures(graph, people=counts.users, open_jobs=len(exposure)),
            training=charts.training_curves(model.card.curves),
            study=study,
            tuning=charts.tuning_curves(study.trials, SPACE) if study.trials else None,
            answer=plain_answer(evaluation, has_labels=bool(labels)),
            strong=list(has_a_strong_match(workspace, sample).values()),
            strangers=_strangers(graph, labels or {}),
            evaluation=evaluation,
            no_evaluation=no_evaluation,
            exposure=exposure,
            exposure_figure=charts.histogram(
                [job.people for job in exposure], counted="open jobs", per="people whose top ten has the job"
            ),
            fairness=fairness,
        )


def plain_answer(evaluation: Evaluation | None, has_labels: bool) -> tuple[str, str]:
    """To "does it work here?", and the grounds. Only labels can settle it, and only a gap that is beyond chance."""
    if evaluation is None:
        return "Not known yet.", f"There are too few jobs for a test. {_LABELS_SETTLE_IT}"
    rankers = dict(evaluation["rankers"])
    ours = rankers.pop("careerkg")
    name, rival = max(rankers.items(), key=lambda ranker: ranker[1]["ndcg"]["mean"])
    own, other = (f"{K * each['precision']['mean']:.1f}" for each in (ours, rival))
    found = f"{own} of the top ten on average, against {other} for the best simple method, {name}."
    if not has_labels:
        test = "In a stand-in test, which finds jobs of one occupation from a few skills, the right ones were"
        return "Not proven.", f"{test} {found} {_LABELS_SETTLE_IT}"
    grounds = (
        f"For the {evaluation['queries']:,} people in your labels, the jobs that you marked as relevant were {found}"
    )
    if evaluation["queries"] >= FEWEST_LABELLED:
        if ours["ndcg"]["low"] > rival["ndcg"]["high"]:
            return "Yes.", f"{grounds} That gap is more than chance."
        if ours["ndcg"]["high"] < rival["ndcg"]["low"]:
            return "No.", f"{grounds} That method does better here."
    return "Too close to tell.", f"{grounds} With this few people, that gap could be chance."


def _strangers(graph: Graph, labels: Qrels) -> dict[str, int]:
    """How many of the labels' ids match nothing."""
    jobs = list({job for grades in labels.values() for job in grades})
    return {"people": len(absent(graph, "User", list(labels))), "jobs": len(absent(graph, "Job", jobs))}


def _data_figures(graph: Graph, people: int, open_jobs: int) -> dict[str, str]:
    def supply(use: statistics.SkillUse) -> float:
        return 100 * use.people / max(people, 1)

    def demand(use: statistics.SkillUse) -> float:
        return 100 * use.jobs / max(open_jobs, 1)

    uses = statistics.skills_in_use(graph)
    held = sorted(uses, key=lambda use: -use.people)[:SKILLS_SHOWN]
    wanted = sorted(uses, key=lambda use: -use.jobs)[:SKILLS_SHOWN]
    gaps = sorted(uses, key=lambda use: supply(use) - demand(use))[:SKILLS_SHOWN]
    return {
        "Skills per person": charts.histogram(statistics.skills_per_person(graph), counted="people", per="skills"),
        "Skills most held": charts.bars(
            [use.skill for use in held], "people", charts.Series([use.people for use in held], charts.TEAL)
        ),
        "Skills most wanted": charts.bars(
            [use.skill for use in wanted], "open jobs", charts.Series([use.jobs for use in wanted], charts.AMBER)
        ),
        "Widest gaps between demand and supply": charts.bars(
            [use.skill for use in gaps],
            "%",
            charts.Series(list(map(demand, gaps)), charts.AMBER, "% of open jobs"),
            charts.Series(list(map(supply, gaps)), charts.TEAL, "% of people"),
        ),
    }
