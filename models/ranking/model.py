"""A trained model as serving sees it, and its stored form: tables and an ONNX network, with no torch."""

from dataclasses import asdict, dataclass
from typing import Any

from cypher.core.local_files import Arrays, Bundle
from cypher.core.vectors import Floats
from cypher.store.models import Manifest
from ingest.linking.encoder import Encoder
from models.ranking.embedder import Catalogue, Coverage, Embedder, Lists, Lookup, Network, TextSpace
from models.ranking.features import FEATURES
from models.ranking.fit import Appeal, Fit
from models.ranking.strength import Strength

LAYOUT = 4  # raise it when `to_bundle` changes: published models are then trained again


def can_serve(manifest: Manifest) -> bool:
    return manifest.layout == LAYOUT and FEATURES.keys() >= set(manifest.features)


@dataclass(frozen=True)
class Card:
    """How a model was made."""

    seed: int
    recipe: dict[str, Any]
    encoder: str
    trained_on: dict[str, int]
    held_out_jobs: int
    feedback: int
    fit_weights: dict[str, float]
    weights_from: str
    trial: dict[str, float]  # of learnt weights against the defaults, on the latest events; empty if there was none
    curves: dict[str, list[float]]


@dataclass(frozen=True)
class Model:
    """`version` is empty until it is published."""

    embedder: Embedder
    cells: Floats
    fit: Fit
    redundancy: Floats
    strength: Strength
    card: Card
    version: str = ""

    @property
    def manifest(self) -> Manifest:
        return Manifest(LAYOUT, [feature.name for feature in self.fit.features])

    def to_bundle(self) -> Bundle:
        embedder, catalogue = self.embedder, self.embedder.catalogue
        document = {
            "ids": catalogue.ids,
            "labels": catalogue.labels,
            "origins": catalogue.origins,
            "unseen_rarity": catalogue.unseen_rarity,
            "strength": asdict(self.strength),
            "card": asdict(self.card),
        }
        arrays: Arrays = {
            "isco": catalogue.isco,
            "rarity": catalogue.rarity,
            "essential": catalogue.essential,
            "occupation_rows": catalogue.occupation_rows,
            "covered": catalogue.coverage.skills.values,
            "covered_ends": catalogue.coverage.skills.ends,
            "trades": catalogue.coverage.trades.values,
            "trade_ends": catalogue.coverage.trades.ends,
            "is_general": catalogue.coverage.is_general,
            "text_mean": embedder.text.mean,
            "text_axes": embedder.text.axes,
            "table": embedder.table,
            "student": embedder.student.content,
            "cells": self.cells,
            "employers": self.fit.appeal.employers,
            "appeal": self.fit.appeal.values,
            "redundancy": self.redundancy,
        }
        return Bundle(document, arrays)

    @classmethod
    def from_bundle(
        cls, bundle: Bundle, *, version: str, manifest: Manifest, encoder: Encoder, lookup: Lookup
    ) -> Model:
        document, arrays = bundle
        catalogue = Catalogue(
            ids=document["ids"],
            labels=document["labels"],
            origins=document["origins"],
            isco=arrays["isco"],
            rarity=arrays["rarity"],
            unseen_rarity=document["unseen_rarity"],
            essential=arrays["essential"],
            occupation_rows=arrays["occupation_rows"],
            coverage=Coverage(
                skills=Lists(arrays["covered"], arrays["covered_ends"]),
                trades=Lists(arrays["trades"], arrays["trade_ends"]),
                is_general=arrays["is_general"],
            ),
        )
        embedder = Embedder(
            catalogue=catalogue,
            text=TextSpace(arrays["text_mean"], arrays["text_axes"]),
            table=arrays["table"],
            student=Network(arrays["student"]),
            encoder=encoder,
            lookup=lookup,
        )
        card = Card(**document["card"])
        return cls(
            embedder=embedder,
            cells=arrays["cells"],
            fit=Fit(
                [FEATURES[name] for name in manifest.features],
                card.fit_weights,
                Appeal(arrays["employers"], arrays["appeal"]),
            ),
            redundancy=arrays["redundancy"],
            strength=Strength(**document["strength"]),
            card=card,
            version=version,
        )
