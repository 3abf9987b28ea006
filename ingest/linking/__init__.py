"""Phrases to skills, and titles to occupations."""
