"""Neo4j: the local server, the store, and every Cypher statement that careerkg runs."""
