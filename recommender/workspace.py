"""What actions work on."""

import threading

from cypher.core.local_files import LocalFiles
from cypher.core.settings import Settings
from cypher.opening import open_graph
from ingest import upgrading
from ingest.knowledge import Knowledge
from models.ranking.scorer import Scorer
from models.serving import Serving


class Workspace:
    """An open graph, with the local copies of its taxonomy and its model. Safe to share between threads."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.graph = open_graph(settings, upgrading.STEPS)
        self.files = LocalFiles(settings)
        self.serving = Serving(self.graph, self.files)
        self.loading = threading.Lock()
        self._knowledge: Knowledge | None = None

    def knowledge(self) -> Knowledge:
        known = self._knowledge
        self._knowledge = known.current() if known else Knowledge(self.graph, self.files, self.graph.state())
        return self._knowledge

    def scorer(self) -> Scorer:
        return self.serving.scorer()
