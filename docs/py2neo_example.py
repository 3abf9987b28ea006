"""Reads a person's stored ranking with py2neo: python docs/py2neo_example.py user_99.

Needs the py2neo extra, NEO4J_URI and NEO4J_PASSWORD.
"""

import os
import sys

from py2neo import Graph

graph = Graph(os.environ["NEO4J_URI"], auth=(os.environ.get("NEO4J_USERNAME", "neo4j"), os.environ["NEO4J_PASSWORD"]))
query = "MATCH (:User {id: $user})-[r:recommended]->(j:Job) RETURN r.rank, j.id, j.title ORDER BY r.rank"
for rank, job, title in graph.run(query, user=sys.argv[1]):
    print(rank, job, title)
