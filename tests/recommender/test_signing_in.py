"""Sign-ins, guessing, other sites, API keys, the audit trail, and a proxy that adds TLS."""

import socket
import ssl
import threading
from contextlib import contextmanager, suppress

import httpx
import pytest
import trustme
from click.testing import CliRunner

from cypher.core.errors import InputError
from recommender.actions import accounts, signing_in
from recommender.cli import main
from recommender.web.access import COOKIE, Access
from tests.recommender.staff import PASSWORD, hire, sign_in_on_screen, signed_in
from tests.support import chromium_page, cli, cli_json, everything_stored, service


@pytest.fixture
def url(small):
    hire(small)
    small.assign(["user_1"], "cleo")
    with service(small) as address:
        yield address


def is_in(http):
    return http.get("/api/health").status_code == 200


def test_loopback_is_open_until_the_first_account_and_the_token_is_an_admin_s_key(small, shared_home):
    def add(name, role):
        arguments = ["account", "add", name, "--role", role]
        return CliRunner().invoke(main, arguments, input=f"{PASSWORD}\n", env={"CAREERKG_HOME": str(shared_home)})

    token = "a-token-for-these-tests"
    with service(small) as plain, service(small, token) as guarded:
        assert httpx.get(f"{plain}/api/user?user=user_1").status_code == 200
        assert "first account must be an admin" in add("cleo", "counsellor").stderr
        assert add("Ada", "admin").exit_code == 0
        assert "already an account" in add("ada", "admin").stderr
        assert httpx.get(f"{plain}/api/user?user=user_1").status_code == 401
        assert httpx.get(f"{guarded}/api/audit", headers={"Authorization": f"Bearer {token}"}).status_code == 200
        with signed_in(guarded, "ADA ") as ada:
            assert is_in(ada)
    assert "only admin" in cli(shared_home, "account", "change", "ada", "--disable", status=1).stderr
    assert PASSWORD.encode() not in everything_stored(small)


def test_a_service_beyond_loopback_is_never_open():
    with pytest.raises(InputError, match="account add"):
        Access.for_address("127.0.0.1", ["jobs.example"], lambda: False)
    assert not Access.for_address("0.0.0.0", [], lambda: True).is_local


@pytest.mark.parametrize("ageing", ["k.used = k.used - duration('PT61M')", "k.created = k.created - duration('PT13H')"])
def test_a_sign_in_expires(url, small, ageing):
    with signed_in(url, "cleo") as cleo:
        assert is_in(cleo)
        small.workspace.graph.write(f"MATCH (k:CareerKGSecret) SET {ageing}")
        assert not is_in(cleo)
        assert cleo.get("/person?user=user_1").headers["location"] == "/sign-in?then=%2Fperson%3Fuser%3Duser_1"


def test_signing_out_a_new_password_and_disabling_each_end_a_sign_in(url, small):
    with signed_in(url, "cleo") as cleo, signed_in(url, "cleo") as elsewhere, signed_in(url, "rex") as rex:
        secret = cleo.cookies[COOKIE]
        assert secret.encode() not in everything_stored(small)
        cleo.post("/sign-out")
        assert httpx.get(f"{url}/api/health", cookies={COOKIE: secret}).status_code == 401
        assert elsewhere.post("/account/password", data={"current": "wrong", "new": "x" * 12}).status_code == 422
        elsewhere.post("/account/password", data={"current": PASSWORD, "new": "x" * 12})
        accounts.change(small.workspace, "rex", disabled=True)
        assert not (is_in(elsewhere) or is_in(rex))
        assert rex.post("/sign-in", data={"name": "rex", "password": PASSWORD}).status_code == 422


def test_guessing_is_slowed_alike_for_any_name_and_the_wait_ends(url, monkeypatch):
    def guess(name, password="wrong"):
        return httpx.post(f"{url}/sign-in", data={"name": name, "password": password}).status_code

    monkeypatch.setattr(signing_in, "FIRST_WAIT", 300)
    for name in ("cleo", "nobody"):
        assert [guess(name) for _ in range(6)] == [422] * 5 + [429]
    assert (guess("CLEO", PASSWORD), guess("otto", PASSWORD)) == (429, 303)
    monkeypatch.setattr(signing_in, "FIRST_WAIT", 0)
    assert guess("cleo", PASSWORD) == 303


def test_no_other_site_can_send_a_form_or_be_led_to(url, small):
    with signed_in(url, "cleo") as cleo:
        del cleo.headers["Origin"]
        for headers in ({"Origin": "http://elsewhere.example"}, {"Origin": "null"}, {}):
            assert cleo.post("/erase", data={"user": "user_1"}, headers=headers).status_code == 403
    assert small.profile("user_1").skills
    for then in ("https://elsewhere.example/", "//elsewhere.example", "/\\elsewhere.example", "///elsewhere.example"):
        answer = httpx.post(f"{url}/sign-in", data={"name": "cleo", "password": PASSWORD, "then": then})
        assert httpx.URL(url).join(answer.headers["location"]).host == "127.0.0.1"
        assert not answer.headers["location"].startswith(("//", "/\\"))


def test_a_key_has_its_account_s_role_makes_no_other_and_can_be_revoked(url, small, shared_home):
    key = cli_json(shared_home, "key", "add", "cleo", "--label", "crm")
    with httpx.Client(base_url=url, headers={"Authorization": f"Bearer {key['secret']}"}) as http:
        assert [http.get("/api/user", params={"user": user}).status_code for user in ("user_1", "user_2")] == [200, 404]
        assert http.post("/account", data={"label": "another"}).status_code == 403
        assert key["secret"].encode() not in everything_stored(small)
        cli(shared_home, "key", "revoke", key["id"])
        assert not is_in(http)
    assert cli_json(shared_home, "audit", "--user", "user_1")[0]["actor"] == "cleo (key: crm)"


def test_the_trail_says_who_saw_or_changed_whom_and_outlasts_an_erasure_without_the_id(url, small):
    def trail(user):
        return [(each.actor, each.deed) for each in reversed(accounts.trail(small.workspace, user, "", 1, 100))]

    with signed_in(url, "cleo") as cleo, signed_in(url, "otto") as otto:
        cleo.post("/api/user", json={"user": "one-of-a-kind", "skills": ["SQL"]})
        cleo.get("/person?user=one-of-a-kind")
        otto.get("/person?user=one-of-a-kind")
        assert cleo.patch("/api/user?user=one-of-a-kind", json={"facts": [{"kind": "level"}]}).status_code == 422
        cleo.post("/api/user/status?user=one-of-a-kind&status=placed")
        seen = [("cleo", "added"), ("cleo", "saw"), ("cleo", "saw"), ("otto", "was not allowed to see")]
        assert trail("one-of-a-kind") == [*seen, ("cleo", "changed the status of")]
        assert len(small.export_user("one-of-a-kind")["audit_trail"]) == 5
        cleo.delete("/api/user?user=one-of-a-kind")
    with signed_in(url, "ada") as ada:
        assert (ada.get("/person?user=a-slip").status_code, trail("a-slip")) == (404, [])
    assert trail("one-of-a-kind")[4:] == [("cleo", "changed the status of"), ("cleo", "erased")]
    assert b"one-of-a-kind" not in everything_stored(small)


@contextmanager
def tls_proxy(url):
    """It ends TLS and passes the bytes on, so the service is told nothing of https."""
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    trustme.CA().issue_cert("localhost").configure_cert(context)

    def pump(source, target):
        with suppress(OSError):
            while data := source.recv(65536):
                target.sendall(data)
        with suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)

    def relay(plain):
        with suppress(OSError), context.wrap_socket(plain, server_side=True) as outer:
            inner = socket.create_connection(("127.0.0.1", httpx.URL(url).port))
            threading.Thread(target=pump, args=(inner, outer), daemon=True).start()
            pump(outer, inner)

    def accept():
        with suppress(OSError):
            while True:
                threading.Thread(target=relay, args=(listener.accept()[0],), daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield f"https://localhost:{listener.getsockname()[1]}"


def test_behind_a_proxy_that_adds_tls_the_cookie_is_secure_and_no_link_leaves_it(url, small):
    with tls_proxy(url) as outside, chromium_page(ignore_https_errors=True) as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        sign_in_on_screen(page, f"{outside}/person?user=user_1", "cleo")
        (cookie,) = page.context.cookies()
        assert (cookie["secure"], cookie["httpOnly"], cookie["sameSite"]) == (True, True, "Lax")
        page.get_by_role("button", name="Mark applied").first.click()
        page.get_by_role("button", name="Undo: applied").wait_for()
        page.get_by_role("link", name="API").click()
        assert f"URL={outside}" in page.locator("pre").first.inner_text()
        page.get_by_role("button", name="Sign out").click()
        page.get_by_role("heading", name="Sign in").wait_for()
    assert [each.kind for each in small.reactions("user_1")] == ["applied"]
    assert all(request.startswith(outside) for request in requests)
