"""The job titles in a CV, and the occupations that titles stand for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from cypher.core.entities import Link, Side
from cypher.core.vectors import Floats, pack
from ingest.languages import english
from ingest.linking import config
from ingest.linking.matcher import Matcher
from ingest.linking.wording import clean_title, tokens
from ingest.parsing.segments import Segment

_OPENING_PHRASES = 6
_LONGEST_LISTED_TITLE = 6  # words
_WORDS_BEFORE_HEAD = 3


class TitleFit(NamedTuple):
    vector: Floats
    scores: Floats  # one for each occupation


def roles_in(matcher: Matcher, phrases: Sequence[Segment]) -> dict[str, Segment]:
    """Job titles in the lines around a work history's dates, and in the opening words of the CV."""
    roles: dict[str, Segment] = {}
    for position, segment in enumerate(phrases):
        opening = segment.section in ("", "summary") and position < _OPENING_PHRASES
        short = len(segment.text.split()) <= _LONGEST_LISTED_TITLE
        listed = segment.section == "history" and short and segment.text.istitle()
        if segment.section != "education" and (segment.dated or opening or listed):
            for piece in english.BETWEEN_TITLES.split(segment.text):
                if title := _title_in(matcher, tokens(piece), opening):
                    roles.setdefault(title, segment)
    return roles


def _title_in(matcher: Matcher, words: list[str], opening: bool) -> str | None:
    def is_title_word(word: str) -> bool:
        return word.lower() in matcher.title_words and word.lower() not in english.FUNCTION_WORDS

    heads = [i for i, word in enumerate(words) if word.lower() in matcher.heads and (opening or word[0].isupper())]
    if not heads:
        return None
    head = next(i for i in heads if i + 1 not in heads) if opening else heads[-1]
    start = head
    while start and head - start < _WORDS_BEFORE_HEAD and is_title_word(words[start - 1]):
        start -= 1
    end = head + 4 if words[head + 1 : head + 2] == [english.OF] else head + 1
    titles = [" ".join(words[i:end]) for i in range(start, head + 1)]
    # The longest known title, since the words before it are often the employer or the town.
    known = [title for title in titles if title.lower() in matcher.titles and " " in title]
    return known[0] if known else titles[-3:][0]


def link_occupations(
    matcher: Matcher, side: Side, roles: Mapping[str, Segment], fits: Mapping[str, TitleFit], context: Floats | None
) -> list[Link]:
    """The newest first. `context` is the vector of the rest of the text, if there is any."""
    agreement = np.zeros(len(matcher.occupations), np.float32)
    if context is not None:
        agreement = matcher.index.vectors.occupations @ context
    links: dict[str, Link] = {}
    for title, segment in roles.items():
        fit = fits[title]
        best = _best_occupation(fit.scores, agreement, generic=clean_title(title) in matcher.generic)
        if best is None:
            continue
        id_ = matcher.occupations[best].id
        if first := links.get(id_):
            links[id_] = first._replace(mentions=first.mentions + 1, recency=max(first.recency, segment.recency))
        else:
            links[id_] = Link(
                id=id_,
                confidence=round(min(float(fit.scores[best]), 1.0), 2),
                recency=segment.recency,
                evidence=title[: config.EVIDENCE_CHARACTERS],
                vector=pack(fit.vector) if side == "User" else None,
            )
    return sorted(links.values(), key=lambda link: -link.recency)[: config.MAX_ROLES]


def _best_occupation(scores: Floats, agreement: Floats, generic: bool) -> int | None:
    if generic:  # "driver": only the rest of the text can say which kind
        best = int((config.GENERIC_TITLE_WEIGHT * scores + agreement).argmax())
        sure = agreement[best] >= config.GENERIC_TITLE_AGREEMENT and scores[best] >= config.GENERIC_TITLE_THRESHOLD
    else:
        best = int((scores + config.CONTEXT_WEIGHT * agreement).argmax())
        sure = scores[best] >= config.TITLE_THRESHOLD
    return best if sure else None
