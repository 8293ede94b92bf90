"""Notes typed into a test, and what the rules make of them."""

from inspect import cleandoc

from bot.documents.read import read_document
from bot.questions.compose import compose


def made(text, name="notes.md"):
    return compose(read_document(name, cleandoc(text).encode()))


def asking(material, words):
    """The one question whose stem has these words."""
    [question] = [question for question in material.questions if words in question.stem]
    return question


def cards(material):
    return {card.front: card.back for card in material.cards}


def about(material, term):
    """The one question on a term, whichever way round it is asked."""
    term = term.lower()
    [question] = [q for q in material.questions if q.answer.lower() == term or f"“{term}”" in q.stem.lower()]
    return question
