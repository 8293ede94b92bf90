"""The chat types as the JSON that the page draws. It holds no markup: the page sets only `textContent`."""

import json
import re
from base64 import b64encode
from collections.abc import Callable
from dataclasses import asdict, replace

from adapters.web import code
from adapters.web.feed import Json
from adapters.web.incoming import Posted, Press
from bot.chat import Block, Button, CommandSpec, File, Form, OptionType, Reply, Shape, Text, Tutor

FormFor = Callable[[str], Form | None]


def ready(tutor: Tutor) -> Json:
    """Tells a page that it has caught up, and what it needs to know to compose a message."""
    commands = [_command(command) for command in tutor.commands]
    return {"type": "ready", "commands": commands, "maxUploadBytes": tutor.max_upload_bytes}


def said(posted: Posted) -> Json:
    """The learner's own message, to be shown back to them."""
    incoming, press = posted.incoming, posted.press
    typed = [press.label, *incoming.fields.values()] if press else [incoming.text]
    return {
        "type": "said",
        "blocks": blocks(tuple(block for words in typed for block in code.as_typed(words))),
        "files": [file.name for file in incoming.files],
    }


def reply(answer: Reply, form_for: FormFor, press: Press | None = None) -> Json:
    text, details = _lift_options(answer)
    return {
        "type": "reply",
        "kind": answer.kind,
        "tone": answer.tone,
        "blocks": blocks(text),
        "buttons": [_button(button, details.get(button.id, ()), form_for) for button in answer.buttons],
        "files": [_file(file) for file in answer.files],
        "settles": {"entry": press.entry, "button": press.id} if press and answer.settles else None,
    }


def dumps(event: Json) -> str:
    """A file is read only now, as it is sent."""
    return json.dumps(event, default=lambda file: b64encode(file.content).decode())


def blocks(text: Text) -> list[Json]:
    return [_block(block) for block in text]


def _block(block: Block) -> Json:
    if block.shape is Shape.CODE:
        spans = code.highlight(block.text, block.language)
    else:
        spans = [(span.text, span.style) for span in block.spans]
    return {"shape": block.shape, "spans": spans}


def _lift_options(answer: Reply) -> tuple[Text, dict[str, Text]]:
    """Move each row such as "A. Osmosis" onto its button "A", since here a button has room for it."""
    rows = [block for block in answer.text if block.shape is Shape.ROW]
    options = [button for button in answer.buttons if button.action == "option"]
    if len(rows) != len(options) or not all(map(_is_row_of, options, rows)):
        return answer.text, {}
    rest = tuple(block for block in answer.text if block.shape is not Shape.ROW)
    return rest, {
        button.id: (replace(row, spans=row.spans[1:]),) for button, row in zip(options, rows, strict=True)
    }


def _is_row_of(button: Button, row: Block) -> bool:
    return len(row.spans) > 1 and re.sub(r"\W", "", row.spans[0].text) == button.label


def _button(button: Button, detail: Text, form_for: FormFor) -> Json:
    form = form_for(button.id)
    return asdict(button) | {"detail": blocks(detail), "form": asdict(form) if form else None}


def _file(file: File) -> Json:
    return {"name": file.name, "alt": file.alt, "picture": file.is_picture, "base64": file}


def _command(command: CommandSpec) -> Json:
    # What is typed straight after a command fills its first option.
    typed = [option for option in command.options if option.type is not OptionType.FILE]
    completes = typed[0].name if typed and typed[0].suggests else None
    return {"name": command.name, "summary": command.summary, "usage": command.usage, "completes": completes}
