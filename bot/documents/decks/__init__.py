"""Questions and cards that someone has already written: spreadsheets, Anki decks and Quizlet exports."""

from bot.documents.decks.read import read_deck

__all__ = ["read_deck"]
