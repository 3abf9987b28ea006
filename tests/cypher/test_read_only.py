import socket

import pytest

from cypher.core.errors import InputError
from tests.support import cli, cli_json


@pytest.mark.parametrize(
    "query",
    [
        "CREATE (:Note)",
        "profile CREATE (:Note)",
        "CREATE INDEX FOR (n:Note) ON n.text",
        "/* SHOW */ CREATE USER someone SET PASSWORD 'not-a-real-one'",
        "TERMINATE TRANSACTIONS 'neo4j-transaction-0'",
        "SHOW TRANSACTIONS YIELD transactionId AS id WHERE false terminate transaction id YIELD message RETURN message",
        "CALL dbms.killConnection('none')",
        "CALL db.clearQueryCaches",
        "CALL db.stats.collect('QUERIES')",
        "RETURN CASE WHEN rand() < 2 THEN COUNT { CALL `dbms`.killConnection ('none') YIELD message RETURN 1 } END",
    ],
)
def test_whatever_does_more_than_read_needs_write(sample, query):
    with pytest.raises(InputError, match="Add --write"):
        sample.query(query)


@pytest.mark.parametrize(
    "query",
    [
        "LOAD CSV FROM '{url}' AS row RETURN row",
        "RETURN CASE WHEN rand() < 2 THEN "
        "COUNT {{ WITH '\"`' AS `'`, \"\\\\\" AS b LOAD CSV FROM $url AS c RETURN 1 }} END",
        "load /**/ csv WITH HEADERS FROM $url AS row RETURN row",
        "RETURN CASE WHEN rand() < 2 THEN COLLECT {{ load\ncsv FROM '{url}' AS row RETURN row }} END",
    ],
)
def test_no_address_is_fetched(sample, query):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/rows.csv"
        with pytest.raises(InputError, match="fetches"):
            sample.query(query.format(url=url), {"url": url})
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SHOW DATABASES YIELD name WHERE name = 'neo4j'", "neo4j"),
        ("// who\n show current user YIELD user", "neo4j"),
        ("CALL dbms.components() YIELD edition RETURN edition", "community"),
        ("CALL db.labels() YIELD label WHERE label = 'Job' RETURN label", "Job"),
        ("PROFILE MATCH (u:User) RETURN count(u)", 120),
        ("/* why */ CYPHER runtime=slotted profile RETURN 1", 1),
        ("RETURN 'LOAD CSV and TERMINATE TRANSACTIONS, as text'", "LOAD CSV and TERMINATE TRANSACTIONS, as text"),
    ],
)
def test_whatever_only_reads_runs(sample, query, expected):
    assert [list(row.values()) for row in sample.query(query)] == [[expected]]


def test_write_allows_a_change_and_bad_cypher_is_named(empty, shared_home):
    assert "Invalid input" in cli(shared_home, "query", "MATCH (", status=1).stderr
    created = cli_json(shared_home, "query", "--write", "CREATE (n:Note {n: $n}) RETURN n.n AS n", "--param", "n=3")
    assert created == empty.query("MATCH (n:Note) RETURN n.n AS n") == [{"n": 3}]
