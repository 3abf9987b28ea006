"""The occupations that titles stand for: an advert's, and those of a person's roles."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np
from more_itertools import chunked

from cypher.core.entities import Link
from cypher.core.vectors import Floats, top_columns
from ingest.languages import english_cvs
from ingest.linking import config
from ingest.linking.matcher import Matcher
from ingest.linking.titles import differ_in_rank, in_full_words, is_bare
from ingest.linking.wording import clean_title, stems_of, tokens

_TITLE_BATCH = 256


class TitleFit(NamedTuple):
    vector: Floats
    scores: Floats  # one for each occupation


class Match(NamedTuple):
    """`id` is an occupation's or, if `is_group`, that of the group which the likely ones share."""

    id: str
    confidence: float
    is_group: bool = False


def fit_titles(matcher: Matcher, titles: Sequence[str]) -> dict[str, TitleFit]:
    """Empty if the taxonomy has no occupations."""
    fits: dict[str, TitleFit] = {}
    for batch in chunked(dict.fromkeys(titles), _TITLE_BATCH) if matcher.occupations else ():
        fits.update(zip(batch, map(TitleFit, *matcher.read_titles(batch), strict=True), strict=True))
    return fits


def _agreement(matcher: Matcher, context: Floats | None) -> Floats:
    if context is None:
        return np.zeros(len(matcher.occupations), np.float32)
    return np.asarray(matcher.index.vectors.occupations @ context)


def link_advert(matcher: Matcher, title: str, fit: TitleFit, context: Floats | None) -> list[Link]:
    """`context` is the vector of the advert's text, if it has any."""
    scores, agreement = fit.scores, _agreement(matcher, context)
    if clean_title(title) in matcher.generic:  # "driver": only the rest of the text can say which kind
        best = int((config.GENERIC_TITLE_WEIGHT * scores + agreement).argmax())
        sure = agreement[best] >= config.GENERIC_TITLE_AGREEMENT and scores[best] >= config.GENERIC_TITLE_THRESHOLD
    else:
        best = _best_of_its_rank(matcher, title, scores + config.CONTEXT_WEIGHT * agreement)
        sure = scores[best] >= config.TITLE_THRESHOLD
    confidence = round(min(float(scores[best]), 1.0), 2)
    return (
        [Link(matcher.occupations[best].id, confidence, evidence=title[: config.EVIDENCE_CHARACTERS])] if sure else []
    )


def _best_of_its_rank(matcher: Matcher, title: str, scores: Floats) -> int:
    """The encoder hardly tells a nurse from a nurse's assistant."""
    rows = np.sort(top_columns(scores[None], config.ROLE_SHORTLIST)[0])
    differ = np.array([differ_in_rank(title, matcher.occupations[row].label) for row in rows.tolist()])
    return int(rows[(scores[rows] - config.OTHER_RANK_IN_AN_ADVERT * differ).argmax()])


def as_work(title: str, matcher: Matcher) -> str:
    """A role's title in full words, without those of its terms. Of two titles in one, the first that says enough."""
    plain = in_full_words(title)
    parts = [part.split() for part in english_cvs.BETWEEN_TWO_TITLES.split(plain)]
    whole = (
        part for part in parts if part and part[-1] in matcher.heads and not english_cvs.BARE_TITLES.issuperset(part)
    )
    return " ".join(next(whole, plain.split()))


class Duties(NamedTuple):
    text: str = ""
    vector: Floats | None = None


class _Candidate(NamedTuple):
    """`fit` is the title's to any of the occupation's names, and `likeness` to its label. `agreement` is the duties'.

    `strange` counts the words of its label that neither title nor duties have, such as "zoo" for a team leader.
    """

    score: float
    row: int
    fit: float
    likeness: float
    agreement: float
    regret: float  # how much better the duties agree with the occupation that they fit best
    strange: int
    has_other_rank: bool
    is_alias: bool
    is_broader: bool  # the title has all the words of its label


class RoleLinker:
    """`demand` counts the vacancies of each occupation."""

    def __init__(self, matcher: Matcher, demand: Mapping[str, int]) -> None:
        self._matcher, self._demand = matcher, demand

    @cached_property
    def _commonness(self) -> Floats:
        counts = np.array([self._demand.get(occupation.id, 0) for occupation in self._matcher.occupations])
        return np.asarray(np.log1p(np.minimum(counts, config.COMMON_FROM)) / np.log1p(config.COMMON_FROM), np.float32)

    def match(self, work: str, fit: TitleFit, duties: Duties) -> Match | None:
        """`work` is a title as `as_work` gives it. When unsure, the group that the likely ones share, or None."""
        best, *others = self._candidates(work, fit, duties)
        words, confidence = tokens(work.lower()), round(min(best.fit, 1.0), 2)
        bare, has_noun = is_bare(work), any(map(self._is_a_noun, words))
        is_doubted = duties.vector is not None and best.agreement < config.LEAST_AGREEMENT
        if best.likeness >= config.SAME_NAME and has_noun and not (bare and best.agreement < config.FAIR_AGREEMENT):
            return Match(self._matcher.occupations[best.row].id, confidence)
        if is_doubted or best.fit < config.ROLE_THRESHOLD:
            return None
        lead = best.score - others[0].score if others else 1.0
        is_a_field = best.fit >= config.FIRM_FIT and best.agreement >= config.FAIR_AGREEMENT  # "Customer Service"
        is_outdone = best.regret > config.MOST_REGRET or best.fit < config.SURE_FIT
        if (
            (has_noun or is_a_field)
            and not is_outdone
            and self._is_sure(best, lead, bare, is_generic=work in self._matcher.generic)
        ):
            return Match(self._matcher.occupations[best.row].id, confidence)
        is_backed = best.agreement >= config.FAIR_AGREEMENT or (has_noun and len(words) == 1)
        group = self._shared_group([best, *others]) if is_backed and not bare and not best.has_other_rank else None
        return Match(group, confidence, is_group=True) if group else None

    def named(self, work: str, fit: TitleFit) -> str | None:
        """The occupation that someone means who types this title: one that adds nothing to it, or a sure one."""
        close = [c for c in self._candidates(work, fit, Duties()) if c.fit >= config.SURE_FIT and not c.has_other_rank]
        plain = [each for each in close if not each.strange and each.score > close[0].score - config.CLOSE_SCORE]
        if len(plain) == 1 and not is_bare(work):
            return self._matcher.occupations[plain[0].row].id
        found = self.match(work, fit, Duties())
        return found.id if found and not found.is_group else None

    def likely(self, work: str, fit: TitleFit) -> list[str]:
        """The occupations that a title alone may stand for, the best first."""
        close = (each for each in self._candidates(work, fit, Duties()) if each.fit >= config.ROLE_THRESHOLD)
        return [self._matcher.occupations[each.row].id for each in close]

    def _is_a_noun(self, word: str) -> bool:
        return word in self._matcher.heads or word in english_cvs.TITLE_NOUNS or word in self._matcher.generic

    def _is_sure(self, best: _Candidate, lead: float, bare: bool, is_generic: bool) -> bool:
        """`lead` is its score's over the next. A bare title, such as "manager", leaves it all to the duties."""
        is_firm, is_ahead = best.agreement >= config.FIRM_AGREEMENT, lead >= config.CLOSE_SCORE
        if best.has_other_rank:
            return False
        if bare:
            return not best.strange and is_firm and is_ahead
        if best.is_broader:
            return True
        if not best.strange:
            is_fair = is_ahead and (best.agreement >= config.FAIR_AGREEMENT or best.fit >= config.FIRM_FIT)
            return best.likeness >= config.LEAST_LIKENESS and (best.is_alias or is_fair or is_firm)
        is_common = self._commonness[best.row] >= config.COMMON_SHARE and not is_generic
        if best.fit >= config.FIRM_FIT and best.likeness >= config.LEAST_LIKENESS:
            is_named = best.is_alias and is_ahead and not is_generic
            return is_named or lead >= 2 * config.CLOSE_SCORE or (is_common and (best.is_alias or is_firm))
        return is_firm and lead >= (config.CLOSE_SCORE if is_common else 2 * config.CLOSE_SCORE)

    def _shared_group(self, candidates: Sequence[_Candidate]) -> str | None:
        likely = [
            each
            for at, each in enumerate(candidates)
            if at < 2 or each.score > candidates[0].score - config.CLOSE_SCORE
        ]
        codes = [self._matcher.occupations[each.row].code.partition(".")[0] for each in likely]
        for digits in range(len(codes[0]), config.LEAST_GROUP_DIGITS - 1, -1):
            if sum(code.startswith(codes[0][:digits]) for code in codes) >= config.GROUP_SHARE * len(codes):
                return self._matcher.index.words.groups.get(codes[0][:digits])
        return None

    def _candidates(self, work: str, fit: TitleFit, duties: Duties) -> list[_Candidate]:
        """The best first."""
        vectors, agreement = self._matcher.index.vectors, _agreement(self._matcher, duties.vector)
        scores = fit.scores + config.DUTIES_WEIGHT * agreement + config.DEMAND_WEIGHT * self._commonness
        rows = np.argsort(-scores, kind="stable")[: config.ROLE_SHORTLIST]
        said, candidates = stems_of(f"{work} {duties.text}"), []
        ends = np.append(vectors.starts[1:], len(vectors.names))
        for row in rows.tolist():
            label = self._matcher.occupations[row].label
            names = vectors.names[vectors.starts[row] : ends[row]] @ fit.vector
            narrowing = " ".join(word for word in tokens(label.lower()) if word not in english_cvs.PLAIN_IN_LABELS)
            strange, has_other_rank = len(stems_of(narrowing) - said), differ_in_rank(work, label)
            penalty = config.STRANGE_WORD_PENALTY * min(strange, 2) + config.OTHER_RANK_PENALTY * has_other_rank
            candidate = _Candidate(
                score=float(scores[row] + config.LABEL_WEIGHT * names[0] - penalty),
                row=row,
                fit=float(fit.scores[row]),
                likeness=float(names[0]),
                agreement=float(agreement[row]),
                regret=float(agreement.max() - agreement[row]),
                strange=strange,
                has_other_rank=has_other_rank,
                is_broader=stems_of(label) <= stems_of(work),
                is_alias=bool(names.max() >= config.SAME_NAME),
            )
            candidates.append(candidate)
        return sorted(candidates, reverse=True)
