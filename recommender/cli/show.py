"""Results in the terminal."""

import shutil
import textwrap
from collections.abc import Iterable, Sequence
from typing import Any

import click
from more_itertools import map_reduce

from recommender.cli.common import printable
from recommender.results import (
    Candidates,
    Checked,
    Explanation,
    GraphPath,
    Need,
    ProfileView,
    Recommendations,
    Requirement,
    Summary,
    Terms,
    Vacancy,
)

_COLOURS = {"strong": "green", "fair": "yellow", "weak": "red", "met": "green", "unknown": "yellow", "unmet": "red"}
_LONGEST_NOTE = 200  # characters, in a list
Cell = object | tuple[str, str]  # text, or text and its style


def _print(renderable: Any) -> None:
    from rich.console import Console

    Console(width=shutil.get_terminal_size((120, 24)).columns).print(renderable)


def _text(cell: Cell) -> Any:
    from rich.text import Text

    text, style = cell if isinstance(cell, tuple) else (cell, "")
    return Text(printable("" if text is None else text), style=style)


def line(text: str, style: str = "") -> None:
    _print(_text((text, style)))


def table(headers: Sequence[str], rows: Iterable[Sequence[Cell]], spaced: bool = False) -> None:
    from rich import box
    from rich.table import Table

    grid = Table(box=box.HORIZONTALS if spaced else box.SIMPLE_HEAD, show_lines=spaced, pad_edge=False)
    for header in headers:
        grid.add_column(_text(header), overflow="fold")
    for row in rows:
        grid.add_row(*map(_text, row))
    _print(grid)


def some(labels: Sequence[str], most: int = 4) -> str:
    shown = "; ".join(labels[:most]) or "none"
    return f"{shown} (+{len(labels) - most} more)" if len(labels) > most else shown


def lines(*texts: str | None) -> str:
    return "\n".join(filter(None, texts))


def about(job: Vacancy, terms: Terms, checked: Checked | None = None) -> str:
    """A job in a few lines, without the way to apply."""
    facts = ", ".join([job.job, *terms.words, *(checked.distance_words if checked else ()), *job.posting_words])
    kept = (f"{header}: {_short(text)}" for header, text in job.kept.items())
    asks = f"Asks: {'; '.join(job.asks)}" if job.asks else None
    return lines(job.title, job.employer, facts, *kept, _checks(checked) if checked else asks)


def _checks(checked: Checked) -> str:
    by_status = map_reduce(checked.checks, lambda check: check.status_name, lambda check: check.words, "; ".join)
    return lines(*(f"{status}: {words}" for status, words in by_status.items()))


def _short(text: str) -> str:
    return textwrap.shorten(text, _LONGEST_NOTE, placeholder="…")


def way_to_apply(job: Vacancy, lead: str = "") -> None:
    """On a line of its own and not folded, so that a terminal can open the link."""
    if way := job.url or (job.how_to_apply and _short(job.how_to_apply)):
        click.echo(printable(f"{lead}Apply: {way}"))


def place(as_read: str | None) -> None:
    if as_read:
        line(f"Only in {as_read}.", "dim")


def requirements(asked: Sequence[Requirement]) -> None:
    sources = {"column": "the publisher's column: ", "title": "the title: ", "implied": "implied by: ", "text": ""}
    if asked:
        table(["Requirement", "From"], [(each.words, f"{sources[each.basis]}“{each.evidence}”") for each in asked])


def recommendations(result: Recommendations) -> None:
    line(f"Jobs for {result.user or 'this profile'}", "bold")
    place(result.place)
    if result.recommendations:
        rows = [
            (
                r.rank,
                about(r, r.terms, r),
                f"{r.q_value:.3f}",
                (r.strength, _COLOURS[r.strength]),
                r.reason,
                some(r.missing_skills),
            )
            for r in result.recommendations
        ]
        table(["#", "Job", "Q-value", "Match", "Why", "Missing skills"], rows, spaced=True)
    for job in result.recommendations:
        way_to_apply(job, f"{job.rank}. ")
    for note in result.notes:
        line(note, "yellow")


def candidates(result: Candidates) -> None:
    line(f"Candidates for {result.title}{f' at {result.employer}' if result.employer else ''} ({result.job})", "bold")
    if result.asks:
        line(f"Asks: {'; '.join(result.asks)}")
    place(result.place)
    rows = [
        (
            c.rank,
            lines(c.user, ", ".join([*c.terms.words, *c.distance_words]), _checks(c)),
            f"{c.fit:.3f}",
            (c.strength, _COLOURS[c.strength]),
            c.reason,
            some(c.missing_skills),
        )
        for c in result.candidates
    ]
    if rows:
        table(["#", "Person", "Fit", "Match", "Why", "Missing skills"], rows, spaced=True)
    else:
        line("Nobody with known skills passes the filters.")


def path_text(path: GraphPath) -> str:
    arrows = (f" -{r.type}-> " if r.forward else f" <-{r.type}- " for r in path.relations)
    return path.nodes[0].label + "".join(arrow + node.label for arrow, node in zip(arrows, path.nodes[1:], strict=True))


def _bar(value: float, largest: float) -> tuple[str, str]:
    cells = round(12 * abs(value) / largest)
    return (" " * 12 + "│" + "█" * cells, "green") if value >= 0 else (("█" * cells).rjust(12) + "│", "red")


def explanation(result: Explanation) -> None:
    rank = f", place {result.rank}" if result.rank else ""
    line(f"{result.title} ({result.job}): Q-value {result.q_value:.3f}{rank}", "bold")
    if facts := ", ".join(
        filter(None, [result.employer, *result.terms.words, *result.distance_words, *result.posting_words])
    ):
        line(facts)
    way_to_apply(result)
    place(result.place)
    line(" ".join(filter(None, [result.sentence, result.why_not])))
    if result.checks:
        table(
            ["", "Check", "From the advert"],
            [((c.status_name, _COLOURS[c.status]), c.words, c.evidence) for c in result.checks],
        )
    if preferred := [each.label for each in result.requirements if not each.essential]:
        line(f"Preferred: {'; '.join(preferred)}")
    if result.needs:
        table(["", "Skill", "The advert asks", "The CV shows"], map(_need, result.needs))
    for note in result.notes:
        line(note, "yellow")
    for path in result.paths:
        line(f"  {path_text(path)}")
    if result.contributions:
        _contributions(result)


def _need(need: Need) -> list[Cell]:
    shown = need.held.evidence if need.held and need.status != "occupation" else None
    return [(need.status_name, "green" if need.held else "red"), need.label, need.asks, lines(need.answer, shown)]


def _contributions(result: Explanation) -> None:
    shown = result.main_contributions
    largest = max(abs(c.value) for c in shown) or 1
    headers = ["Contribution", "", "LIME" if result.method == "lime" else "SHAP"]
    rows: list[list[Cell]] = [[c.label, _bar(c.value, largest), f"{c.value:+.3f}"] for c in shown]
    if result.lime:
        lime = {(c.kind, c.id): f"{c.value:+.3f}" for c in result.lime}
        headers.append("LIME")
        for row, contribution in zip(rows, shown, strict=True):
            row.append(lime.get((contribution.kind, contribution.id)))
    table(headers, rows)


def profile(result: ProfileView) -> None:
    if result.facts:
        table(["Fact", "", "Evidence"], [(fact.name, fact.label, fact.note) for fact in result.facts])
    for name, found in (("Occupation", result.occupations), ("Skill", result.skills)):
        if found:
            table(
                [name, "Confidence", "Evidence"],
                [(f.label, f"{f.confidence:.2f}", "inferred from skills" if f.inferred else f.evidence) for f in found],
            )
        else:
            line(f"No {name.lower()} found.")
    requirements(result.requirements)


def summary(result: Summary) -> None:
    for name, mapping in result.columns.items():
        line(f"{name}: " + ", ".join(f"{field} = {header}" for field, header in mapping.items()), "dim")
    table(
        ["", "Added", "Updated", "Unchanged"],
        [(name, *(f"{n:,}" for n in counts.values())) for name, counts in result.counts.items()],
    )
    facts = {
        "Skills that the taxonomy lacks, added as their own": result.new_skills,
        "ESCO links skipped, since they name a concept that is not in the download": result.skipped_links,
        "Jobs past their closing date, which are not offered (--as-of DATE looks back)": result.expired,
        "Jobs closed because the feed no longer lists them": result.closed,
        f"People with no known skill, occupation or goal ({some(result.empty)})": len(result.empty),
    }
    for text, count in facts.items():
        if count:
            line(f"{text}: {count:,}")
    if result.read_as:
        line(f"Read by meaning: {some([f'{name} as {label}' for name, label in result.read_as.items()], 20)}")
    for warning in result.warnings[:20]:
        line(warning, "yellow")
    if len(result.warnings) > 20:
        line(f"... and {len(result.warnings) - 20:,} more; --json lists them all.", "yellow")
    for problem in result.unreadable:
        line(f"Not loaded: {problem}", "red")


def evaluation(result: dict[str, Any]) -> None:
    line(
        f"At k = {result['k']}, over {result['queries']:,} queries, with 95% "
        f"intervals. Relevance is from {result['relevance']}."
    )
    names = {"ndcg": "nDCG", "precision": "Precision", "recall": "Recall", "f1": "F1", "mrr": "MRR"}
    shares = {"coverage": "Coverage", "near_duplicates": "Near-duplicates", "paper_overlap": "Paper's measure"}
    rows = [
        [
            ranker,
            *("{mean:.3f}\n{low:.2f}–{high:.2f}".format(**m[name]) for name in names),
            *(f"{m[name]:.1%}" for name in shares),
        ]
        for ranker, m in result["rankers"].items()
    ]
    table(["Ranker", *names.values(), *shares.values()], rows, spaced=True)
    if links := result.get("link_prediction"):
        line("Link prediction by TransE on an 85/15 split: MRR {mrr:.3f}, hits@10 {hits_at_10:.3f}.".format(**links))
    if checked := result.get("faithfulness"):
        line(
            f"Over {checked['people']} people, removing the three top-credited skills moves the fit "
            f"{checked['shap_ratio']:.1f} (SHAP) and {checked['lime_ratio']:.1f} (LIME) times as much as three at "
            f"random. The two agree with a rank correlation of {checked['rank_correlation']:.2f}."
        )
