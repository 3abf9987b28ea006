"""Scoring, without torch. Training, serving, evaluation and explanations all score through here."""
