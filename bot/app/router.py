"""From a request to its handler."""

from contextlib import suppress
from dataclasses import replace

from bot.app import wording
from bot.app.table import BEFORE_BARE_COMMANDS, COMMANDS, GUESSES, PRESSES
from bot.app.typed import has_slash, named, typed_command
from bot.chat import Form, Incoming, OptionType, Refusal
from bot.turn import Command, Replies, Turn, stale
from bot.turn.buttons import DO
from memory.store.people import learners

# Beside code, a text file or a CSV may be the program's input. These never are.
_DOCUMENTS = (".pdf", ".docx", ".pptx", ".xlsx", ".ods", ".gift", ".apkg", ".md")


async def route(turn: Turn) -> Replies:
    incoming = turn.incoming
    if incoming.press is not None:
        return await _pressed(turn, incoming.press)
    if incoming.command is not None:
        given = {name: value for name, value in incoming.fields.items() if value.strip()}
        return await named(incoming.command).handler(turn, given)
    if (typed := typed_command(incoming.text)) is None:
        return await _guess_in_parts(turn)
    command, rest = typed
    if not has_slash(incoming.text) and (replies := await BEFORE_BARE_COMMANDS(turn)):
        return replies
    if incoming.files and not _takes_files(command):
        return await _files_first(turn, command, rest)
    return await command.handler(turn, command.arguments(rest))


def name_of(incoming: Incoming) -> str | None:
    """The command that it asks for, or its button's verb."""
    if incoming.press is not None:
        verb, _, state = incoming.press.partition(":")
        return state.partition(":")[0] if verb == DO else verb
    with suppress(Refusal):
        if incoming.command is None and (typed := typed_command(incoming.text)):
            return typed[0].spec.name
    return incoming.command


def form_for(press: str) -> Form | None:
    known = PRESSES.get(press.partition(":")[0])
    return replace(known.form, id=press) if known and known.form else None


def is_public(press: str) -> bool:
    verb, _, state = press.partition(":")
    if verb == DO:
        command = COMMANDS.get(state.partition(":")[0])
        return bool(command and command.spec.public)
    return verb in PRESSES and PRESSES[verb].public


async def _pressed(turn: Turn, press: str) -> Replies:
    verb, _, state = press.partition(":")
    name, _, text = state.partition(":")
    if verb == DO and name in COMMANDS:
        return await COMMANDS[name].handler(turn, COMMANDS[name].arguments(text))
    if verb in PRESSES:
        return await PRESSES[verb].handler(turn, state)
    raise stale()


def _takes_files(command: Command) -> bool:
    return any(option.type is OptionType.FILE for option in command.spec.options)


async def _files_first(turn: Turn, command: Command, rest: str) -> Replies:
    """As in "quiz me on this", with notes attached."""
    whole = turn.incoming
    turn.incoming = replace(whole, text="")
    first = await _guess_in_parts(turn)
    if not any(reply.kind == "material" for reply in first):
        return first
    turn.incoming = replace(whole, files=())
    turn.learner = await turn.read(lambda tx: learners.get(tx, turn.learner.id))
    try:
        return [*first, *await command.handler(turn, command.arguments(rest))]
    except Refusal as refusal:
        # Without a slash, the words may have been only a caption, such as "Quiz 3 notes".
        return [*first, refusal.reply] if has_slash(whole.text) else first


async def _guess_in_parts(turn: Turn) -> Replies:
    whole = turn.incoming
    documents = tuple(file for file in whole.files if file.name.lower().endswith(_DOCUMENTS))
    others = tuple(file for file in whole.files if file not in documents)
    if not (documents and others):
        return await _guess(turn)
    turn.incoming = replace(whole, text="", files=documents)
    first = await _guess(turn)
    turn.incoming = replace(whole, files=others)
    return [*first, *await _guess(turn)]


async def _guess(turn: Turn) -> Replies:
    try:
        for guess in GUESSES:
            if (replies := await guess(turn)) is not None:
                return replies
    except Refusal as refusal:
        return [refusal.reply]
    return [wording.menu()]
