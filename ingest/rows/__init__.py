"""One row's cells to its typed parts: places, conditions, and what only a job has."""
