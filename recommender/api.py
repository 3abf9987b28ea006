"""The Python API. The CLI, the HTTP API and the web pages all call this, and only format what it returns."""

import threading
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import tee
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from cypher import people, records
from cypher.graph import Graph, Row, State
from cypher.local_files import LocalFiles
from cypher.model_store import training_lease
from cypher.named_queries import run_query
from cypher.settings import Settings
from ingest.documents import read_document
from ingest.feedback import read_events, store_events
from ingest.knowledge import Knowledge
from ingest.linker import Document, Linker
from ingest.loader import Load, Source, Summary, paper_files, run_load
from ingest.records import ReadOptions
from models import write_back
from models.cluster import Cluster
from models.facets import Filters
from models.serving import Serving
from recommender import advice, explanations, matching
from recommender.people import Person, Subject, known_concept, occupations_of, resolve
from recommender.results import Advice, Candidates, Explanation, Found, ProfileView, Recommendations, Training

if TYPE_CHECKING:
    from torch_geometric.data import HeteroData

    from recommender.studies import Studies

NO_FILTERS = Filters()
File = str | Path


def _paths(given: File | Sequence[File] | None) -> list[Path]:
    return [Path(path) for path in ([given] if isinstance(given, str | Path) else given or ())]


def _sources(given: File | Sequence[File] | Sequence[Row] | None) -> list[Source]:
    items = [given] if isinstance(given, str | Path) else list(given or ())
    rows = [item for item in items if isinstance(item, dict)]
    return [*(Path(item) for item in items if not isinstance(item, dict)), *([rows] if rows else [])]


class CareerKG:
    """One graph. Safe to share between threads. Every method raises a `CareerKGError` for a fault that is not a bug."""

    def __init__(self, settings: Settings | None = None, *, demo: bool = False) -> None:
        settings = settings or Settings.from_env()
        self.graph = Graph(settings.for_demo() if demo else settings)
        self.serving = Serving(self.graph)
        self._knowledge: tuple[State, Knowledge] | None = None
        self._loading = threading.Lock()

    def close(self) -> None:
        self.graph.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def knowledge(self) -> Knowledge:
        state = self.graph.state()
        state = State(state.uuid, taxonomy=state.taxonomy, invented=state.invented, encoder=state.encoder)
        if self._knowledge is None or self._knowledge[0] != state:
            self._knowledge = state, Knowledge(self.graph, state)
        return self._knowledge[1]

    def ingest(
        self,
        folder: File | None = None,
        *,
        esco: File | Sequence[File] | None = None,
        skills: File | Sequence[File] | None = None,
        users: File | Sequence[File] | Sequence[Row] | None = None,
        jobs: File | Sequence[File] | Sequence[Row] | None = None,
        columns: Mapping[str, str] | Sequence[tuple[str, str]] = (),
        default_location: str = "",
        date_order: str | None = None,
        source: str | None = None,
        replace: bool = False,
        full_feed: bool = False,
        dry_run: bool = False,
        as_of: date | None = None,
        ray: str | None = None,
    ) -> Summary:
        """Add or update records, from files, folders or lists of dicts. With a model, they are ranked at once."""
        found = paper_files(Path(folder)) if folder else {}
        load = Load(
            _paths(esco),
            found.get("skills", []) + _paths(skills),
            [*found.get("users", []), *_sources(users)],
            [*found.get("jobs", []), *_sources(jobs)],
            ReadOptions(
                list(columns.items() if isinstance(columns, Mapping) else columns), default_location, date_order
            ),
            source,
            replace,
            full_feed,
            dry_run,
            as_of,
        )
        with self._loading:
            summary = run_load(self.graph, load, self.knowledge(), Cluster(ray).link if ray else Linker.link)
        if not dry_run and self.graph.state().model_version and self.graph.counts()["jobs"]:
            write_back.write_embeddings(self.graph, self.serving.scorer())
        return summary

    def train(
        self, *, seed: int = 0, tuned: bool = False, qrels: File | None = None, ray: str | None = None
    ) -> Training:
        """Train, publish and write back. `qrels` only calibrate the match strength."""
        from recommender.training import train

        return train(self, seed, tuned, Path(qrels) if qrels else None, ray)

    def refresh(self, *, ray: str | None = None) -> Training:
        """Bring the vectors and rankings on nodes up to date."""
        self.serving.scorer()
        with training_lease(self.graph):
            return self.write_back(ray)

    def write_back(self, ray: str | None) -> Training:
        scorer = self.serving.scorer()
        ranked = write_back.write_rankings(self.graph, scorer, Cluster(ray).rank if ray else write_back.rank_batches)
        write_back.write_embeddings(self.graph, scorer)
        return Training(scorer.model.version, ranked)

    def _subject(self, person: Person | str) -> Subject:
        return resolve(self.graph, self.knowledge, person)

    def recommend(self, person: Person | str, k: int = 5, filters: Filters = NO_FILTERS) -> Recommendations:
        """The best jobs for a person, scored live. A plain string is a stored person's id."""
        matching.check_k(k)
        scorer, subject = self.serving.scorer(), self._subject(person)
        profiles = [subject.profile(scorer)]
        result = matching.describe(
            self.graph, scorer, profiles, write_back.rank_profiles(scorer, profiles, k, filters), filters
        )[0]
        return replace(result, notes=subject.notes + result.notes)

    def recommend_all(
        self, k: int = 5, filters: Filters = NO_FILTERS, *, ray: str | None = None
    ) -> Iterator[Recommendations]:
        matching.check_k(k)
        scorer = self.serving.scorer()
        batches, again = tee(write_back.people_in_batches(self.graph, records.read_ids(self.graph, "User")))
        for rankings, batch in zip(
            (Cluster(ray).rank if ray else write_back.rank_batches)(scorer, batches, k, filters), again, strict=True
        ):
            yield from matching.describe(self.graph, scorer, scorer.profiles(batch), rankings, filters)

    def candidates(self, job: str, k: int = 5, filters: Filters = NO_FILTERS) -> Candidates:
        matching.check_k(k)
        scorer = self.serving.scorer()
        return matching.candidates(self.graph, scorer, self.serving.people(scorer), job, k, filters)

    def explain(
        self, person: Person | str, job: str, method: str = "all", filters: Filters = NO_FILTERS
    ) -> Explanation:
        """Why this job, or why not. `method` is all, paths, shap or lime."""
        return self.explain_many(person, [job], method, filters)[0]

    def explain_many(
        self, person: Person | str, jobs: Sequence[str], method: str = "all", filters: Filters = NO_FILTERS
    ) -> list[Explanation]:
        """Several jobs for about the cost of one."""
        return explanations.explain(self.graph, self.serving.scorer(), self._subject(person), jobs, method, filters)

    def advise(
        self, person: Person | str, target: str | None = None, k: int = 5, filters: Filters = NO_FILTERS
    ) -> Advice:
        """Skills to learn and, with a `target` occupation, the steps towards it."""
        matching.check_k(k)
        scorer, subject = self.serving.scorer(), self._subject(person)
        allowed = scorer.eligible(filters)
        result = Advice(
            subject.user, scorer.model.version, advice.skills_to_learn(self.graph, scorer, subject, k, allowed)
        )
        if not target:
            return result
        goal = known_concept(self.knowledge().vocabulary, "Occupation", target)
        start, steps = advice.route(scorer, subject.profile(scorer), goal.id, allowed)
        return replace(result, start=start, route=steps)

    def extract(self, file: File, *, job: bool = False) -> ProfileView:
        """What a CV, or with `job` an advert, links to. Nothing is stored."""
        return self.extract_text(read_document(Path(file)), job=job)

    def extract_text(self, text: str, *, job: bool = False) -> ProfileView:
        linker = self.knowledge().linker
        linked = linker.link(
            [Document("Job", text, title=text.strip().split("\n")[0][:200]) if job else Document("User", text)]
        )[0]
        labels = {row[0]: row[1] for row in (*linker.matcher.skills, *linker.matcher.occupations)}
        skills, occupations = (
            [Found(x.id, labels[x.id], x.confidence, x.evidence) for x in links]
            for links in (linked.skills, linked.occupations)
        )
        return ProfileView(None, skills, occupations)

    def profile(self, user: str) -> ProfileView:
        """A stored person's skills and occupations. If they state no occupation, likely ones are marked as inferred."""
        scorer, person = self.serving.scorer(), records.read_entity(self.graph, "User", user)
        entries = scorer.model.entries(link.id for link in (*person.skills, *person.occupations))
        skills, occupations = (
            sorted(
                (Found(x.id, entries[x.id].label, x.confidence, x.evidence) for x in links),
                key=lambda f: (-f.confidence, f.label),
            )
            for links in (person.skills, person.occupations)
        )
        if not occupations and (profile := scorer.profiles([person])[0]).items:
            occupations = occupations_of(scorer, profile)
        return ProfileView(user, skills, occupations, person.fields.get("location"))

    def correct(
        self, user: str, add: Sequence[str] = (), remove: Sequence[str] = (), *, occupations: bool = False
    ) -> None:
        """Add or remove a person's skills, or their occupations. Later loads of their record keep the correction."""
        records.read_entity(self.graph, "User", user)
        vocabulary, kind = self.knowledge().vocabulary, "Occupation" if occupations else "Skill"
        added, removed = ([known_concept(vocabulary, kind, name) for name in names] for names in (add, remove))
        people.correct(self.graph, user, added, removed, [c for c in added if c.id not in vocabulary.stored])

    def feedback(self, user: str, job: str, kind: str) -> None:
        """`kind` is viewed, applied, dismissed or hired."""
        records.read_entity(self.graph, "User", user)
        records.read_entity(self.graph, "Job", job)
        store_events(self.graph, [("feedback", {"user": user, "job": job, "kind": kind})])

    def feedback_file(self, file: File) -> int:
        return store_events(self.graph, read_events(Path(file)))

    def close_job(self, job: str) -> None:
        records.set_open(self.graph, records.read_entity(self.graph, "Job", job).id, False)

    def open_job(self, job: str) -> None:
        records.set_open(self.graph, records.read_entity(self.graph, "Job", job).id, True)

    def export_user(self, user: str) -> Row:
        """Everything that is held on a person."""
        return people.export(self.graph, records.read_entity(self.graph, "User", user).id)

    def served_rankings(self, user: str) -> list[Row]:
        """The rankings that the service has given a person, newest first."""
        return people.read_log(self.graph, records.read_entity(self.graph, "User", user).id)

    def erase_user(self, user: str) -> None:
        people.erase(self.graph, records.read_entity(self.graph, "User", user).id)
        for name in ("User", "concepts", "linker"):
            LocalFiles(self.graph.settings).clear(name)

    def readmit_user(self, user: str) -> bool:
        """Let an erased id be loaded again. False if it was not erased."""
        return people.readmit(self.graph, user)

    def query(self, cypher: str, parameters: Mapping[str, Any] | None = None, *, write: bool = False) -> list[Row]:
        """Run Cypher, or a named query."""
        return run_query(self.graph, cypher, parameters or {}, write)

    def to_pyg(self, around: Sequence[str] | None = None, hops: int = 2) -> "HeteroData":
        """The whole graph as `HeteroData`, or everything within `hops` links of the ids in `around`."""
        from models.export import to_pyg

        return to_pyg(self.graph, around, hops)

    def _studies(self) -> "Studies":
        from recommender.studies import Studies

        return Studies(self.graph, self.knowledge())

    def evaluate(
        self, qrels: File | None = None, k: int = 10, *, quick: bool = False, as_of: date | None = None
    ) -> Row:
        """Ranking metrics beside baselines. Unless `quick`, also link prediction and the explanations' faithfulness."""
        matching.check_k(k)
        scorer = self.serving.scorer()
        return self._studies().evaluate(scorer, Path(qrels) if qrels else None, k, quick, Filters(as_of=as_of))

    def paper_baseline(self, qrels: File | None = None, seed: int = 0) -> Row:
        """Train the paper's recipe, and evaluate it beside the published model."""
        scorer = self.serving.scorer()
        return self._studies().paper_baseline(scorer, Path(qrels) if qrels else None, seed)

    def tune(self, qrels: File | None = None, minutes: float = 10, trials: int | None = None) -> Row:
        """Search for better settings, which `train(tuned=True)` then uses."""
        return self._studies().tune(Path(qrels) if qrels else None, 60 * minutes, trials)

    def report(self, qrels: File | None = None, groups: File | None = None) -> str:
        """One self-contained HTML page. `groups` is a table of person ids and attributes, and is never stored."""
        from recommender.report import report

        return report(self, Path(qrels) if qrels else None, Path(groups) if groups else None)
