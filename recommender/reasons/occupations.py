"""The line of work that a person is in."""

import numpy as np

from models.ranking.embedder import Embedder
from models.ranking.items import OCCUPATION, TITLE_PREFIX, Batch, Profile, encode_people
from recommender.results import Found

SHOWN = 3


def occupations_of(embedder: Embedder, profile: Profile) -> list[Found]:
    """The person's own occupations, newest first, or else likely ones from their skills, marked as inferred."""
    own = [item for item in profile.items if item.kind == OCCUPATION and not item.id.startswith(TITLE_PREFIX)]
    own.sort(key=lambda item: -item.weight)
    if own:
        return [Found(item.id, item.label, evidence=item.evidence) for item in own[:SHOWN]]
    catalogue, rows = embedder.catalogue, embedder.catalogue.occupation_rows
    vector = encode_people(embedder, Batch.of([profile]))[0]
    if not vector.any():
        return []
    cosines = embedder.table[rows] @ vector
    return [
        Found(catalogue.ids[rows[i]], catalogue.labels[rows[i]], round(float(cosines[i]), 2), inferred=True)
        for i in np.argsort(-cosines, kind="stable")[:SHOWN]
    ]
