"""Neo4j: the local server, the store, and every Cypher statement that careerkg runs."""

import os

# Libraries read these as they load, so they are set by the package that all of ours import first.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1", RAY_USAGE_STATS_ENABLED="0")
