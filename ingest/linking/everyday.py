"""Skills and occupations as people type them, such as "payroll" or "registered nurse", read by their meaning."""

from collections.abc import Callable, Container
from functools import cached_property

from cypher.core.concepts import Concept
from cypher.core.memory import remembered
from ingest.linking import config
from ingest.linking.matcher import Matcher
from ingest.linking.roles import RoleLinker, TitleFit, as_work, fit_titles
from ingest.linking.vocabulary import Vocabulary, bare, key
from ingest.linking.wording import content_words, long_stem

_REMEMBERED = 50_000  # names
_LONGEST = 100  # characters


class Everyday:
    """`matcher` is called only for a name that needs it, since it is slow to load."""

    def __init__(self, vocabulary: Vocabulary, matcher: Callable[[], Matcher]) -> None:
        self._vocabulary, self._load_matcher = vocabulary, matcher
        self._remembered = remembered(self._read, _REMEMBERED)

    @cached_property
    def _matcher(self) -> Matcher:
        return self._load_matcher()

    def meant(self, kind: str, name: str) -> Concept | None:
        """The taxonomy's concept that a name surely means, though it is none of its labels."""
        if not self._vocabulary.has_taxonomy or len(name) > _LONGEST or not content_words(name):
            return None
        id_ = self._remembered(kind, key(name))
        return self._vocabulary.by_id[id_] if id_ else None

    def _read(self, kind: str, name: str) -> str | None:
        return self._skill(name) if kind == "Skill" else self._occupation(name)

    def _skill(self, name: str) -> str | None:
        """It must say all that the name does, and little more."""
        matcher = self._matcher
        if not matcher.support.knows(name):  # the encoder would guess from its letters
            return None
        for row, score in self._ranked_skills(name):
            if score >= config.MEANT_FROM and matcher.support.says_the_same(name, row):
                own, label = matcher.encoder.encode([name, matcher.skills[row].label])
                if own @ label >= config.LIKE_A_LABEL:  # "security" has the stem of "securities"
                    return matcher.skills[row].id
        return None

    def _ranked_skills(self, name: str) -> list[tuple[int, float]]:
        matcher = self._matcher
        reading = matcher.read([name])[0]
        ranked = zip(reading.skills.tolist(), reading.scores.tolist(), strict=True)
        return [(row, score) for row, score in ranked if matcher.skills[row].origin != "record"]

    def _occupation(self, name: str) -> str | None:
        if not self._vocabulary.has_occupations:
            return None
        return RoleLinker(self._matcher, {}).named(*self._as_title(name))

    def _as_title(self, name: str) -> tuple[str, TitleFit]:
        work = as_work(name[:_LONGEST], self._matcher)
        return work, fit_titles(self._matcher, [work])[work]

    def likely_occupations(self, name: str) -> list[Concept]:
        """Those that a title may stand for, the best first."""
        if not self._vocabulary.has_occupations:
            return []
        ids = RoleLinker(self._matcher, {}).likely(*self._as_title(name))
        return [self._vocabulary.by_id[id_] for id_ in ids]

    def suggest(self, kind: str, text: str, count: int, public: Container[str]) -> list[Concept]:
        """For a name that may be unfinished or misspelt. Of the invented concepts, only the `public` ones."""
        text = key(text[:_LONGEST])
        if not content_words(text):
            return []
        allowed = {c.id: c for c in self._of_kind[kind] if not c.invented or c.id in public}
        named = self._vocabulary.find(kind, text) or self.meant(kind, text)
        by_meaning, by_start = self._by_meaning(kind, text), self._by_start(kind, text)
        ids = [named.id] if named else []
        ids += [id_ for id_ in by_start if self._vocabulary.by_id[id_].label.casefold().startswith(text)][:2]
        ids += [*by_meaning[: count // 2], *by_start, *by_meaning]
        found = [allowed[id_] for id_ in dict.fromkeys(ids) if id_ in allowed]
        return found[:count] or _by_spelling(text, list(allowed.values()), count)

    @cached_property
    def _of_kind(self) -> dict[str, list[Concept]]:
        """The shortest labels first."""
        kinds = ("Skill", "Occupation")
        return {kind: sorted(self._vocabulary.of_kind(kind), key=lambda c: len(c.label)) for kind in kinds}

    def _by_meaning(self, kind: str, text: str) -> list[str]:
        if not (self._vocabulary.has_taxonomy and self._matcher.support.knows(text)):
            return []
        if kind == "Occupation":
            return [concept.id for concept in self.likely_occupations(text)]
        ranked = self._ranked_skills(text)
        return [self._matcher.skills[row].id for row, score in ranked if score >= config.SUGGESTED_FROM]

    def _by_start(self, kind: str, text: str) -> list[str]:
        """Labels in which each word of the text starts a word."""
        *whole, last = text.split()
        starts = [f" {start}" for start in (*map(long_stem, whole), last)]
        labels = ((c.id, f" {c.label.casefold()}") for c in self._of_kind[kind])
        return [id_ for id_, label in labels if starts[-1] in label and all(start in label for start in starts)]


def _by_spelling(text: str, concepts: list[Concept], count: int) -> list[Concept]:
    from rapidfuzz import fuzz, process

    labels = [key(bare(concept.label)) for concept in concepts]
    nearest = process.extract(text, labels, scorer=fuzz.ratio, limit=count, score_cutoff=config.MISSPELT_FROM)
    return [concepts[at] for _, _, at in nearest]
