"""What learners read when they ask about their notes."""

from collections.abc import Mapping, Sequence

from bot.chat import Refusal, Reply, Tone, listing, say
from bot.courses import scope
from bot.courses.illustrating import page_button
from bot.courses.wording import place
from bot.study.ask.finding import Finding
from bot.turn import do


def answer(
    found: Sequence[Finding], respelt: Mapping[str, str], shown: int = 1, explanation: str = ""
) -> Reply:
    """The first `shown` are quoted, and the others named."""
    best, quoted = found[0], found[:shown]
    readings = (say("~ I read “{typed}” as “{meant}”.", typed=a, meant=b) for a, b in respelt.items())
    text = sum(readings, ()) + say("{explanation}\nYour notes say:", explanation=explanation)
    for each in quoted:
        text += say("> {excerpt}\n~ {place}", excerpt=each.excerpt, place=_where(each))
    if also := list(dict.fromkeys(map(_where, found)))[len(set(map(_where, quoted))) :]:
        text += say("~ See also: {places}", places="; ".join(also))
    quiz = do("Quiz me on this", "quiz", scope.topic_key(best.topic_id), action="start", tone=Tone.PRIMARY)
    data = {"covered": True, "quote": best.excerpt, "page": best.source.page, "file": best.source.file}
    return Reply("answer", text, (quiz, *page_button(best.kind, best.id, best.source)), data=data)


def not_covered(words: Sequence[str]) -> Reply:
    text = say(
        "Your notes do not cover that: I found no passage on {words}. Try other words, or send me the notes "
        "that it comes from.",
        words=listing(f"“{word}”" for word in words),
    )
    buttons = (do("Open my library", "library"), do("Quiz me", "quiz"), do("What else can you do?", "help"))
    return Reply("answer", text, buttons, data={"covered": False})


def which_part() -> Reply:
    text = say(
        "Let's take it in smaller steps. Name a term that is unclear, and I'll find it in your notes. "
        "Or begin with flashcards, where nothing is marked."
    )
    return Reply("chat", text, (do("Flashcards", "cards", tone=Tone.PRIMARY), do("Today's plan", "today")))


def ask_what() -> Refusal:
    return Refusal("no_question", say("What would you like to know? For example: `/ask what is osmosis`"))


def _where(finding: Finding) -> str:
    return " · ".join(filter(None, (finding.topic, place(finding.source))))
