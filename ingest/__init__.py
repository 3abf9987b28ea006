"""Files to records to graph: tables, ESCO, CV documents, and linking text to skills."""
