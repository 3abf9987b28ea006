"""A route from a person's current role to a target. Mostly it is one step, and some training."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from cypher.core.audience import run_command
from cypher.core.entities import LEVELS, Person, level_number
from cypher.core.errors import InputError
from cypher.core.hashing import shuffled
from cypher.core.vectors import Mask
from cypher.store.graph import Graph
from cypher.store.moves import count_moves
from cypher.store.records import read_jobs
from ingest.languages import english
from ingest.parsing.requirements.levels import marked_level, trade_of
from models.ranking.checks import needed_for
from models.ranking.items import OCCUPATION, TITLE_PREFIX, Profile
from models.ranking.scorer import Scorer
from recommender.naming import Target
from recommender.reasons import posts
from recommender.reasons.courses import courses_for_qualification, courses_for_skill, distinct
from recommender.reasons.occupations import occupations_of
from recommender.reasons.posts import Post, post_of
from recommender.reasons.skills import Abilities
from recommender.reasons.work import current_role
from recommender.results import Found, Step

SKILLS_PER_STEP = 4
JOBS_READ = 60  # of a post, to see what they ask for
LEADS_TO = 0.5  # the cosine, in the model, of two posts, from which the lower is a step towards the higher
RUNGS_TRIED = 12
HIRING_WEIGHT = 0.08  # in choosing among those, of the logarithm of their open jobs


def route(
    graph: Graph, scorer: Scorer, person: Person, profile: Profile, target: Target, allowed: Mask
) -> tuple[Found, list[Step]]:
    """Where the person starts, and the steps. None is at a level above the target's."""
    rows = scorer.model.embedder.catalogue.rows
    if target.occupation and target.occupation.id not in rows:
        raise InputError(f"A route needs occupations that the model knows. {run_command('train', 'train')}")
    row = rows[target.occupation.id] if target.occupation else -1
    start, planner = _start(scorer, person, profile), _Planner(graph, scorer, person, profile, allowed)
    return start, list(planner.steps(start.id, row, target.title))


def is_a_title(scorer: Scorer, title: str) -> bool:
    """Whether any job has it, open or not."""
    return bool(len(post_of(scorer, np.arange(len(scorer.jobs.ids)), -1, title).jobs))


def _start(scorer: Scorer, person: Person, profile: Profile) -> Found:
    if role := current_role(person):
        return Found(role.occupation or TITLE_PREFIX + role.value.casefold(), role.value, evidence=role.evidence)
    if own := occupations_of(scorer.model.embedder, profile):
        return own[0]
    raise InputError("A route needs somewhere to start. Add a role or some skills first.")


class _Planner:
    def __init__(self, graph: Graph, scorer: Scorer, person: Person, profile: Profile, allowed: Mask) -> None:
        self._graph, self._scorer, self._profile = graph, scorer, profile
        self._embedder, self._catalogue = scorer.model.embedder, scorer.model.embedder.catalogue
        self._abilities, self._role = Abilities(person, profile), current_role(person)
        self._open = np.flatnonzero(allowed)
        self._gained: set[str] = set()

    def steps(self, start: str, row: int, title: str) -> Iterator[Step]:
        goal = post_of(self._scorer, self._open, row, title)
        taken = self._taken(start, goal)
        for post in [taken] if taken else self._ladder(start, goal):
            yield self._step(start, post)
            start = post.id
        yield self._step(start, goal)

    def _taken(self, start: str, goal: Post) -> Post | None:
        """An occupation that more people went through than made the move directly."""
        if start == goal.id:
            return None
        outward, inward = count_moves(self._graph, "from", start), count_moves(self._graph, "to", goal.id)
        rows, direct = self._catalogue.rows, outward.get(goal.id, 0)
        counts = Counter(
            {id_: min(outward[id_], inward[id_]) for id_ in sorted(outward.keys() & inward) if id_ in rows}
        )
        between = (post_of(self._scorer, self._open, rows[id_]) for id_, n in counts.most_common() if n > direct)
        return next((post for post in between if post.level <= goal.level and len(post.jobs)), None)

    def _ladder(self, start: str, goal: Post) -> Iterator[Post]:
        """To a director's post, work in its line at each level between.

        Below senior, a level does not carry over to other work.
        """
        level = level_number(self._profile.applicant.level)
        if level < level_number("senior") and not goal.is_familiar_to(self._profile):
            level = level_number("entry")
        if level < 0 or goal.level - level < 2 or marked_level(goal.label) != LEVELS[-1]:
            return
        near = self._promotion(goal) + [post for post in self._near(goal) if post.id != start]
        for rung in range(level + 1, goal.level):
            own = [post for post in near if post.level == rung]
            if level == level_number("entry") == rung - 1:  # nobody enters a line of work as its manager
                own.sort(key=lambda post: trade_of(post.label) == english.MANAGER)
            yield from own[:1]

    def _promotion(self, goal: Post) -> list[Post]:
        """The senior grade of their own role, if that is on the way and has open jobs."""
        if self._role is None or marked_level(self._role.value) or not goal.is_familiar_to(self._profile):
            return []
        post = post_of(self._scorer, self._open, -1, f"{english.SENIOR} {self._role.value}")
        return [post] if len(post.jobs) else []

    def _near(self, goal: Post) -> list[Post]:
        """Occupations with open jobs, the likeliest first. An executive's assistant is near, but is not on the way."""
        catalogue = self._catalogue
        hiring = np.intersect1d(catalogue.occupation_rows, self._scorer.jobs.table.occupations[self._open])
        hiring = hiring[catalogue.isco[hiring] // 1000 <= max(goal.isco // 1000, posts.PROFESSIONALS)]
        closeness = Counter(dict(zip(hiring.tolist(), self._embedder.table[hiring] @ goal.vector, strict=True)))
        rows = [row for row, cosine in closeness.most_common(RUNGS_TRIED) if cosine >= LEADS_TO]
        near = [post for row in rows if len((post := post_of(self._scorer, self._open, row)).jobs)]
        return sorted(near, key=lambda post: -closeness[post.row] - HIRING_WEIGHT * np.log(len(post.jobs)))

    def _step(self, start: str, post: Post) -> Step:
        titles = [post.label, self._catalogue.labels[post.row]] if post.row >= 0 else [post.label]
        graph, applicant = self._graph, self._profile.applicant
        read = list(read_jobs(graph, shuffled(self._scorer.jobs.ids[row] for row in post.jobs)[:JOBS_READ]))
        own = [None, *map(needed_for, titles)]
        jobs = [job for job in read if needed_for(job.name) in own]  # "counsel" is like "counsellor", but is law
        has_held_it = any(role.id == post.id for role in self._profile.of_kind(OCCUPATION))
        is_only_theory = not jobs and post.is_familiar_to(self._profile)  # the taxonomy would list what they do daily
        is_senior = level_number(applicant.level) >= level_number("senior")
        is_a_promotion = is_senior and (post.level >= level_number("senior") or post.is_familiar_to(self._profile))
        is_new = not (has_held_it or is_a_promotion or is_only_theory)
        lacking = posts.skills_for(self._scorer, post, jobs, self._abilities, is_new)
        skills = [id_ for id_ in lacking if id_ not in self._gained][:SKILLS_PER_STEP]
        needed = [q for q in posts.qualifications_for(post, titles, jobs, applicant) if q.value not in self._gained]
        self._gained.update(skills, (each.value for each in needed))
        subjects = {link.id for job in jobs for link in job.skills}.union(skills)
        courses = [
            *(course for q in needed for course in courses_for_qualification(graph, q.kind, q.value, subjects)),
            *(course for skill in skills for course in courses_for_skill(graph, self._embedder, skill)),
        ]
        licences = [each.label for each in needed if each.kind == "licence"]
        is_settled = licences or any(own) or post.is_done_by(self._profile)
        return Step(
            id=post.id,
            label=post.label,
            skills_to_gain=[lacking[id_] for id_ in skills],
            open_jobs=len(post.jobs) - (len(read) - len(jobs)),
            level=LEVELS[post.level] if post.level >= 0 else None,
            licences=licences,
            may_need_a_licence=post.is_often_regulated and not is_settled,
            education=next((each.label for each in needed if each.kind == "education"), None),
            years=posts.years_for(jobs),
            movers=count_moves(graph, "from", start).get(post.id),
            courses=distinct(courses),
        )
