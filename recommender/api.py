"""The Python API: a thin face on the actions."""

import copy
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from cypher.core.accounts import Actor
from cypher.core.filters import NO_FILTERS, Filters
from cypher.core.settings import Settings
from cypher.store.graph import Row
from cypher.store.served import LogEntry
from ingest.readers.frames import is_a_frame, rows_of
from recommender.actions import (
    advising,
    explaining,
    job_editing,
    querying,
    recommending,
    rights,
    suggesting,
    training,
)
from recommender.actions import feedback as feedback_actions
from recommender.actions import jobs as job_actions
from recommender.actions.candidates import candidates
from recommender.results import (
    Advice,
    Candidates,
    ClientSearch,
    Digest,
    Explanation,
    Found,
    JobSearch,
    JobView,
    ProfileView,
    Reaction,
    Recommendations,
    Summary,
    Training,
)
from recommender.subjects import Person
from recommender.workspace import Workspace

if TYPE_CHECKING:
    from pandas import DataFrame
    from torch_geometric.data import HeteroData

    from ingest.loader import Source
    from recommender.actions.evaluating import Evaluation, Tuning

File = str | Path
type Records = File | Sequence[File] | Sequence[Row] | DataFrame
Pairs = Mapping[str, str] | Sequence[tuple[str, str]]


def _path(file: File | None) -> Path | None:
    return Path(file) if file else None


def _paths(given: File | Sequence[File] | None) -> list[Path]:
    return [Path(path) for path in ([given] if isinstance(given, str | Path) else given or ())]


def _pairs(given: Pairs) -> list[tuple[str, str]]:
    return [(name, str(value)) for name, value in (given.items() if isinstance(given, Mapping) else given)]


def _sources(given: Records | None) -> list[Source]:
    if is_a_frame(given):
        return [rows_of(given)]
    items = [given] if isinstance(given, str | Path) else list(given or ())
    sources: list[Source] = [Path(item) for item in items if not isinstance(item, dict)]
    if rows := [item for item in items if isinstance(item, dict)]:
        sources.append(rows)
    return sources


class CareerKG:
    """One graph. Safe to share between threads. Every method raises a `CareerKGError` for a fault that is not a bug.

    Opening a graph from an earlier release upgrades it. Methods import what is slow to load when they are called.
    """

    def __init__(self, settings: Settings | None = None, *, demo: bool = False) -> None:
        settings = settings or Settings.from_env()
        self.workspace = Workspace(settings.for_demo() if demo else settings)
        training.renew_outdated_model(self.workspace)

    def for_actor(self, actor: Actor) -> Self:
        """The same graph, for one request to the service."""
        own = copy.copy(self)
        own.workspace = self.workspace.for_actor(actor)
        return own

    def close(self) -> None:
        self.workspace.graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def ingest(
        self,
        folder: File | None = None,
        *,
        esco: File | Sequence[File] | None = None,
        skills: File | Sequence[File] | None = None,
        users: Records | None = None,
        jobs: Records | None = None,
        licences: File | Sequence[File] | None = None,
        courses: File | Sequence[File] | None = None,
        keep: str | Sequence[str] = (),
        columns: Pairs = (),
        default_location: str = "",
        date_order: str | None = None,
        source: str | None = None,
        replace: bool = False,
        full_feed: bool = False,
        confirm_closing: bool = False,
        dry_run: bool = False,
        as_of: date | None = None,
        counsellor: str | None = None,
        ray: str | None = None,
    ) -> Summary:
        """Add or update records, from files, folders, lists of dicts or DataFrames.

        With a model, they are ranked at once. New people become the clients of `counsellor`.
        """
        from ingest.loader import Load
        from ingest.reading import ReadOptions
        from recommender.actions import loading

        in_folder = loading.paper_files(Path(folder)) if folder else loading.PaperFiles()
        load = Load(
            esco=_paths(esco),
            skills=[*in_folder.skills, *_paths(skills)],
            licences=_paths(licences),
            courses=_paths(courses),
            users=[*in_folder.users, *_sources(users)],
            jobs=[*in_folder.jobs, *_sources(jobs)],
            options=ReadOptions(
                columns=_pairs(columns),
                default_location=default_location,
                date_order=date_order,
                keep=[keep] if isinstance(keep, str) else keep,
            ),
            source=source,
            replace=replace,
            full_feed=full_feed,
            confirm_closing=confirm_closing,
            dry_run=dry_run,
            as_of=as_of,
            counsellor=counsellor,
        )
        return loading.ingest(self.workspace, load, ray)

    def train(
        self, *, seed: int = 0, tuned: bool = False, qrels: File | None = None, ray: str | None = None
    ) -> Training:
        """Train, publish and write back. `qrels` only calibrate the match strength."""
        return training.train(self.workspace, seed=seed, tuned=tuned, qrels=_path(qrels), ray=ray)

    def refresh(self, *, ray: str | None = None) -> Training:
        """Bring the vectors and rankings on nodes up to date."""
        return training.refresh(self.workspace, ray)

    def recommend(self, person: Person | str, k: int = 5, filters: Filters = NO_FILTERS) -> Recommendations:
        """The best jobs for a person, scored live. A plain string is a stored person's id."""
        return recommending.recommend(self.workspace, person, k, filters)

    def recommend_all(
        self, k: int = 5, filters: Filters = NO_FILTERS, *, ray: str | None = None
    ) -> Iterator[Recommendations]:
        return recommending.recommend_all(self.workspace, k, filters, ray)

    def candidates(self, job: str, k: int = 5, filters: Filters = NO_FILTERS) -> Candidates:
        return candidates(self.workspace, job, k, filters)

    def explain(
        self, person: Person | str, job: str, method: str = "all", filters: Filters = NO_FILTERS
    ) -> Explanation:
        """Why this job, or why not. `method` is all, paths, shap or lime."""
        return self.explain_many(person, [job], method, filters)[0]

    def explain_many(
        self, person: Person | str, jobs: Sequence[str], method: str = "all", filters: Filters = NO_FILTERS
    ) -> list[Explanation]:
        """Several jobs for about the cost of one."""
        return explaining.explain(self.workspace, person, jobs, method, filters)

    def advise(
        self, person: Person | str, target: str | None = None, k: int = 5, filters: Filters = NO_FILTERS
    ) -> Advice:
        """The skills and qualifications that would open jobs and, with a `target` occupation, the steps towards it."""
        return advising.advise(self.workspace, person, target, k, filters)

    def suggest(self, text: str, k: int = 8, *, occupations: bool = False) -> list[Found]:
        """The skills, or the occupations, that some typed words may mean or begin."""
        return suggesting.suggest(self.workspace, text, occupations, k)

    def readings(self, names: Sequence[str], *, occupations: bool = False) -> list[str]:
        """A sentence on how each name is read, except for those that are a label."""
        return suggesting.readings(self.workspace, names, occupations)

    def extract(self, file: File, *, job: bool = False) -> ProfileView:
        """What is read from a CV, or with `job` from an advert. Nothing is stored."""
        from recommender.actions import profiles
        from recommender.actions.reading import read_document

        return profiles.extract(self.workspace, read_document(Path(file)), job, str(file))

    def extract_text(self, text: str, *, job: bool = False) -> ProfileView:
        from recommender.actions import profiles

        return profiles.extract(self.workspace, text, job)

    def profile(self, user: str) -> ProfileView:
        """A stored person's facts, skills and occupations. With no occupation, likely ones are marked as inferred."""
        from recommender.actions import profiles

        return profiles.profile(self.workspace, user)

    def correct(
        self,
        user: str,
        add: Sequence[str] = (),
        remove: Sequence[str] = (),
        *,
        occupations: bool = False,
        facts: Pairs = (),
        forget: Pairs = (),
    ) -> None:
        """Add or remove a person's skills, or their occupations, and enter or forget facts such as ("level", "senior").

        Later loads of their record keep the correction.
        """
        from recommender.actions import corrections

        corrections.correct(self.workspace, user, add, remove, occupations, _pairs(facts), _pairs(forget))

    def add_user(self, user: str = "", facts: Pairs = (), skills: Sequence[str] = ()) -> str:
        """Enter a person who has no CV. Returns their id, which is a random one if none is given."""
        from recommender.actions import corrections

        return corrections.add_person(self.workspace, user, _pairs(facts), skills)

    def feedback(self, user: str, job: str, kind: str, at: datetime | str | None = None) -> None:
        """`kind` is viewed, applied, dismissed or hired. `at` is when it happened, if not now."""
        feedback_actions.record(self.workspace, user, job, kind, at)

    def feedback_file(self, file: File | DataFrame, *, date_order: str | None = None) -> int:
        source = Path(file) if isinstance(file, str | Path) else rows_of(file)
        return feedback_actions.record_file(self.workspace, source, date_order)

    def undo_feedback(self, user: str, job: str, kind: str | None = None) -> int:
        """Take back a person's event of that kind for a job, or all of them. Returns how many went."""
        return feedback_actions.undo(self.workspace, user, job, kind)

    def reactions(self, user: str) -> list[Reaction]:
        """For each job that a person reacted to, the event that stands, newest first."""
        return feedback_actions.reactions(self.workspace, user)

    def job(self, job: str) -> JobView:
        """The whole vacancy: its advert, employer, way to apply, requirements and copies."""
        return job_actions.show(self.workspace, job)

    def search_jobs(
        self, words: str = "", *, page: int = 1, k: int = 20, closed: bool = False, as_of: date | None = None
    ) -> JobSearch:
        """Open jobs that have all these words, in any order, `k` to a page. With no words, the newest come first."""
        return job_actions.search(self.workspace, words, page, k, closed, as_of)

    def edit_job(self, job: str, fields: Mapping[str, str]) -> None:
        """Change a job's title, description, employer, location and so on. Later loads keep the change."""
        job_editing.edit(self.workspace, job, fields)

    def revert_job(self, job: str) -> None:
        """Let the next load of the job's record undo the edits."""
        job_editing.revert(self.workspace, job)

    def close_job(self, job: str) -> None:
        job_editing.set_open(self.workspace, job, is_open=False)

    def open_job(self, job: str) -> None:
        job_editing.set_open(self.workspace, job, is_open=True)

    def search_users(
        self, words: str = "", *, status: str | None = None, counsellor: str | None = None, page: int = 1, k: int = 20
    ) -> ClientSearch:
        """People with all these words in their id, town, roles, goals or licences, the newest first."""
        from recommender.actions import caseload

        return caseload.search(self.workspace, words, status, counsellor, page, k)

    def set_status(self, user: str, status: str) -> None:
        """`status` is active, paused or placed. Only active people are candidates, or get a digest."""
        from recommender.actions import caseload

        caseload.set_status(self.workspace, user, status)

    def assign(self, users: Sequence[str] | None, counsellor: str | None) -> int:
        """Give these people, or with None all who have no counsellor, to that account. Returns how many."""
        from recommender.actions import caseload

        return caseload.assign(self.workspace, [users] if isinstance(users, str) else users, counsellor)

    def digest(
        self, out: File, k: int = 5, cap: int = 10, filters: Filters = NO_FILTERS, *, dry_run: bool = False
    ) -> Digest:
        """Write a page of new jobs for each active person, and digest.csv. `cap` is the most people for a position."""
        from recommender.actions.digest import digest

        return digest(self.workspace, Path(out), k, cap, filters, dry_run)

    def export_user(self, user: str) -> Row:
        """Everything that is held on a person."""
        return rights.export(self.workspace, user)

    def served_rankings(self, user: str) -> list[LogEntry]:
        """The rankings that the service has given a person, newest first."""
        return rights.served_rankings(self.workspace, user)

    def erase_user(self, user: str) -> None:
        rights.erase(self.workspace, user)

    def readmit_user(self, user: str) -> bool:
        """Let an erased id be loaded again. False if it was not erased."""
        return rights.readmit(self.workspace, user)

    def query(self, cypher: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> list[Row]:
        """Run Cypher, or a named query."""
        return querying.query(self.workspace, cypher, parameters or {}, write)

    def to_pyg(self, around: Sequence[str] | None = None, hops: int = 2) -> HeteroData:
        """The whole graph as `HeteroData`, or everything within `hops` links of the ids in `around`."""
        from models.training.export import to_pyg

        return to_pyg(self.workspace.graph, self.workspace.knowledge(), around, hops)

    def evaluate(
        self, qrels: File | None = None, k: int = 10, *, quick: bool = False, as_of: date | None = None
    ) -> Evaluation:
        """Ranking metrics beside baselines. Unless `quick`, also link prediction and the explanations' faithfulness."""
        from recommender.actions.evaluating import evaluate

        return evaluate(self.workspace, _path(qrels), k, quick, Filters(as_of=as_of))

    def paper_baseline(self, qrels: File | None = None, seed: int = 0) -> Evaluation:
        """Train the paper's recipe, and evaluate it beside the published model."""
        from recommender.actions.evaluating import paper_baseline

        return paper_baseline(self.workspace, _path(qrels), seed)

    def tune(self, qrels: File | None = None, minutes: float = 10, trials: int | None = None) -> Tuning:
        """Search for better settings, which `train(tuned=True)` then uses."""
        from recommender.actions.evaluating import tune

        return tune(self.workspace, _path(qrels), 60 * minutes, trials)

    def report(self, qrels: File | None = None, groups: File | None = None) -> str:
        """One self-contained HTML page. `groups` is a table of person ids and attributes, and is never stored."""
        from recommender.actions.reporting import report

        return report(self.workspace, _path(qrels), _path(groups))
