"""One HTML file: the paper's figures on the user's own data, training, evaluation, oversight and a model card."""

from datetime import date
from pathlib import Path

from cypher.core.errors import NotReadyError
from cypher.core.filters import NO_FILTERS
from cypher.store import statistics
from cypher.store.graph import Graph
from ingest.readers.groups import read_groups
from models.training.tuning import SPACE, stored_study
from recommender import charts
from recommender.actions.evaluating import K, evaluate
from recommender.actions.fairness import selection_rates
from recommender.pages import render
from recommender.workspace import Workspace

SKILLS_SHOWN = 12


def report(workspace: Workspace, qrels: Path | None, groups: Path | None) -> str:
    graph, model = workspace.graph, workspace.scorer().model
    fairness = selection_rates(workspace, read_groups(groups)) if groups else None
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
            evaluation=evaluation,
            no_evaluation=no_evaluation,
            exposure=exposure,
            exposure_figure=charts.histogram(
                [job.people for job in exposure], counted="open jobs", per="people whose top ten has the job"
            ),
            fairness=fairness,
        )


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
