"""Links a CV or an advert to skills and occupations."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ingest.linking import config
from ingest.linking.matcher import Matcher, Reading
from ingest.linking.people import link_people
from ingest.linking.roles import fit_titles, link_advert
from ingest.linking.skills import Document as Document
from ingest.linking.skills import Linked as Linked
from ingest.linking.skills import find_hits, skill_links, summed
from ingest.linking.wording import tokens
from ingest.parsing import redaction, segments
from ingest.parsing.requirements.restrictions import restriction_in
from ingest.parsing.requirements.statements import Statement
from ingest.parsing.segments import Segment
from ingest.readers.rich_text import without_markdown

_REMEMBERED_PHRASES = 200_000


class Linker:
    def __init__(self, matcher: Matcher) -> None:
        self.matcher = matcher
        self._readings: dict[str, Reading] = {}  # adverts repeat each other's sentences

    def link(self, documents: Sequence[Document]) -> list[Linked]:
        """A document's result does not depend on the others."""
        adverts = iter(self._adverts([document for document in documents if document.side == "Job"]))
        cvs = [document for document in documents if document.side == "User"]
        people = iter(link_people(self.matcher, cvs) if cvs else ())
        return [next(adverts if document.side == "Job" else people) for document in documents]

    def link_course(self, title: str, text: str) -> Linked:
        """Every phrase counts, since a course tells what it offers."""
        phrases = self._advert_phrases(Document("Job", f"{title}.\n{text}"))
        texts = [segment.text for segment in phrases]
        readings = self._read(texts, remember=False)
        hits = find_hits(self.matcher, phrases, readings, summed(texts, readings))
        return skill_links(self.matcher, "Job", hits, readings)

    def _adverts(self, documents: Sequence[Document]) -> list[Linked]:
        phrases = [self._advert_phrases(document) for document in documents]
        readings = self._read([segment.text for some in phrases for segment in some], remember=len(documents) > 1)
        fits = fit_titles(self.matcher, [document.title for document in documents if document.title])
        results = []
        for document, every in zip(documents, phrases, strict=True):
            some = self._demands(every, readings)
            context = summed([segment.text for segment in some], readings)
            linked = skill_links(self.matcher, "Job", find_hits(self.matcher, some, readings, context), readings)
            if document.title in fits:
                linked.occupations = link_advert(self.matcher, document.title, fits[document.title], context)
            results.append(linked)
        return results

    def _demands(self, phrases: list[Segment], readings: dict[str, Reading]) -> list[Segment]:
        """A phrase that names a product says what the job uses, even where it demands nothing."""
        if not phrases:
            return []
        scores = self.matcher.index.demand.of(np.array([readings[segment.text].vector for segment in phrases]))
        demands = []
        for segment, score in zip(phrases, scores.tolist(), strict=True):
            if self.matcher.names_a_product(readings[segment.text]):
                demands.append(replace(segment, essential=segment.essential and score >= config.DEMAND_FROM))
            elif score >= config.DEMAND_FROM:
                demands.append(replace(segment, may_be_stock=score < config.SURE_DEMAND))
        return demands

    def _advert_phrases(self, document: Document) -> list[Segment]:
        words, kept = self.matcher.words, []
        required = segments.split(without_markdown(document.text), words)
        for segment in required + segments.split(document.optional_text, words, "optional"):
            scrubbed = redaction.scrub(segment.text)
            if tokens(scrubbed) and not restriction_in(Statement(segment.text)):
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
