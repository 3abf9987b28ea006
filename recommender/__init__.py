"""careerkg's Python API. Start with `CareerKG`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from cypher.errors import CareerKGError
    from models.facets import Filters
    from recommender.api import CareerKG
    from recommender.people import Person

__all__ = ["CareerKG", "CareerKGError", "Filters", "Person"]
_MODULES = dict(zip(__all__, ["recommender.api", "cypher.errors", "models.facets", "recommender.people"], strict=True))


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that `careerkg --help` and `db status` need not import the driver."""
    if name not in _MODULES:
        raise AttributeError(name)
    return getattr(import_module(_MODULES[name]), name)
