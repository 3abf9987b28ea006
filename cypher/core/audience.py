"""Messages that name a fix must name one that their reader has: the service's users have no command line."""

from contextvars import ContextVar

is_serving = ContextVar("is_serving", default=False)


def either(on_the_command_line: str, in_the_service: str) -> str:
    return in_the_service if is_serving.get() else on_the_command_line


def run_command(command: str, purpose: str) -> str:
    """A sentence that asks for `careerkg command`, which only whoever runs the service can do."""
    return either(f"Run `careerkg {command}`.", f"Ask whoever runs this service to {purpose}.")
