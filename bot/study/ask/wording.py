"""What learners read when they ask about their notes."""

from bot.chat import Button, Refusal, Reply, Text, Tone, say
from bot.courses import scope
from bot.courses.illustrating import PASSAGE, page_button
from bot.courses.wording import place
from bot.study.ask.finding import Finding, Found
from bot.turn import button, do

MORE = "go_on"
SEE_ALSO = 2


def answer(found: Found, explanation: str = "") -> Reply:
    readings = (say("~ I read “{typed}” as “{meant}”.", typed=a, meant=b) for a, b in found.respelt.items())
    text = sum(readings, ()) + say("{explanation}\nYour notes say:", explanation=explanation)
    text = sum(map(_quoted, found.answers), text)
    quoted = set(map(_where, found.answers))
    if also := [each for each in dict.fromkeys(map(_where, found.others)) if each not in quoted]:
        text += say("~ See also: {places}", places="; ".join(also[:SEE_ALSO]))
    return _covered(text, found.answers[0])


def further(found: Finding) -> Reply:
    return _covered(say("Your notes go on:") + _quoted(found), found)


def no_more(topic_id: int) -> Reply:
    text = say("That is where your notes leave it. Ask me about any word in it, or try a few questions.")
    return Reply("answer", text, (_quiz(topic_id),), data={"covered": False})


def more_of_what() -> Refusal:
    return Refusal(
        "no_question", say("More about what? Ask me something first, such as `/ask what is osmosis`")
    )


def not_covered(closest: Finding | None) -> Reply:
    """It says what was not found, and never what the notes lack: they may have it in other words."""
    if closest is None:
        text = say(
            "I could not find that in your notes. Try other words, or send me the notes that it comes from."
        )
        buttons = (
            do("Open my library", "library"),
            do("Quiz me", "quiz"),
            do("What else can you do?", "help"),
        )
        return Reply("answer", text, buttons, data={"covered": False})
    text = say("I could not find a clear answer in your notes. This comes closest, but it is only a guess:")
    data = {"covered": False, "closest": closest.source.quote}
    return Reply(
        "answer", text + _quoted(closest), (*_onward(closest), do("Open my library", "library")), data=data
    )


def ask_what() -> Refusal:
    return Refusal("no_question", say("What would you like to know? For example: `/ask what is osmosis`"))


def _where(finding: Finding) -> str:
    return " · ".join(filter(None, (finding.topic, place(finding.source))))


def _quoted(finding: Finding) -> Text:
    lines = sum((say("> {line}", line=line) for line in finding.source.quote.splitlines()), ())
    return lines + say("~ {place}", place=_where(finding))


def _covered(text: Text, best: Finding) -> Reply:
    source = best.source
    data = {"covered": True, "quote": source.quote, "page": source.page, "file": source.file}
    return Reply("answer", text, (_quiz(best.topic_id), *_onward(best)), data=data)


def _onward(shown: Finding) -> tuple[Button, ...]:
    more = (
        (button("Tell me more", MORE, shown.id, shown.end, action="more"),) if shown.kind == PASSAGE else ()
    )
    return (*more, *page_button(shown.kind, shown.id, shown.source))


def _quiz(topic_id: int) -> Button:
    return do("Quiz me on this", "quiz", scope.topic_key(topic_id), action="start", tone=Tone.PRIMARY)
