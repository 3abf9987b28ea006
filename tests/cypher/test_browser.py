from urllib.parse import parse_qs, urlsplit

from cypher.store.named_queries import named_queries
from tests.support import chromium_page, cli, cli_json


def test_browser_draws_a_new_persons_paths_plays_the_guide_and_asks_nothing_of_the_outside(small, shared_home):
    small.ingest(users=[{"id": "newcomer", "skills": ["SQL"]}])
    small.query("MATCH (:User {id: 'newcomer'})-[r:recommended]->() DELETE r", write=True)  # as after a large load
    person, guide = (cli_json(shared_home, "db", "browser", *more)["url"] for more in (["--user", "newcomer"], []))
    assert all(words in cli(shared_home, "db", "browser", "--user", "newcomer").stderr for words in ("press", guide))
    outside = []

    def note_and_stop(route):
        outside.append(route.request.url)
        route.abort()

    with chromium_page() as page:
        page.context.route(lambda url: urlsplit(url).hostname != "localhost", note_and_stop)
        page.on("websocket", lambda socket: urlsplit(socket.url).hostname == "localhost" or outside.append(socket.url))
        page.goto(person)
        page.get_by_test_id("password").fill(small.workspace.graph.connection.password)
        page.get_by_test_id("connect").click()
        page.get_by_text("You are connected").or_(page.get_by_text("Connected to Neo4j")).first.wait_for()
        page.get_by_test_id("editor-Run").click()
        page.locator('g.node circle[fill="#F2B134"]').wait_for()
        assert page.locator('g.node circle[fill="#1F6F8B"]').count() == 3
        for pasted, expected in (
            (f":play {parse_qs(urlsplit(guide).query)['arg'][0]}", "Each slide has one query"),
            (named_queries()["skill-gaps"].text, "requires_skill]->(s:Skill)"),
        ):
            page.locator("#monaco-main-editor textarea").focus()
            page.keyboard.insert_text(pasted)
            page.get_by_test_id("editor-Run").click()
            page.get_by_test_id("frame").first.get_by_text(expected[:14]).first.wait_for(state="attached")
    assert outside == []
