"""By which names the service is reached, and who makes a request."""

import base64
import binascii
import hmac
import ipaddress
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from urllib.parse import urlsplit

from starlette.requests import Request

from cypher.core.accounts import ADMIN, Actor
from cypher.core.errors import InputError
from recommender.actions import accounts, signing_in
from recommender.api import CareerKG

MIN_TOKEN = 16
COOKIE = "careerkg_sign_in"


def _address(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host)
    except ValueError:
        return None


def _is_loopback(host: str) -> bool:
    return host == "localhost" or bool((address := _address(host)) and address.is_loopback)


def _secret(authorization: str) -> str:
    """A bearer token, or the password of basic authentication, which browsers ask for."""
    scheme, _, value = authorization.partition(" ")
    try:
        return base64.b64decode(value).partition(b":")[2].decode() if scheme.lower() == "basic" else value
    except binascii.Error, ValueError:
        return ""


@dataclass(frozen=True)
class Access:
    """`hosts` are the names, beyond loopback, by which the service is reached."""

    token: str = field(default="", repr=False)
    hosts: Sequence[str] = ()

    @classmethod
    def for_address(cls, host: str, names: Sequence[str], has_accounts: Callable[[], bool]) -> Access:
        hosts = [name.lower() for name in (names if _is_loopback(host) else (host, *names))]
        token = os.environ.get("CAREERKG_TOKEN", "")
        if token and len(token) < MIN_TOKEN:
            raise InputError(f"CAREERKG_TOKEN must be a secret of at least {MIN_TOKEN} characters.")
        if hosts and not (token or has_accounts()):
            raise InputError(
                "To serve beyond this machine, first run `careerkg account add NAME --role admin`, or set "
                f"CAREERKG_TOKEN to a secret of at least {MIN_TOKEN} characters."
            )
        return cls(token, hosts)

    @property
    def is_local(self) -> bool:
        """Whether anyone who reaches it may use it, for as long as there is no account."""
        return not (self.token or self.hosts)

    def knows(self, host_header: str) -> bool:
        """A foreign name is refused, since a page elsewhere can point its own name at us. A bare address cannot be."""
        try:
            host = urlsplit(f"//{host_header}").hostname or ""
        except ValueError:
            return False
        return _is_loopback(host) or host in self.hosts or bool(not self.is_local and _address(host))

    def actor_of(self, kg: CareerKG, request: Request) -> Actor | None:
        """A sign-in comes first, since a browser that was once given the token goes on sending it."""
        cookie, secret = request.cookies.get(COOKIE), _secret(request.headers.get("authorization", ""))
        if cookie and (actor := signing_in.actor_of(kg.workspace, cookie)) and actor.is_signed_in:
            return actor
        if self.token and hmac.compare_digest(secret.encode(), self.token.encode()):
            return Actor("(token)", ADMIN, has_account=False)
        if secret and (actor := signing_in.actor_of(kg.workspace, secret)) and actor.key:
            return actor
        if self.is_local and not accounts.any_exist(kg.workspace):
            return Actor("(loopback)", ADMIN, has_account=False)
        return None
