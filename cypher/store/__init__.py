"""The connection to the graph, and the statements that read and write it."""
