"""The service, its accounts and keys, and its audit trail."""

import sys

import click

from cypher.core.accounts import ROLES
from recommender.cli import show
from recommender.cli.common import command, connect, emit, k_option, own_settings, page_option, say

account = click.Group("account", help="Who may sign in to the service, and in which role.")
key = click.Group("key", help="API keys. Each acts as its account.")
name_argument = click.argument("name")


def _ask_for_password() -> str:
    """It is never an option, since other users of a machine can see those."""
    if not sys.stdin.isatty():
        return sys.stdin.readline().rstrip("\r\n")
    return str(click.prompt("Password", hide_input=True, confirmation_prompt=True, err=True))


@command()
@click.option("--host", default="127.0.0.1", show_default=True, help="Any address but loopback needs an account.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True)
@click.option(
    "--allow-host", multiple=True, metavar="NAME", help="A name by which clients reach the service. Repeatable."
)
@click.option(
    "--log-days",
    type=click.IntRange(1, 36500),
    default=180,
    show_default=True,
    help="How long to keep served rankings.",
)
def serve(host: str, port: int, allow_host: tuple[str, ...], log_days: int) -> None:
    """Run the web app and the HTTP API."""
    from recommender.actions.database import has_accounts
    from recommender.web.access import Access
    from recommender.web.app import run

    access = Access.for_address(host, allow_host, lambda: has_accounts(own_settings()))
    run(connect(), access, host, port, log_days)


@command("add", account)
@name_argument
@click.option("--role", type=click.Choice(ROLES), required=True)
def add_account(name: str, role: str) -> None:
    """Add an account. The password is asked for, or read from standard input."""
    from recommender.actions import accounts

    accounts.add(connect(own_settings()).workspace, name, role, _ask_for_password())
    emit({"name": accounts.as_name(name), "role": role}, f"{accounts.as_name(name)} can now sign in, as {role}.")


@command("change", account)
@name_argument
@click.option("--role", type=click.Choice(ROLES))
@click.option("--password", "new_password", is_flag=True, help="Ask for a new one.")
@click.option("--disable/--enable", "disabled", default=None, help="While disabled, its keys do not work either.")
def change_account(name: str, role: str | None, new_password: bool, disabled: bool | None) -> None:
    """Change an account, which signs it out everywhere."""
    from recommender.actions import accounts

    if not (role or new_password or disabled is not None):
        raise click.UsageError("Give --role, --password, --disable or --enable.")
    accounts.change(connect().workspace, name, role, _ask_for_password() if new_password else None, disabled)
    emit({"name": name}, f"{name} is changed, and signed out.")


@command("list", account)
def list_accounts() -> None:
    """The accounts, and how many clients each has."""
    from recommender.actions import accounts

    found = accounts.listed(connect().workspace)
    rows = [(each.name, each.role, each.clients, "disabled" * each.disabled) for each in found]
    emit(found, lambda _: show.table(["Name", "Role", "Clients", ""], rows))


@command("add", key)
@name_argument
@click.option("--label", required=True, help="What will use it.")
def add_key(name: str, label: str) -> None:
    """Make a key for the account NAME."""
    from recommender.actions import accounts

    made = accounts.add_key(connect().workspace, name, label)
    emit(made, made.secret)
    say(f"It is shown only now. `careerkg key revoke {made.id}` ends it.")


@command("list", key)
def list_keys() -> None:
    """The keys, and when each was last used."""
    from recommender.actions import accounts

    found = accounts.keys(connect().workspace)
    rows = [(each.id, each.account, each.label, each.created[:10], each.used[:10]) for each in found]
    emit(found, lambda _: show.table(["Id", "Account", "Label", "Made", "Last used"], rows))


@command("revoke", key)
@click.argument("id_", metavar="ID")
def revoke_key(id_: str) -> None:
    """End a key at once."""
    from recommender.actions import accounts

    accounts.revoke_key(connect().workspace, id_)
    emit({"key": id_, "revoked": True}, f"{id_} is revoked.")


@command()
@click.option("--user", default="", metavar="ID", help="Only about this person, even if they were erased.")
@click.option("--account", "name", default="", metavar="NAME", help="Only by this account.")
@page_option
@k_option(50)
def audit(user: str, name: str, page: int, k: int) -> None:
    """Who saw or changed whom in the service, newest first."""
    from recommender.actions import accounts

    found = accounts.trail(connect().workspace, user, name, page, k)
    rows = [(each.at[:19].replace("T", " "), each.actor, each.deed, each.user, each.subject) for each in found]
    emit(found, lambda _: show.table(["When (UTC)", "Who", "Did", "Person", "Subject"], rows))


COMMANDS = [serve, account, key, audit]
