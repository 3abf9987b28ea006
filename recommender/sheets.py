"""Answers as rows, for a spreadsheet or a DataFrame."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, TextIO

from cypher.core.errors import InputError
from recommender.results import Candidate, Candidates, Recommendation, Recommendations

if TYPE_CHECKING:
    from pandas import DataFrame

Row = dict[str, Any]
_OF_A_MATCH = ("strength", "distance_km", "reason", "not_met", "check_first", "matched_skills", "missing_skills")
_OF_A_JOB = ("job", "title", "employer", "url", "how_to_apply", "location", "salary", "employment_type", "closes")
JOB_COLUMNS = ("user", "rank", *_OF_A_JOB, "q_value", *_OF_A_MATCH)
CANDIDATE_COLUMNS = ("job", "title", "rank", "user", "counsellor", "location", "fit", *_OF_A_MATCH)
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]+")
# Where a spreadsheet may start a cell, since some split at semicolons, and what it then takes for a formula.
_FORMULA = re.compile(r"""(^|;)(?=[\s"]*[=+\-@＝＋－＠])""")


def job_rows(results: Iterable[Recommendations]) -> Iterator[Row]:
    for result in results:
        for job in result.recommendations:
            yield _row(JOB_COLUMNS, job, user=result.user)


def candidate_rows(result: Candidates) -> Iterator[Row]:
    return (_row(CANDIDATE_COLUMNS, each, job=result.job, title=result.title) for each in result.candidates)


def _row(columns: Sequence[str], match: Recommendation | Candidate, **more: str | None) -> Row:
    checks = {
        column: [check.words for check in match.checks if check.status == status]
        for column, status in (("not_met", "unmet"), ("check_first", "unknown"))
    }
    fields = vars(match.terms) | vars(match) | checks | more
    return {name: "; ".join(value) if isinstance(value := fields[name], list) else value for name in columns}


def write_csv(file: TextIO, columns: Sequence[str], rows: Iterable[Row]) -> None:
    """A text that would be a formula gets an apostrophe before it."""
    writer = csv.DictWriter(file, columns)
    writer.writeheader()
    writer.writerows({name: _as_text(value) for name, value in row.items()} for row in rows)


def _as_text(value: object) -> object:
    return _FORMULA.sub(r"\1'", _CONTROL.sub(" ", value)) if isinstance(value, str) else value


def to_frame(answer: Recommendations | Candidates | Iterable[Recommendations]) -> DataFrame:
    """A row for each job that `recommend` or `recommend_all` gives, or for each of the `candidates`."""
    from pandas import DataFrame

    if isinstance(answer, Candidates):
        return DataFrame(candidate_rows(answer), columns=CANDIDATE_COLUMNS)
    results = list(answer) if isinstance(answer, Iterable) else [answer]
    if not all(isinstance(each, Recommendations) for each in results):
        raise InputError("to_frame takes what recommend, recommend_all or candidates gives. Pass a query's to pandas.")
    return DataFrame(job_rows(results), columns=JOB_COLUMNS)
