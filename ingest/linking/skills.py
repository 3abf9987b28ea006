"""The skills that a document's phrases state, each with its confidence and the phrase that shows it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from cypher.core.entities import Link, Side
from cypher.core.facts import Fact
from cypher.core.hashing import digest_of
from cypher.core.vectors import Floats, pack, unit
from ingest.linking import config
from ingest.linking.matcher import EXACT, Matcher, Reading
from ingest.linking.wording import phrase_key, tokens
from ingest.parsing.cv.lines import Line
from ingest.parsing.excerpts import excerpt
from ingest.parsing.segments import Segment


@dataclass(frozen=True)
class Document:
    """A person's `facts` are those that their record states. `demand` counts the vacancies of each occupation."""

    side: Side
    text: str
    optional_text: str = ""
    title: str = ""
    facts: Sequence[Fact] = ()
    demand: Mapping[str, int] = field(default_factory=dict)


@dataclass
class Linked:
    """`vector` is a job's evidence as one text vector. A person has one on each link, so that each can be removed.

    `statements` are the sentences of a CV that are not private.
    """

    skills: list[Link] = field(default_factory=list)
    occupations: list[Link] = field(default_factory=list)
    vector: bytes | None = None
    facts: list[Fact] = field(default_factory=list)
    statements: list[Line] = field(default_factory=list, compare=False)


class Hit(NamedTuple):
    confidence: float
    segment: Segment
    position: int


def chosen(
    reading: Reading, scores: Floats | None = None, threshold: float = config.SKILL_THRESHOLD
) -> list[tuple[int, float]]:
    """The skills that a phrase states: each exact mention, and the best for each clause, where sure enough."""
    scores = reading.scores if scores is None else scores
    kept, taken = [], set()
    for i in np.argsort(-scores, kind="stable").tolist():
        if scores[i] < threshold:
            break
        clause = int(reading.clauses[i])
        if clause == EXACT or (clause not in taken and scores[i] > scores.max() - config.CLAUSE_MARGIN):
            kept.append((int(reading.skills[i]), round(min(float(scores[i]), 1.0), 2)))
        taken.add(clause)
    return kept


def find_hits(
    matcher: Matcher,
    phrases: list[Segment],
    readings: dict[str, Reading],
    context: Floats | None,
    threshold: float = config.SKILL_THRESHOLD,
) -> dict[int, list[Hit]]:
    """For each skill, the phrases that state it, in order."""
    hits: dict[int, list[Hit]] = {}
    position = 0  # among the phrases that state one
    for segment in phrases:
        reading = readings[segment.text]
        if context is None or not may_state_a_skill(reading):
            continue
        # "Maintains equipment" fits many trades' skills. Those of a trade foreign to the document lose.
        trades = matcher.index.vectors.trades.take(reading.skills, axis=0, mode="clip")
        agreement = np.minimum(trades @ context - config.NEUTRAL_AGREEMENT, config.MOST_AGREEMENT)
        agreement = np.where((reading.clauses != EXACT) & trades.any(1), agreement, 0)
        scores = reading.scores + np.float32(config.TRADE_AGREEMENT_WEIGHT) * agreement.astype(np.float32)
        stated = chosen(reading, scores, threshold)
        for skill, confidence in stated:
            hits.setdefault(skill, []).append(Hit(confidence, segment, position))
        position += bool(stated)
    return hits


def skill_links(matcher: Matcher, side: Side, hits: dict[int, list[Hit]], readings: dict[str, Reading]) -> Linked:
    def weight(skill: int) -> float:
        mentions = min(len(hits[skill]), config.MENTIONS_COUNTED)
        return max(hit.confidence for hit in hits[skill]) + config.MENTION_BONUS * mentions

    kept = sorted(hits, key=lambda skill: (-weight(skill), skill))[: config.MAX_SKILLS]
    best = {skill: max(hits[skill], key=lambda hit: (not hit.segment.may_be_stock, hit.confidence)) for skill in kept}
    evidence = {skill: _crop(best[skill].segment.text, matcher.skills[skill].label) for skill in kept}
    # A person's vector must say no more than the phrase that is kept.
    cropped = [text for skill, text in evidence.items() if text != best[skill].segment.text] if side == "User" else []
    of_cropped = dict(zip(cropped, matcher.encoder.encode(cropped), strict=True)) if cropped else {}
    links, vectors = [], []
    for skill in kept:
        found, vector = hits[skill], of_cropped.get(evidence[skill], readings[best[skill].segment.text].vector)
        link = Link(matcher.skills[skill].id, best[skill].confidence, mentions=len(found), evidence=evidence[skill])
        if side == "Job":
            phrase = best[skill].segment
            link = link._replace(
                essential=any(hit.segment.essential for hit in found),
                wording=digest_of(phrase_key(phrase.text).encode()) if phrase.may_be_stock else None,
            )
        else:
            link = link._replace(
                recency=max(hit.segment.recency for hit in found),
                prominence=round(1 / (1 + found[0].position / config.PROMINENCE_HALVES_AT), 2),
                vector=pack(vector),
            )
        links.append(link)
        vectors.append(vector)
    return Linked(links, vector=pack(np.sum(vectors, axis=0)) if side == "Job" and vectors else None)


def may_state_a_skill(reading: Reading) -> bool:
    return bool(reading.scores[0] >= config.SKILL_THRESHOLD - config.TRADE_AGREEMENT_WEIGHT * config.MOST_AGREEMENT)


def summed(texts: Sequence[str], readings: Mapping[str, Reading]) -> Floats | None:
    return unit(np.sum([readings[text].vector for text in texts], axis=0)) if texts else None


def _crop(text: str, label: str) -> str:
    """The part of the phrase around the first word that it shares with the label, short enough to keep."""
    if len(text) <= config.EVIDENCE_CHARACTERS:
        return text
    places = [text.lower().find(word[:5]) for word in sorted(tokens(label.lower()), key=len, reverse=True)]
    anchor = next((place for place in places if place >= 0), 0)
    return excerpt(text, anchor - config.EVIDENCE_LEAD, config.EVIDENCE_CHARACTERS)
