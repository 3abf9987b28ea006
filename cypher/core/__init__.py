"""What every layer shares. Nothing here talks to Neo4j."""
