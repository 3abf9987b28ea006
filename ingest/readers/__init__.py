"""Bytes to rows or text: tables, documents, ESCO and feeds."""
