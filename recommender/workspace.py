"""What actions work on, and on whose behalf."""

import copy
import threading
from typing import Self

from cypher.core.accounts import Actor
from cypher.core.local_files import LocalFiles
from cypher.core.settings import Settings
from cypher.opening import open_graph
from ingest import upgrading
from ingest.knowledge import Knowledge
from models.ranking.scorer import Scorer
from models.serving import Serving


class Workspace:
    """An open graph, with the local copies of its taxonomy and its model. Safe to share between threads.

    With no `actor` it is the operator's, who has the database itself and may do anything.
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.graph = open_graph(settings, upgrading.STEPS)
        self.files = LocalFiles(settings)
        self.serving = Serving(self.graph, self.files)
        self.loading = threading.Lock()
        self.actor: Actor | None = None
        self._knowledge: list[Knowledge] = []  # the latest, in a list that all actors' copies share

    def for_actor(self, actor: Actor) -> Self:
        own = copy.copy(self)
        own.actor = actor
        return own

    def knowledge(self) -> Knowledge:
        known = self._knowledge
        current = known[0].current() if known else Knowledge(self.graph, self.files, self.graph.state())
        known[:] = [current]
        return current

    def scorer(self) -> Scorer:
        return self.serving.scorer()
