"""The plain types that the core and the adapters exchange."""

from bot.chat.commands import CommandSpec, Option, OptionType
from bot.chat.incoming import (
    MAX_ARGUMENTS,
    MAX_PASTE,
    Account,
    FailedUpload,
    Incoming,
    Platform,
    Room,
    Upload,
    UploadFault,
)
from bot.chat.protocols import Adapter, Progress, SetupError, Tutor, Undeliverable
from bot.chat.replies import Button, Field, File, Form, Live, Refusal, Reply, SpooledFile, Tone
from bot.chat.text import Block, Shape, Span, Style, Text, code_block, count, listing, plain, say

__all__ = [
    "MAX_ARGUMENTS",
    "MAX_PASTE",
    "Account",
    "Adapter",
    "Block",
    "Button",
    "CommandSpec",
    "FailedUpload",
    "Field",
    "File",
    "Form",
    "Incoming",
    "Live",
    "Option",
    "OptionType",
    "Platform",
    "Progress",
    "Refusal",
    "Reply",
    "Room",
    "SetupError",
    "Shape",
    "Span",
    "SpooledFile",
    "Style",
    "Text",
    "Tone",
    "Tutor",
    "Undeliverable",
    "Upload",
    "UploadFault",
    "code_block",
    "count",
    "listing",
    "plain",
    "say",
]
