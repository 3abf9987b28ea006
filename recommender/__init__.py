"""careerkg's Python API. Start with `CareerKG`."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from cypher.core.errors import CareerKGError
from cypher.core.filters import Filters
from cypher.core.settings import Settings

if TYPE_CHECKING:
    from recommender.api import CareerKG
    from recommender.sheets import to_frame
    from recommender.subjects import Person

__all__ = ["CareerKG", "CareerKGError", "Filters", "Person", "Settings", "to_frame"]
_LAZY = {"CareerKG": "recommender.api", "Person": "recommender.subjects", "to_frame": "recommender.sheets"}


def __getattr__(name: str) -> Any:
    """Loaded on first use, so that `careerkg --help` need not import the driver."""
    if name not in _LAZY:
        raise AttributeError(name)
    return getattr(import_module(_LAZY[name]), name)
