"""How much text a request may hold. All that reads it later can count on these bounds."""

from collections.abc import Mapping

from bot.app import router, wording
from bot.app.table import COMMANDS
from bot.chat import MAX_ARGUMENTS, MAX_PASTE, Incoming, OptionType

_PASTED = (
    "code",
    "stdin",
    "notes",
    "text",
    "posting",
    "description",
)  # options and boxes that stand for a file


def check(incoming: Incoming) -> None:
    """Raises a Refusal. It measures the text before it reads any."""
    _within(MAX_PASTE, incoming.text)
    _within(
        MAX_ARGUMENTS, incoming.press or "", incoming.command or "", *(file.name for file in incoming.files)
    )
    check_arguments(incoming.fields)
    if len(incoming.text) > MAX_ARGUMENTS and (command := COMMANDS.get(router.name_of(incoming) or "")):
        takes_files = any(option.type is OptionType.FILE for option in command.spec.options)
        _within(MAX_PASTE if takes_files else MAX_ARGUMENTS, incoming.text)


def check_arguments(arguments: Mapping[str, str]) -> None:
    for name, value in arguments.items():
        _within(MAX_PASTE if name in _PASTED else MAX_ARGUMENTS, value)


def _within(limit: int, *texts: str) -> None:
    if (length := max(map(len, texts))) > limit:
        raise wording.too_long(length, limit)
