"""Accounts for tests, and clients that are signed in to them."""

from contextlib import contextmanager

import httpx

from recommender.actions import accounts

PASSWORD = "correct horse battery"
STAFF = {"ada": "admin", "cleo": "counsellor", "otto": "counsellor", "rex": "recruiter"}


def hire(kg):
    for name, role in STAFF.items():
        accounts.add(kg.workspace, name, role, PASSWORD)


@contextmanager
def signed_in(url, name):
    """As a browser is, which names the page's origin."""
    with httpx.Client(base_url=url, headers={"Origin": url}, timeout=60) as http:
        assert http.post("/sign-in", data={"name": name, "password": PASSWORD}).status_code == 303
        yield http


def sign_in_on_screen(page, url, name):
    page.context.clear_cookies()
    page.goto(url)
    page.get_by_label("Name").fill(name)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()
