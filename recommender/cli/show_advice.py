"""Advice in the terminal."""

from collections.abc import Sequence

import click

from recommender.cli.common import printable
from recommender.cli.show import line, lines, place, some, table
from recommender.results import Advice, Course, Step


def advice(result: Advice) -> None:
    place(result.place)
    if result.openings:
        rows = [
            (
                each.label,
                each.words,
                some([f"{job.title} ({job.job})" for job in each.jobs], 3),
            )
            for each in result.openings
        ]
        table(["To gain", "Why", "Jobs"], rows, spaced=True)
    for each in result.openings:
        _courses(each.label, each.courses)
    for note in result.notes:
        line(note, "yellow")
    if result.start:
        inferred = " (inferred from skills)" if result.start.inferred else ""
        line(f"Route from {result.start.label}{inferred}", "bold")
        steps = [
            (number, lines(step.label, *step.words), step.open_jobs, _training(step))
            for number, step in enumerate(result.route, 1)
        ]
        table(["Step", "Occupation", "Open jobs", "To gain"], steps, spaced=True)
    for step in result.route:
        _courses(step.label, step.courses)


def _training(step: Step) -> str:
    return lines(*step.qualifications, *step.skills_to_gain, step.nothing_to_gain)


def _courses(subject: str, courses: Sequence[Course]) -> None:
    """Not folded, so that a terminal can open the link."""
    for course in courses:
        click.echo(printable(f"Course for {subject}: {course.words} {course.url or ''}".rstrip()))
