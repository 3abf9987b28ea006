"""Neo4j Browser's style and guide, and links that open a query in it."""

import shutil
import zipfile
from html import escape
from pathlib import Path
from urllib.parse import quote

from cypher.store.named_queries import named_queries

STYLE = Path(__file__).parents[1] / "style.grass"
# Left to itself, Browser reports to Sentry, Segment and Canny, and fetches fonts and news.
CONTENT_SECURITY_POLICY = (
    "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; font-src 'self' data:; "
    "base-uri 'none'; object-src 'none'; frame-ancestors 'none'; "
    "connect-src 'self' ws://localhost:{bolt} ws://127.0.0.1:{bolt}"
)


def guide() -> str:
    slides = [
        "<h3>careerkg</h3><p>People (<code>User</code>) and jobs meet through skills and occupations. "
        "Each person's best jobs are joined to them by <code>recommended</code>.</p>"
        "<p>Each slide has one query. Click it, change the ids, and run it.</p>",
    ]
    for query in named_queries().values():
        code = f'<pre class="code runnable">{escape(query.inlined())}</pre>'
        slides.append(f"<h3>{escape(query.name)}</h3><p>{escape(query.purpose)}</p>{code}")
    body = "".join(f'<slide class="row-fluid"><div class="col-sm-12">{slide}</div></slide>' for slide in slides)
    return f'<article class="guide"><carousel class="deck container-fluid">{body}</carousel></article>'


def with_guide(browser_jar: Path, target: Path) -> Path:
    """A copy of Browser's jar that also serves our guide and style, since the server offers no other static files."""
    shutil.copyfile(browser_jar, target)
    with zipfile.ZipFile(target, "a") as jar:
        jar.writestr("browser/careerkg.html", guide())
        jar.write(STYLE, "browser/careerkg.grass")
    return target


def browser_url(http: int, bolt: int, user: str | None) -> str:
    """Browser loads guides only from the name localhost."""
    base = f"http://localhost:{http}/browser/"
    command, argument = "play", f"{base}careerkg.html"
    if user:
        command, argument = "edit", named_queries()["person-graph"].inlined(user=user)
    return f"{base}?dbms=bolt://neo4j@localhost:{bolt}&cmd={command}&arg={quote(argument, safe='')}"
