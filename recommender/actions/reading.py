"""What the interfaces need read before they can ask: a document's text, and a typed list of names."""

from ingest.readers.documents import document_text, read_document
from ingest.values.cells import names

__all__ = ["document_text", "names", "read_document"]
