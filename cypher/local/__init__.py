"""The Neo4j server that careerkg runs for itself."""
