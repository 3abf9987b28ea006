"""Help with typing a skill or an occupation."""

from collections.abc import Sequence

from cypher.core.filters import check_k
from recommender import naming
from recommender.results import Found
from recommender.workspace import Workspace


def kind_of(occupations: bool) -> str:
    return "Occupation" if occupations else "Skill"


def suggest(workspace: Workspace, text: str, occupations: bool, k: int) -> list[Found]:
    check_k(k)
    return [Found(concept.id, concept.label) for concept in naming.suggest(workspace, kind_of(occupations), text, k)]


def readings(workspace: Workspace, names: Sequence[str], occupations: bool) -> list[str]:
    return [each.note for each in naming.read_names(workspace, kind_of(occupations), names) if each.note]
