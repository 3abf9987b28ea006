"""Links a CV or an advert to skills and occupations, each with its confidence and the phrase that shows it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from cypher.core.entities import Link, Side
from cypher.core.vectors import Floats, pack, unit
from ingest.languages import english
from ingest.linking import config
from ingest.linking.matcher import EXACT, Matcher, Reading
from ingest.linking.roles import TitleFit, link_occupations, roles_in
from ingest.linking.wording import tokens
from ingest.parsing import redaction, segments
from ingest.parsing.excerpts import excerpt
from ingest.parsing.requirements.restrictions import restriction_in
from ingest.parsing.requirements.statements import Statement
from ingest.parsing.segments import Segment
from ingest.readers.documents import without_markdown

_REMEMBERED_PHRASES = 200_000
_TITLE_BATCH = 256


@dataclass(frozen=True)
class Document:
    side: Side
    text: str
    optional_text: str = ""
    title: str = ""


@dataclass
class Linked:
    """`vector` is a job's evidence as one text vector. A person has one on each link, so that each can be removed."""

    skills: list[Link] = field(default_factory=list)
    occupations: list[Link] = field(default_factory=list)
    vector: bytes | None = None


class _Hit(NamedTuple):
    confidence: float
    segment: Segment
    position: int


def chosen(reading: Reading, scores: Floats | None = None) -> list[tuple[int, float]]:
    """The skills that a phrase states: each exact mention, and the best for each clause, where sure enough."""
    scores = reading.scores if scores is None else scores
    kept, taken = [], set()
    for i in np.argsort(-scores, kind="stable").tolist():
        if scores[i] < config.SKILL_THRESHOLD:
            break
        clause = int(reading.clauses[i])
        if clause == EXACT or (clause not in taken and scores[i] > scores.max() - config.CLAUSE_MARGIN):
            kept.append((int(reading.skills[i]), round(min(float(scores[i]), 1.0), 2)))
        taken.add(clause)
    return kept


class Linker:
    def __init__(self, matcher: Matcher) -> None:
        self.matcher = matcher
        self._readings: dict[str, Reading] = {}  # adverts repeat each other's sentences

    def link(self, documents: Sequence[Document]) -> list[Linked]:
        """A document's result does not depend on the others."""
        phrases = [self._segments(document) for document in documents]
        is_public = len(documents) > 1 and all(document.side == "Job" for document in documents)
        readings = self._read([segment.text for some in phrases for segment in some], remember=is_public)
        titles = [self._titles(document, some) for document, some in zip(documents, phrases, strict=True)]
        fits = self._read_titles([title for some in titles for title in some])
        results = []
        for document, some, roles in zip(documents, phrases, titles, strict=True):
            linked, context = Linked(), None
            if some:
                context = unit(np.sum([readings[segment.text].vector for segment in some], axis=0))
                linked = self._skills(document.side, self._hits(document.side, some, readings, context), readings)
            if fits:
                linked.occupations = link_occupations(self.matcher, document.side, roles, fits, context)
            results.append(linked)
        return results

    def _segments(self, document: Document) -> list[Segment]:
        words, is_cv = self.matcher.words, document.side == "User"
        text = (
            redaction.anonymise(document.text, words, self.matcher.is_name)
            if is_cv
            else without_markdown(document.text)
        )
        kept = []
        for segment in segments.split(text, words) + segments.split(document.optional_text, words, "optional"):
            undated = english.DATES.sub(redaction.GAP, segment.text) if segment.dated else segment.text
            scrubbed = redaction.scrub(undated, words if is_cv else None)
            if tokens(scrubbed) and (is_cv or not restriction_in(Statement(segment.text))):
                kept.append(replace(segment, text=scrubbed))
        return kept

    def _read(self, texts: list[str], remember: bool) -> dict[str, Reading]:
        known = self._readings if len(self._readings) < _REMEMBERED_PHRASES else {}
        readings = {text: known[text] for text in texts if text in known}
        if new := [text for text in dict.fromkeys(texts) if text not in known]:
            readings.update(zip(new, self.matcher.read(new), strict=True))
        if remember:
            self._readings = known | readings
        return readings

    def _titles(self, document: Document, phrases: list[Segment]) -> dict[str, Segment]:
        if document.side == "User":
            return roles_in(self.matcher, phrases)
        return {document.title: Segment(document.title)} if document.title else {}

    def _read_titles(self, titles: list[str]) -> dict[str, TitleFit]:
        fits: dict[str, TitleFit] = {}
        if self.matcher.occupations:
            for batch in chunked(dict.fromkeys(titles), _TITLE_BATCH):
                fits.update(zip(batch, map(TitleFit, *self.matcher.read_titles(batch)), strict=True))
        return fits

    def _hits(
        self, side: Side, phrases: list[Segment], readings: dict[str, Reading], context: Floats
    ) -> dict[int, list[_Hit]]:
        """For each skill, the phrases that state it, in order."""
        hits: dict[int, list[_Hit]] = {}
        for position, segment in enumerate(phrases):
            reading = readings[segment.text]
            if reading.scores[0] < config.SKILL_THRESHOLD - config.MAX_AGREEMENT_BONUS:
                continue
            # "Maintains equipment" fits many trades' skills. Those of a trade foreign to the document lose.
            trades = self.matcher.index.vectors.trades[reading.skills]
            agreement = np.minimum(trades @ context - config.NEUTRAL_AGREEMENT, config.MAX_AGREEMENT_BONUS)
            agreement = np.where((reading.clauses != EXACT) & trades.any(1), agreement, 0)
            scores = reading.scores + np.float32(config.CONTEXT_WEIGHT) * agreement.astype(np.float32)
            for skill, confidence in chosen(reading, scores):
                if side == "Job" or not self._is_origin(skill, segment):
                    hits.setdefault(skill, []).append(_Hit(confidence, segment, position))
        return hits

    def _is_origin(self, skill: int, segment: Segment) -> bool:
        """Whether a word such as "Polish" says where a person is from, and not what they speak."""
        if segment.section == "skills" or not english.LANGUAGE_OR_ORIGIN.search(self.matcher.skills[skill].label):
            return False
        return not english.ABOUT_LANGUAGES.search(segment.text)

    def _skills(self, side: Side, hits: dict[int, list[_Hit]], readings: dict[str, Reading]) -> Linked:
        def weight(skill: int) -> float:
            mentions = min(len(hits[skill]), config.MENTIONS_COUNTED)
            return max(hit.confidence for hit in hits[skill]) + config.MENTION_BONUS * mentions

        links, vectors = [], []
        for skill in sorted(hits, key=lambda skill: (-weight(skill), skill))[: config.MAX_SKILLS]:
            found, concept = hits[skill], self.matcher.skills[skill]
            best = max(found, key=lambda hit: hit.confidence)
            evidence, vector = _crop(best.segment.text, concept.label), readings[best.segment.text].vector
            link = Link(concept.id, best.confidence, mentions=len(found), evidence=evidence)
            if side == "Job":
                link = link._replace(essential=any(hit.segment.essential for hit in found))
            else:
                if evidence != best.segment.text:  # the vector must say no more than the phrase that is kept
                    vector = self.matcher.encoder.encode([evidence])[0]
                link = link._replace(
                    recency=max(hit.segment.recency for hit in found),
                    prominence=round(1 / (1 + found[0].position / config.PROMINENCE_HALVES_AT), 2),
                    vector=pack(vector),
                )
            links.append(link)
            vectors.append(vector)
        return Linked(links, vector=pack(np.sum(vectors, axis=0)) if side == "Job" and vectors else None)


def _crop(text: str, label: str) -> str:
    """The part of the phrase around the first word that it shares with the label, short enough to keep."""
    if len(text) <= config.EVIDENCE_CHARACTERS:
        return text
    places = [text.lower().find(word[:5]) for word in sorted(tokens(label.lower()), key=len, reverse=True)]
    anchor = next((place for place in places if place >= 0), 0)
    return excerpt(text, anchor - config.EVIDENCE_LEAD, config.EVIDENCE_CHARACTERS)
