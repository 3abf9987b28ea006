"""Text to the phrases that may be linked."""
