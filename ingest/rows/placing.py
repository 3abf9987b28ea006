"""The places of a row, by its own cells and, where those leave a choice, by the other rows and the graph."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from cypher.core import limits
from cypher.core.entities import Place, Point
from ingest.readers.columns import Columns
from ingest.values.cells import cell, number
from ingest.values.places import gazetteer
from ingest.values.places.mentions import read_mentions
from ingest.values.places.settling import Context, census_of, contenders, is_within, settle

_PARTS = ("location", "city", "region", "country")
_PLACE_COLUMNS = Columns("Job")


class Address(NamedTuple):
    text: str
    region: str = ""
    country: str = ""
    point: Point | None = None


class Placed(NamedTuple):
    """`is_open` says that a name has several likely meanings, so that context may change the result."""

    places: tuple[Place, ...] = ()
    doubts: tuple[str, ...] = ()
    is_default: bool = False
    is_open: bool = False


def addresses_of(values: Mapping[str, Any]) -> tuple[Address, ...]:
    """A location may be text, an object with fields of its own, or a list of either."""
    location = values.get("location")
    listed = location if isinstance(location, list) and location else [location]
    found = []
    for item in listed[: limits.MAX_LINKS]:
        own = _fields_of(item) if isinstance(item, dict) else {"location": item}
        parts = {**values, "location": None, **own} if len(listed) == 1 or not isinstance(item, dict) else own
        text = ", ".join(dict.fromkeys(filter(None, (cell(parts.get(name)) for name in _PARTS[:2]))))
        region, country = (cell(parts.get(name)) for name in _PARTS[2:])
        found.append(Address(text, region, country, _point(parts) if len(listed) == 1 or own is parts else None))
    return tuple(address for address in dict.fromkeys(found) if any(address))


def _fields_of(item: Mapping[str, Any]) -> dict[str, Any]:
    fields = _PLACE_COLUMNS.values(item)
    if fields.keys().isdisjoint(_PARTS):
        return fields | {"location": item.get("name") or ", ".join(filter(None, map(cell, item.values())))}
    return fields


def _point(parts: Mapping[str, Any]) -> Point | None:
    if "latitude" not in parts:
        return None
    latitude, longitude = number(parts["latitude"]), number(parts.get("longitude"))
    if latitude is None or longitude is None:
        return None
    is_valid = abs(latitude) <= 90 and abs(longitude) <= 180 and (latitude or longitude)
    return Point(latitude, longitude) if is_valid else None


def as_written(addresses: Sequence[Address]) -> str:
    lines = (", ".join(dict.fromkeys(filter(None, address[:3]))) for address in addresses)
    return "; ".join(" ".join(line.split()) for text in lines for line in text.splitlines() if line.strip())


def place_row(addresses: Sequence[Address], context: Context) -> Placed:
    places: list[Place] = []
    doubts: list[str] = []
    is_open = is_ambiguous = False
    for address in addresses:
        reading = read_mentions(address.text, address.region, address.country)
        settled = settle(reading, context._replace(point=address.point))
        is_open = (
            is_open
            or bool(reading.faint)
            or any(len(contenders(mention, context.default)) > 1 for mention in reading.mentions)
        )
        is_only_an_area = settled.places and not (settled.places[0].point or settled.doubts)  # the point is its middle
        if not is_only_an_area and (at_point := _at_point(settled.places, address.point)):
            places.append(at_point)
        else:
            places += settled.places
            doubts += settled.doubts
            is_ambiguous = is_ambiguous or settled.is_ambiguous
    default = context.default
    if default.country and not is_ambiguous and all(is_within(default, place) for place in places):
        return Placed((default,), tuple(doubts), is_default=places != [default], is_open=is_open)
    return Placed(tuple(dict.fromkeys(places)), tuple(doubts), is_open=is_open)


place_row_alone = lru_cache(maxsize=1 << 16)(place_row)  # in a context with no census


def _at_point(places: Sequence[Place], point: Point | None) -> Place | None:
    """The town that the text names, or else the nearest, at the row's own coordinates."""
    town = gazetteer.nearest_town(point) if point and len(places) < 2 else None
    if town is None or (places and places[0].country != town.place.country):
        return None
    return (places[0] if places and places[0].city else town.place)._replace(point=point)


class Surroundings:
    """Where the other records of a load lie, and the graph's. `stored` is called only if a name needs it."""

    def __init__(self, stored: Callable[[], Iterable[tuple[Place, int]]] = tuple) -> None:
        self._stored = stored
        self._earlier: Counter[str] = Counter()
        self._certain: set[Place] = set()
        self._likely: set[Place] = set()

    def note(self, placed: Placed) -> None:
        if not placed.is_default:
            (self._likely if placed.is_open else self._certain).update(placed.places)

    def end_file(self) -> Callable[[Context, Placed], Context]:
        """Gives the whole context for a row of the file that has ended. Each place counts once, but not for itself."""
        certain, in_file = self._certain, census_of((place, 1) for place in self._certain | self._likely)
        earlier = self._earlier.copy()
        self._earlier += in_file
        self._certain, self._likely = set(), set()

        def widened(context: Context, placed: Placed) -> Context:
            own = census_of((place, 1) for place in placed.places if place not in certain and not placed.is_default)
            return context._replace(
                in_file=lambda key: in_file[key] - own[key], censuses=[lambda key: earlier[key] + self.in_graph(key)]
            )

        return widened

    def in_graph(self, key: str) -> int:
        return self._stored_census[key]

    @cached_property
    def _stored_census(self) -> Counter[str]:
        return census_of(self._stored())
