"""Who may change a stored record, and whether a record that is loaded again has changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from cypher.core.audience import either
from cypher.core.entities import Properties, Side
from cypher.core.errors import ConflictError, InputError
from cypher.store.erasure import erased_among
from cypher.store.graph import Run

# "reread" is the same input read better, by a load that does not own it. "noted" is the same content from other cells.
Verdict = Literal["added", "updated", "reread", "noted", "skipped", "erased", "conflict"]
WRITTEN: tuple[Verdict, ...] = ("added", "updated", "reread")
NOUN: dict[Side, str] = {"User": "person", "Job": "job"}
STAMP = "[n.digest, n.content_digest, n.read_with, coalesce(n.reader, 1), n.only_cv]"  # Cypher, for the node n


class Stamp(NamedTuple):
    """Where a record came from. Either digest being equal shows that it has not changed."""

    digest: str | None  # of the raw cells; format 1 did not keep it
    content_digest: str  # of what was read from them, so that the same file saved in another way is the same
    read_with: str | None  # a digest of the load's options, if it had any
    reader: int  # the version of the reading and linking
    only_cv: bool | None  # it leaves alone what a CV does not say

    def properties(self) -> Properties:
        return self._asdict()


class Claim(NamedTuple):
    """A record that is being loaded."""

    stamp: Stamp
    read_with_no_place: str | None  # what `read_with` would be without a default location
    format_1_digest: str | None  # what format 1 kept for it, if today's reader gives another
    keep: frozenset[str] = frozenset()  # the further columns that the load keeps


class Stored(NamedTuple):
    stamp: Stamp
    source: str | None
    linked_with: str | None
    delisted: bool
    kept: Sequence[str] = ()
    counsellor: str | None = None


@dataclass(frozen=True)
class Ownership:
    """Who is loading. `taxonomy` lets `replace` link an unchanged text again once the taxonomy has changed.

    New people become the clients of `counsellor`. A load that `is_confined` may touch nobody else's.
    """

    source: str | None = None
    replace: bool = False
    taxonomy: str = ""
    counsellor: str | None = None
    is_confined: bool = False

    def judge(self, claim: Claim, stored: Stored | None) -> Verdict:
        if stored is None:
            return "added"
        if self.is_confined and stored.counsellor != self.counsellor:
            return "conflict"
        new, old = claim.stamp, stored.stamp
        owns = self.source is not None and stored.source == self.source
        may_change = owns or self.replace
        same_content = new.content_digest == old.content_digest

        if not same_content or new.reader > old.reader:
            if may_change:
                return "updated"
            only_fills_in = _same_input(claim, old) and claim.keep.issuperset(stored.kept)
            return "reread" if same_content or only_fills_in else "conflict"
        if (owns and stored.delisted) or (may_change and old.only_cv and not new.only_cv):
            return "updated"
        linked_differently = stored.linked_with not in (None, self.taxonomy)
        takes_over = self.source not in (None, stored.source)
        if self.replace and (linked_differently or takes_over):
            return "updated"
        if new.digest != old.digest and (may_change or old.digest is None):
            return "noted"
        return "skipped"


def _same_input(claim: Claim, old: Stamp) -> bool:
    if old.digest is None:
        return claim.format_1_digest == old.content_digest
    # Adding a default location only fills in. Any other change of options could lose something.
    return claim.stamp.digest == old.digest and old.read_with in (claim.stamp.read_with, claim.read_with_no_place)


def judge(run: Run, side: Side, claims: Mapping[str, Claim], owner: Ownership) -> dict[str, Verdict]:
    """What loading these records would do."""
    query = (
        f"MATCH (n:{side}) WHERE n.id IN $ids "
        f"RETURN n.id, {STAMP}, n.source, n.linked_with, n.delisted, n.kept, n.counsellor"
    )
    stored = {
        id_: Stored(Stamp(*stamp), source, linked_with, bool(delisted), kept or (), counsellor)
        for id_, stamp, source, linked_with, delisted, kept, counsellor in run(query, ids=list(claims))
    }
    verdicts = {id_: owner.judge(claim, stored.get(id_)) for id_, claim in claims.items()}
    if side == "User":
        for id_ in erased_among(run, [id_ for id_ in claims if id_ not in stored]):
            verdicts[id_] = "erased"
    return verdicts


def conflict(side: Side, places: Sequence[str]) -> InputError:
    fix = either("--source that wrote them, or --replace", "source that wrote them, or replace=true")
    return ConflictError.listing(
        f"These would change a stored {NOUN[side]} that this load does not own. To update them, give the {fix}. "
        "If they are different records, give them other ids.",
        places,
    )
