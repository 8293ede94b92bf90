"""What a package adds to the command table."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field

from bot.chat import CommandSpec, Form, OptionType, Reply, Text
from bot.turn.chore import Chore
from bot.turn.turn import Turn
from memory.store import Tx
from memory.store.people.learners import Learner

Args = Mapping[str, str]  # by option name; one that was not given is missing
Replies = Sequence[Reply]
Handler = Callable[[Turn, Args], Awaitable[Replies]]
# Takes a message that has no command, or passes it on by returning None before it has written anything.
Guess = Callable[[Turn], Awaitable[Replies | None]]
Suggester = Callable[[Tx, Learner | None], Sequence[str]]  # all that an option could be; the app filters them


def nothing(text: str) -> bool:
    return not text


@dataclass(frozen=True, slots=True)
class Command:
    spec: CommandSpec
    handler: Handler
    parse: Callable[[str], Args] | None = None  # typed text to options. By default it is all the first one
    fits: Callable[[str], bool] = nothing  # whether this text, after the name with no slash, is the command
    suggest: Mapping[str, Suggester] = field(default_factory=dict)  # by option name

    def arguments(self, text: str) -> Args:
        if not text.strip():
            return {}
        if self.parse:
            return self.parse(text)
        first = next((option for option in self.spec.options if option.type is not OptionType.FILE), None)
        return {first.name: text} if first else {}


@dataclass(frozen=True, slots=True)
class Press:
    """Handles the buttons whose id is `verb:state`."""

    verb: str
    handler: Callable[[Turn, str], Awaitable[Replies]]
    public: bool = False
    form: Form | None = None  # opened first; its answers are in `turn.incoming.fields`


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    title: str  # its heading in /help
    commands: tuple[Command, ...]
    presses: tuple[Press, ...] = ()
    chores: Mapping[str, Callable[[Chore], Awaitable[None]]] = field(default_factory=dict)  # by outbox kind
    exports: Mapping[str, Handler] = field(default_factory=dict)  # by the word after /export
    stop: Callable[[Tx, Turn], Text] | None = None  # ends what is open, for /stop, and says what that was
    status: Callable[[Tx, Turn], Text] | None = None  # its lines in /status
