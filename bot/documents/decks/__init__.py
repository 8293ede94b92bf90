"""Questions and cards that someone has already written: spreadsheets, quiz files and flashcard exports."""

from bot.documents.decks.read import read_deck

__all__ = ["read_deck"]
