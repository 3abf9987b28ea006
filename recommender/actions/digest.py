"""The weekly run: new jobs for every active client, spread over the vacancies."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date, datetime
from itertools import compress
from math import ceil
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from more_itertools import chunked, divide, split_into

from cypher.core.disk import writing_to
from cypher.core.entities import ACTIVE, Person
from cypher.core.errors import InputError
from cypher.core.filters import Filters, check_k
from cypher.core.hashing import fingerprint, shuffled
from cypher.core.progress import progress
from cypher.core.vectors import Integers
from cypher.store import caseload, sent
from cypher.store.graph import Graph
from cypher.store.rankings import Ranked
from cypher.store.records import read_people
from models.ranking import config
from models.ranking.items import Profile
from models.ranking.scorer import Scorer
from models.ranking.spreading import spread
from models.write_back import BATCH, people_in_batches, rank_profiles
from recommender import sheets
from recommender.actions.recommending import Describer, request_of
from recommender.pages import render
from recommender.reasons.vacancy import filters_in_words
from recommender.results import Digest, Recommendations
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


def choose(graph: Graph, scorer: Scorer, users: Sequence[str], k: int, cap: int, filters: Filters) -> list[Ranked]:
    """Each person's jobs. Very many people are dealt into groups, and each has its share of every vacancy's room."""
    vacancy_of, room = _room(graph, scorer, cap, len(users))
    count = ceil(len(users) / config.SHARED_AT_ONCE)
    taken = np.zeros_like(room)
    chosen: list[Ranked] = []
    for number, group in enumerate(divide(count, shuffled(users)) if users else (), 1):
        offers = list(_offers_for(graph, scorer, list(group), k, filters))
        sizes = [len(ranked.jobs) for ranked in offers]
        vacancies = np.array([vacancy_of[job] for ranked in offers for job in ranked.jobs], np.int64)
        # Rounding differs by vacancy, so that it favours no group. What one leaves, the next may take.
        released = (room * number + np.arange(len(room)) % count) // count
        kept = spread(
            people=np.repeat(np.arange(len(offers)), sizes),
            jobs=vacancies,
            values=np.array([value for ranked in offers for value in ranked.q_values]),
            room=released - taken,
            k=k,
        )
        taken += np.bincount(vacancies[kept], minlength=len(room))
        chosen += map(_keeping, offers, split_into(kept.tolist(), sizes), strict=True)
    return sorted(chosen, key=lambda ranked: ranked.user)


def _room(graph: Graph, scorer: Scorer, cap: int, people: int) -> tuple[dict[str, int], Integers]:
    """Each job's vacancy, and how many more people each may be sent. Copies of an advert for one place are one."""
    table = scorer.jobs.table
    adverts = np.where(table.adverts != 0, table.adverts, -1 - np.arange(len(table.adverts)))
    vacancies = np.unique(np.stack([adverts, table.site_sets], 1), axis=0, return_inverse=True)[1]
    vacancy_of = dict(zip(scorer.jobs.ids, vacancies.tolist(), strict=True))
    room, taken = np.zeros((2, vacancies.max() + 1), np.int64)
    for job, positions, lately in sent.seats(graph, CAP_DAYS):
        if (vacancy := vacancy_of.get(job)) is not None:
            room[vacancy] = max(room[vacancy], min(cap * positions, people + lately))
            taken[vacancy] += lately
    return vacancy_of, np.maximum(room - taken, 0)


def _offers_for(graph: Graph, scorer: Scorer, users: Sequence[str], k: int, filters: Filters) -> Iterator[Ranked]:
    """For each person, more jobs than they need. None is weak, and none has been sent to them, even as a copy."""
    for people in progress(people_in_batches(graph, users), f"Ranking new jobs for {len(users):,} people"):
        profiles = _without_sent(graph, scorer, people)
        for ranked in rank_profiles(scorer, profiles, k + config.SPARE_OFFERS, filters):
            yield _keeping(ranked, [verdict.strength != "weak" for verdict in ranked.verdicts])


def _without_sent(graph: Graph, scorer: Scorer, people: list[Person]) -> list[Profile]:
    before, profiles = sent.sent_to(graph, [person.id for person in people]), []
    for profile in scorer.profiles(people):
        rows = (row for job in before.get(profile.id, ()) if (row := scorer.jobs.row(job)) is not None)
        copies = [copy for row in rows for copy in scorer.jobs.copies.of(row)]
        profiles.append(replace(profile, barred=profile.barred + copies))
    return profiles


def _keeping(ranked: Ranked, kept: Sequence[bool]) -> Ranked:
    return ranked._replace(
        jobs=list(compress(ranked.jobs, kept)),
        q_values=list(compress(ranked.q_values, kept)),
        verdicts=list(compress(ranked.verdicts, kept)),
    )


def page_name(user: str) -> str:
    """Ids that differ only in case, or in characters that a file's name cannot have, stay apart."""
    plain = re.sub(r"[^a-z0-9_-]+", "_", user.lower())[:_NAMED_CHARACTERS]
    return f"{PAGE_PREFIX}{plain}{'' if plain == user else f'.{fingerprint(user)[:12]}'}.html"


def _write(graph: Graph, scorer: Scorer, folder: Path, chosen: Sequence[Ranked], filters: Filters) -> None:
    today, describe = date.today(), Describer(graph, scorer, filters)

    def write_page(result: Recommendations) -> str:
        name, asked = page_name(result.user or ""), filters_in_words(filters, result.place)
        page = render("digest.html", standalone=True, result=result, today=today, asked=asked)
        (folder / name).write_text(page, encoding="utf-8")
        return name

    def rows() -> Iterator[sheets.Row]:
        for batch in progress(chunked(chosen, BATCH), f"Writing {len(chosen):,} pages"):
            by_user = {ranked.user: ranked for ranked in batch}
            people = list(read_people(graph, list(by_user)))
            counsellors = caseload.counsellors_of(graph, list(by_user))
            rankings = [by_user[person.id] for person in people]
            for result in describe(people, scorer.profiles(people), rankings):
                more = {"date": today, "counsellor": counsellors.get(result.user or ""), "page": write_page(result)}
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
