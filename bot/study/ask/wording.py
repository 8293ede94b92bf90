"""What learners read when they ask about their notes."""

from collections.abc import Mapping, Sequence

from bot.chat import Button, Refusal, Reply, Text, Tone, listing, say
from bot.courses import scope
from bot.courses.illustrating import PASSAGE, page_button
from bot.courses.wording import place
from bot.study.ask.finding import Finding
from bot.turn import button, do

MORE = "go_on"


def answer(
    found: Sequence[Finding], respelt: Mapping[str, str], shown: int = 1, explanation: str = ""
) -> Reply:
    """The first `shown` are quoted, and the others named."""
    readings = (say("~ I read “{typed}” as “{meant}”.", typed=a, meant=b) for a, b in respelt.items())
    text = sum(readings, ()) + say("{explanation}\nYour notes say:", explanation=explanation)
    text = sum(map(_quoted, found[:shown]), text)
    if also := list(dict.fromkeys(map(_where, found)))[len(set(map(_where, found[:shown]))) :]:
        text += say("~ See also: {places}", places="; ".join(also))
    return _covered(text, found[0])


def further(found: Finding) -> Reply:
    return _covered(say("Your notes go on:") + _quoted(found), found)


def no_more(topic_id: int) -> Reply:
    text = say("That is where your notes leave it. Ask me about any word in it, or try a few questions.")
    return Reply("answer", text, (_quiz(topic_id),), data={"covered": False})


def more_of_what() -> Refusal:
    return Refusal(
        "no_question", say("More about what? Ask me something first, such as `/ask what is osmosis`")
    )


def not_covered(words: Sequence[str]) -> Reply:
    text = say(
        "Your notes do not cover that: I found no passage on {words}. Try other words, or send me the notes "
        "that it comes from.",
        words=listing(f"“{word}”" for word in words),
    )
    buttons = (do("Open my library", "library"), do("Quiz me", "quiz"), do("What else can you do?", "help"))
    return Reply("answer", text, buttons, data={"covered": False})


def ask_what() -> Refusal:
    return Refusal("no_question", say("What would you like to know? For example: `/ask what is osmosis`"))


def _where(finding: Finding) -> str:
    return " · ".join(filter(None, (finding.topic, place(finding.source))))


def _quoted(finding: Finding) -> Text:
    lines = sum((say("> {line}", line=line) for line in finding.source.quote.splitlines()), ())
    return lines + say("~ {place}", place=_where(finding))


def _covered(text: Text, best: Finding) -> Reply:
    source = best.source
    more = (button("Tell me more", MORE, best.id, best.end, action="more"),) if best.kind == PASSAGE else ()
    buttons = (_quiz(best.topic_id), *more, *page_button(best.kind, best.id, source))
    data = {"covered": True, "quote": source.quote, "page": source.page, "file": source.file}
    return Reply("answer", text, buttons, data=data)


def _quiz(topic_id: int) -> Button:
    return do("Quiz me on this", "quiz", scope.topic_key(topic_id), action="start", tone=Tone.PRIMARY)
