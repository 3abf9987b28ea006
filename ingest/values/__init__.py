"""Cells to values: pay, dates, places and terms."""
