"""The part of the graph that training reads, in an order that does not depend on how it was loaded."""

from dataclasses import dataclass

from cypher.core.concepts import Concept, Edge
from cypher.core.entities import Job, Person
from cypher.core.hashing import shuffled
from cypher.store.feedback import people_with_feedback
from cypher.store.graph import Graph
from cypher.store.records import read_ids, read_jobs, read_people
from ingest.knowledge import Knowledge
from models.training import config


@dataclass(frozen=True)
class Snapshot:
    concepts: list[Concept]
    edges: list[Edge]
    users: list[Person]
    jobs: list[Job]

    def used_concepts(self) -> set[str]:
        return {link.id for entity in (*self.users, *self.jobs) for link in entity.links}


def read_snapshot(graph: Graph, knowledge: Knowledge, limit: int | None = config.TRAINING_SAMPLE) -> Snapshot:
    """With a `limit`, a sample: of people, those with feedback first, and of jobs, with those that they reacted to."""
    active = people_with_feedback(graph)
    user_ids = sorted(shuffled(read_ids(graph, "User")), key=lambda id_: id_ not in active)
    users = list(read_people(graph, user_ids[:limit]))
    judged = {event.job for user in users for event in user.feedback}
    jobs = list(read_jobs(graph, shuffled(read_ids(graph, "Job"))[:limit] + shuffled(judged)[:limit]))
    # A load may have named new skills while we read, or dropped some that we read links to.
    knowledge = knowledge.current()
    known = {concept.id for concept in knowledge.concepts}
    for entity in (*users, *jobs):
        entity.skills = [link for link in entity.skills if link.id in known]
        entity.occupations = [link for link in entity.occupations if link.id in known]
    return Snapshot(knowledge.concepts, knowledge.edges, users, jobs)
