"""The weekly run: new jobs for every active client, spread over the vacancies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import numpy as np
from more_itertools import chunked
from numpy.typing import NDArray

from cypher.core.disk import writing_to
from cypher.core.entities import ACTIVE, Person
from cypher.core.errors import InputError
from cypher.core.filters import Filters, check_k
from cypher.core.hashing import fingerprint, shuffled
from cypher.core.progress import progress
from cypher.core.vectors import Floats, Integers, starts_of
from cypher.store import caseload, sent
from cypher.store.graph import Graph
from cypher.store.rankings import Ranked
from cypher.store.records import read_people
from models.ranking import config
from models.ranking.items import Profile
from models.ranking.lists import q_value
from models.ranking.scorer import Scorer
from models.ranking.spreading import spread
from models.write_back import BATCH
from recommender import sheets
from recommender.actions.recommending import Describer, request_of
from recommender.pages import render
from recommender.reasons.vacancy import filters_in_words, place_as_read
from recommender.results import Digest, Recommendation
from recommender.workspace import Workspace

SHEET, PAGE_PREFIX = "digest.csv", "jobs-for-"
EARLIER, PREVIEW = "earlier", "preview"  # folders
COLUMNS = ("date", "counsellor", *sheets.JOB_COLUMNS, "page")
CAP_DAYS = 6  # for which earlier runs count against the cap: all of this week's, and not last week's
_NAMED_CHARACTERS = 60  # of a person's id, in their page's name


def digest(workspace: Workspace, out: Path, k: int, cap: int, filters: Filters, dry_run: bool) -> Digest:
    """The files are in place before anything is logged, so a run that fails sends a job again and never loses one."""
    check_k(k)
    if cap < 1:
        raise InputError("The cap must be at least 1.")
    graph, scorer = workspace.graph, workspace.scorer()
    preview = out / PREVIEW
    with writing_to(out):
        out.mkdir(mode=0o700, parents=True, exist_ok=True)
        for path in _files_in(preview):
            path.unlink()
        if dry_run:  # apart, so that it is not sent by mistake
            (out := preview).mkdir(exist_ok=True)
    users = caseload.find_ids(graph, caseload.Search(status=ACTIVE))
    chosen = choose(graph, scorer, users, k, cap, filters)
    with writing_to(out), TemporaryDirectory(prefix=".", dir=out) as scratch:
        _write(graph, scorer, Path(scratch), chosen, filters)
        earlier = _set_aside(out)
        for path in list(Path(scratch).iterdir()):
            path.rename(out / path.name)
    listed = [ranked for ranked in chosen if ranked.jobs]
    for batch in chunked([] if dry_run else listed, BATCH):
        sent.log_sent(graph, batch, scorer.model.version, request_of(filters, digest=True))
    return Digest(
        folder=str(out),
        model_version=scorer.model.version,
        people=len(chosen),
        people_with_jobs=len(listed),
        jobs_sent=sum(len(ranked.jobs) for ranked in listed),
        vacancies=len({job for ranked in listed for job in ranked.jobs}),
        dry_run=dry_run,
        earlier=str(earlier) if earlier else None,
    )


class _Offers(NamedTuple):
    """One person's after another, as arrays, since a million people have tens of millions. `rows` are the jobs'."""

    users: NDArray[np.object_]
    sizes: Integers
    rows: Integers
    q_values: Floats
    verdicts: NDArray[np.object_]


def choose(graph: Graph, scorer: Scorer, users: Sequence[str], k: int, cap: int, filters: Filters) -> list[Ranked]:
    """Each person's jobs, in order of their ids."""
    if not users:
        return []
    vacancy_of, room = _room(graph, scorer, cap, len(users))
    # Shuffled, so that the groups which share the vacancies are alike.
    batches = progress(list(chunked(shuffled(users), BATCH)), f"Ranking new jobs for {len(users):,} people")
    parts = (_offers(graph, scorer, list(read_people(graph, ids)), k, filters) for ids in batches)
    offers = _Offers(*map(np.concatenate, zip(*parts, strict=True)))
    kept = spread(offers.sizes, vacancy_of[offers.rows], offers.q_values, room, k)
    chosen = []
    for user, start, size in zip(offers.users, starts_of(offers.sizes), offers.sizes, strict=True):
        own = start + np.flatnonzero(kept[start : start + size])
        jobs = [scorer.jobs.ids[row] for row in offers.rows[own].tolist()]
        chosen.append(Ranked(user, jobs, list(map(q_value, offers.q_values[own])), offers.verdicts[own].tolist()))
    return sorted(chosen, key=lambda ranked: ranked.user)


def _room(graph: Graph, scorer: Scorer, cap: int, people: int) -> tuple[Integers, Integers]:
    """Each job's vacancy, and how many more people each may be sent. Copies of an advert for one place are one."""
    table = scorer.jobs.table
    adverts = np.where(table.adverts != 0, table.adverts, -1 - np.arange(len(table.adverts)))
    vacancy_of = np.unique(np.stack([adverts, table.site_sets], 1), axis=0, return_inverse=True)[1]
    room, taken = np.zeros((2, vacancy_of.max() + 1), np.int64)
    for job, positions, lately in sent.seats(graph, CAP_DAYS):
        if (row := scorer.jobs.row(job)) is not None:
            vacancy = vacancy_of[row]
            room[vacancy] = max(room[vacancy], min(cap * positions, people + lately))
            taken[vacancy] += lately
    return vacancy_of, np.maximum(room - taken, 0)


def _offers(graph: Graph, scorer: Scorer, people: list[Person], k: int, filters: Filters) -> _Offers:
    """For each person, more jobs than they need. None is weak, and none has been sent to them, even as a copy."""
    lists = scorer.rank_within(_without_sent(graph, scorer, people), k + config.SPARE_OFFERS, filters)
    verdicts = np.fromiter((verdict for each in lists for verdict in each.verdicts), object)
    owners = np.repeat(np.arange(len(people)), [len(each.verdicts) for each in lists])
    suits = np.array([verdict.strength != "weak" for verdict in verdicts], bool)
    return _Offers(
        users=np.array([person.id for person in people], object),
        sizes=np.bincount(owners[suits], minlength=len(people)),
        rows=np.concatenate([np.zeros(0, np.int64), *(each.ranking.rows for each in lists)])[suits],
        q_values=np.concatenate([np.zeros(0, np.float32), *(each.ranking.q_values for each in lists)])[suits],
        verdicts=verdicts[suits],
    )


def _without_sent(graph: Graph, scorer: Scorer, people: list[Person]) -> list[Profile]:
    before, profiles = sent.sent_to(graph, [person.id for person in people]), []
    for profile in scorer.profiles(people):
        rows = scorer.jobs.rows_of(before.get(profile.id, ()))
        copies = [copy for row in rows.tolist() for copy in scorer.jobs.copies.of(row)]
        profiles.append(replace(profile, barred=profile.barred + copies))
    return profiles


def page_name(user: str) -> str:
    """Ids that differ only in case, or in characters that a file's name cannot have, stay apart."""
    plain = re.sub(r"[^a-z0-9_-]+", "_", user.lower())[:_NAMED_CHARACTERS]
    return f"{PAGE_PREFIX}{plain}{'' if plain == user else f'.{fingerprint(user)[:12]}'}.html"


def _write(graph: Graph, scorer: Scorer, folder: Path, chosen: Sequence[Ranked], filters: Filters) -> None:
    today, describe = date.today(), Describer(graph, scorer, filters)
    asked = filters_in_words(filters, place_as_read(scorer.jobs.table, filters))

    def write_page(user: str, jobs: Sequence[Recommendation]) -> str:
        page = render("digest.html", standalone=True, user=user, jobs=jobs, today=today, asked=asked)
        (folder / page_name(user)).write_text(page, encoding="utf-8")
        return page_name(user)

    def rows() -> Iterator[sheets.Row]:
        for batch in progress(chunked(chosen, BATCH), f"Writing {len(chosen):,} pages"):
            counsellors = caseload.counsellors_of(graph, [ranked.user for ranked in batch])  # of those not erased since
            by_user = {ranked.user: ranked for ranked in batch if ranked.jobs}
            people = list(read_people(graph, list(by_user)))
            results = describe(people, scorer.profiles(people), [by_user[person.id] for person in people])
            for user in counsellors.keys() - by_user.keys():
                write_page(user, [])
            for person, result in zip(people, results, strict=True):
                page = write_page(person.id, result.recommendations)
                more = {"date": today, "counsellor": counsellors.get(person.id), "page": page}
                yield from (row | more for row in sheets.job_rows([result]))

    with (folder / SHEET).open("w", encoding="utf-8-sig", newline="") as file:  # Excel needs the mark
        sheets.write_csv(file, COLUMNS, rows())


def _files_in(folder: Path) -> list[Path]:
    return [*folder.glob(SHEET), *folder.glob(f"{PAGE_PREFIX}*.html")]


def _set_aside(out: Path) -> Path | None:
    """An earlier run's jobs are never offered again, so its files are kept."""
    if not (files := _files_in(out)):
        return None
    folder = out / EARLIER / f"{datetime.fromtimestamp(files[0].stat().st_mtime):%Y-%m-%d-%H%M%S-%f}"
    folder.mkdir(parents=True, exist_ok=True)
    for path in files:
        path.rename(folder / path.name)
    return folder
