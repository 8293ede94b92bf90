"""What every feature is built from: a turn, the rows of the command table, and ways to speak later."""

from bot.turn.buttons import button, do, numbers, stale
from bot.turn.chore import Chore, send
from bot.turn.feature import Args, Command, Feature, Handler, Press, Replies
from bot.turn.services import Services
from bot.turn.turn import Turn

__all__ = [
    "Args",
    "Chore",
    "Command",
    "Feature",
    "Handler",
    "Press",
    "Replies",
    "Services",
    "Turn",
    "button",
    "do",
    "numbers",
    "send",
    "stale",
]
