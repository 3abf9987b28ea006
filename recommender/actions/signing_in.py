"""Signing in and out, and finding who is behind a secret."""

import secrets
import threading
import time
from collections.abc import MutableMapping
from datetime import timedelta
from functools import cache
from math import ceil

from argon2 import PasswordHasher
from argon2.exceptions import InvalidHashError, VerificationError
from cachetools import TTLCache

from cypher.core.accounts import Actor
from cypher.core.errors import ForbiddenError, InputError, TooSoonError
from cypher.core.hashing import sha256
from cypher.store import accounts
from recommender.actions.accounts import LONGEST_NAME, as_name, hashed, refuse_a_key
from recommender.permits import note
from recommender.workspace import Workspace

LONGEST_SIGN_IN, IDLE_SIGN_IN = timedelta(hours=12), timedelta(hours=1)
FREE_GUESSES = 5
FIRST_WAIT, LONGEST_WAIT = 5, 300  # seconds; it doubles with each further guess
_REMEMBERED_NAMES, _REMEMBERED_SECONDS = 100_000, 24 * 3600
_hashing = threading.Semaphore(2)  # each check takes 64 MB
_waiting = threading.Semaphore(10)  # so that a flood of tries leaves threads for other requests


class Guesses:
    """Slows the guessing of passwords, by name. An unknown name is treated as any other."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._failed: MutableMapping[str, tuple[int, float]] = TTLCache(_REMEMBERED_NAMES, _REMEMBERED_SECONDS)

    def begin(self, name: str) -> None:
        """A guess counts as wrong from its start, so that many at once gain nothing."""
        with self._lock:
            count, last = self._failed.get(name, (0, 0.0))
            wait = min(FIRST_WAIT * 2 ** (count - FREE_GUESSES), LONGEST_WAIT) if count >= FREE_GUESSES else 0
            if (left := last + wait - time.monotonic()) > 0:
                raise TooSoonError(f"Too many wrong passwords. Try again in {ceil(left)} seconds.")
            self._failed[name] = count + 1, time.monotonic()

    def clear(self, name: str) -> None:
        with self._lock:
            self._failed.pop(name, None)


def sign_in(workspace: Workspace, guesses: Guesses, name: str, password: str) -> str:
    """Returns the secret that stands for this sign-in."""
    name = as_name(name)[: LONGEST_NAME + 1]
    _check_password(workspace, guesses, name, password)
    accounts.remove_old_sign_ins(workspace.graph, LONGEST_SIGN_IN)
    secret = secrets.token_urlsafe()
    accounts.add_secret(workspace.graph, name, sha256(secret), None)
    _note_as(workspace, name, "signed in")
    return secret


def sign_out(workspace: Workspace, secret: str) -> None:
    accounts.remove_secret(workspace.graph, sha256(secret))
    note(workspace, "signed out")


def confirm(workspace: Workspace, guesses: Guesses, password: str) -> str:
    """Before what would outlast the sign-in, which may have been left open. Returns the account's name."""
    refuse_a_key(workspace)
    if not (workspace.actor and workspace.actor.has_account):
        raise ForbiddenError("Only an account has a password, or keys.")
    _check_password(workspace, guesses, workspace.actor.name, password)
    return workspace.actor.name


def change_password(workspace: Workspace, guesses: Guesses, current: str, new: str) -> None:
    """Their own. All their sign-ins end."""
    accounts.change(workspace.graph, confirm(workspace, guesses, current), {"password": hashed(new)})
    note(workspace, "changed their password")


def actor_of(workspace: Workspace, secret: str) -> Actor | None:
    return accounts.holder_of(workspace.graph, sha256(secret), LONGEST_SIGN_IN, IDLE_SIGN_IN)


def _check_password(workspace: Workspace, guesses: Guesses, name: str, password: str) -> None:
    if not _waiting.acquire(blocking=False):
        raise TooSoonError("Many people are signing in. Try again in a moment.")
    try:
        guesses.begin(name)
        _verify(workspace, name, password)
        guesses.clear(name)
    finally:
        _waiting.release()


def _verify(workspace: Workspace, name: str, password: str) -> None:
    stored = accounts.password_hash(workspace.graph, name)
    try:
        with _hashing:
            PasswordHasher().verify(stored or _decoy(), password)
    except (VerificationError, InvalidHashError) as error:
        if stored:  # any other name may be a password that was typed in the wrong box
            _note_as(workspace, name, "gave a wrong password")
        raise InputError("The name or the password is wrong.") from error


@cache
def _decoy() -> str:
    """So that an unknown name takes as long as a wrong password."""
    return hashed(secrets.token_urlsafe())


def _note_as(workspace: Workspace, name: str, deed: str) -> None:
    note(workspace.for_actor(Actor(name, role="")), deed)
