"""Links a CV or an advert to skills and occupations, each with its confidence and the phrase that shows it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np
from more_itertools import chunked

from cypher.graph import Side
from cypher.records import Link
from ingest import privacy, segments
from ingest.encoder import Floats, pack, unit
from ingest.matcher import Matcher, Reading
from ingest.segments import Segment
from ingest.wording import clean_title, tokens

SKILL_THRESHOLD = 0.6
TITLE_THRESHOLD = 0.6
CONTEXT_WEIGHT = 0.2
MAX_SKILLS = 80
MAX_ROLES = 8
EVIDENCE_CHARACTERS = 140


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


def chosen(reading: Reading, scores: Floats | None = None) -> list[tuple[int, float]]:
    """The skills that a phrase states: each exact mention, and the best for each clause, where sure enough."""
    scores = reading.scores if scores is None else scores
    kept, taken = [], set()
    for i in np.argsort(-scores, kind="stable").tolist():
        if scores[i] < SKILL_THRESHOLD:
            break
        clause = int(reading.clauses[i])
        if clause < 0 or (clause not in taken and scores[i] > scores.max() - 0.12):
            kept.append((int(reading.skills[i]), round(min(float(scores[i]), 1.0), 2)))
        taken.add(clause)
    return kept


class Linker:
    def __init__(self, matcher: Matcher) -> None:
        self.matcher = matcher
        self._readings: dict[str, Reading] = {}  # adverts repeat each other's sentences

    def link(self, documents: Sequence[Document]) -> list[Linked]:
        """A document's result does not depend on the others."""
        split = [self._segments(document) for document in documents]
        known = self._readings if len(self._readings) < 200_000 else {}
        texts = list(dict.fromkeys(segment.text for some in split for segment in some))
        new = [text for text in texts if text not in known]
        readings = {text: known[text] for text in texts if text in known} | dict(
            zip(new, self.matcher.read(new) if new else [], strict=True)
        )
        if len(documents) > 1 and all(document.side == "Job" for document in documents):
            self._readings = known | readings
        titles = [
            self._roles(some) if d.side == "User" else {d.title: Segment(d.title)} if d.title else {}
            for d, some in zip(documents, split, strict=True)
        ]
        fits: dict[str, tuple[Floats, Floats]] = {}
        for names in chunked(
            dict.fromkeys(title for some in titles for title in some if self.matcher.occupations), 256
        ):
            fits |= dict(zip(names, zip(*self.matcher.read_titles(names), strict=True), strict=True))
        results = []
        for document, some, roles in zip(documents, split, titles, strict=True):
            linked, context = self._skills(document.side, some, readings)
            if fits:
                linked.occupations = self._occupations(document.side, roles, fits, context)
            results.append(linked)
        return results

    def _segments(self, document: Document) -> list[Segment]:
        words, text = self.matcher.words, document.text
        if document.side == "User":
            text = privacy.anonymise(text, words, self.matcher.is_name)
        found = segments.split(text, words) + segments.split(document.optional_text, words, "optional")
        found = [
            replace(
                s,
                text=privacy.scrub(
                    segments.DATES.sub("…", s.text) if s.dated else s.text, words if document.side == "User" else None
                ),
            )
            for s in found
        ]
        return [segment for segment in found if tokens(segment.text)]

    def _skills(self, side: Side, found: list[Segment], readings: dict[str, Reading]) -> tuple[Linked, Floats | None]:
        if not found:
            return Linked(), None
        context = unit(np.sum([readings[segment.text].vector for segment in found], axis=0))
        first: dict[int, int] = {}
        hits: dict[int, list[tuple[float, Segment]]] = {}
        for position, segment in enumerate(found):
            reading = readings[segment.text]
            if reading.scores[0] < SKILL_THRESHOLD - 0.05:
                continue
            # "Maintains equipment" fits many trades' skills. Those of a trade foreign to the document lose.
            trades = self.matcher.arrays["trades"][reading.skills]
            foreign = np.where((reading.clauses >= 0) & trades.any(1), np.minimum(trades @ context - 0.5, 0.05), 0)
            for skill, confidence in chosen(reading, reading.scores + CONTEXT_WEIGHT * foreign.astype(np.float32)):
                if side == "Job" or not self._is_origin(skill, segment):
                    hits.setdefault(skill, []).append((confidence, segment))
                    first.setdefault(skill, position)
        links, vectors = [], []
        for skill in sorted(hits, key=lambda s: (-max(c for c, _ in hits[s]) - 0.05 * min(len(hits[s]), 4), s))[
            :MAX_SKILLS
        ]:
            confidence, best = max(hits[skill], key=lambda hit: hit[0])
            id_, label, _ = self.matcher.skills[skill]
            evidence, vector = _crop(best.text, label), readings[best.text].vector
            link = Link(id_, confidence, mentions=len(hits[skill]), evidence=evidence)
            if side == "User":
                vector = vector if evidence == best.text else self.matcher.encoder.encode([evidence])[0]
                link = link._replace(recency=max(segment.recency for _, segment in hits[skill]), vector=pack(vector))
                link = link._replace(prominence=round(1 / (1 + first[skill] / 10), 2))
            else:
                link = link._replace(essential=any(segment.essential for _, segment in hits[skill]))
            links.append(link)
            vectors.append(vector)
        return Linked(links, vector=pack(np.sum(vectors, axis=0)) if side == "Job" and vectors else None), context

    def _is_origin(self, skill: int, segment: Segment) -> bool:
        """Whether a word such as "Polish" says where a person is from, and not what they speak."""
        label = self.matcher.skills[skill][1]
        if not re.search(r"^[A-Z][a-z]+(ish|ese|ian|an|ch|ic|ek)$", label) or segment.section == "skills":
            return False
        return not re.search(
            r"(?i)fluen|native|speak|spoke|language|lingual|proficien|translat|tongue|level|basic|\b[ABC][12]\b",
            segment.text,
        )

    def _roles(self, found: list[Segment]) -> dict[str, Segment]:
        """Job titles in the lines around a work history's dates, and in the opening words of the CV."""
        roles: dict[str, Segment] = {}
        for position, segment in enumerate(found):
            opening = segment.section in ("", "summary") and position < 6
            listed = segment.section == "history" and len(segment.text.split()) < 7 and segment.text.istitle()
            if segment.section == "education" or not (segment.dated or opening or listed):
                continue
            for piece in re.split(r"[,…|/:()]| [-–—] | (?:at|with|for|and|to) ", segment.text):
                words = tokens(piece)
                ends = [
                    i
                    for i, word in enumerate(words)
                    if word.lower() in self.matcher.heads and (opening or word[0].isupper())
                ]
                if not ends:
                    continue
                start = end = ends[-1] if not opening else next(i for i in ends if i + 1 not in ends)
                while start and end - start < 3 and self._is_title_word(words[start - 1]):
                    start -= 1
                tail = 3 if words[end + 1 : end + 2] == ["of"] else 0
                titles = [" ".join(words[i : end + 1 + tail]) for i in range(start, end + 1)]
                # The longest known title, since the words before it are often the employer or the town.
                known = [title for title in titles if title.lower() in self.matcher.titles and " " in title]
                roles.setdefault(known[0] if known else titles[-3:][0], segment)
        return roles

    def _is_title_word(self, word: str) -> bool:
        return word.lower() in self.matcher.title_words and word.lower() not in _FUNCTION_WORDS

    def _occupations(
        self, side: Side, roles: dict[str, Segment], fits: dict[str, tuple[Floats, Floats]], context: Floats | None
    ) -> list[Link]:
        links: dict[str, Link] = {}
        agreement = self.matcher.arrays["occupations"] @ context if context is not None else np.zeros(1, np.float32)
        for title, segment in roles.items():
            vector, scores = fits[title]
            best = int((scores + CONTEXT_WEIGHT * agreement).argmax())
            if clean_title(title) in self.matcher.generic:  # "driver": only the rest of the text can say which kind
                best = int((0.5 * scores + agreement).argmax())
                if context is None or agreement[best] < 0.45:
                    continue
            if scores[best] >= TITLE_THRESHOLD - 0.1 * (clean_title(title) in self.matcher.generic):
                id_ = self.matcher.occupations[best][0]
                link = Link(
                    id_,
                    round(min(float(scores[best]), 1.0), 2),
                    True,
                    segment.recency,
                    1,
                    title[:EVIDENCE_CHARACTERS],
                    pack(vector) if side == "User" else None,
                )
                first = links.get(id_)
                links[id_] = (
                    first._replace(mentions=first.mentions + 1, recency=max(first.recency, link.recency))
                    if first
                    else link
                )
        return sorted(links.values(), key=lambda link: -link.recency)[:MAX_ROLES]


_FUNCTION_WORDS = {"a", "an", "the", "of", "in", "on", "as", "by", "is", "am", "i"}


def _crop(text: str, label: str) -> str:
    """At most EVIDENCE_CHARACTERS of the phrase, around the first word that it shares with the label."""
    if len(text) <= EVIDENCE_CHARACTERS:
        return text
    places = [text.lower().find(word[:5]) for word in sorted(tokens(label.lower()), key=len, reverse=True)]
    start = max(0, min(next((place for place in places if place >= 0), 0) - 50, len(text) - EVIDENCE_CHARACTERS))
    words = text[start : start + EVIDENCE_CHARACTERS].split()
    more = start + EVIDENCE_CHARACTERS < len(text)
    return "… " * bool(start) + " ".join(words[bool(start) : len(words) - more]) + " …" * more
