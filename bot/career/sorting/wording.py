"""Asking what a file is."""

from datetime import timedelta

from bot.career.sorting.looks import Look
from bot.chat import Refusal, Reply, Tone, say
from bot.turn import button

SORT, DISCARD = "sort_file", "discard"
COMMANDS = {Look.RESUME: "resume", Look.POSTING: "match", Look.OTHER: "learn", DISCARD: ""}


def what_is_it(name: str, look: Look, token: str, held_for: timedelta) -> Reply:
    text = say(
        """**{name}** looks like {kind}. What shall I do with it?
        ~ I have not stored it or sent it anywhere. Unless you choose, I forget it in {minutes} minutes.""",
        name=name,
        kind="a resume" if look is Look.RESUME else "a job posting",
        minutes=held_for // timedelta(minutes=1),
    )
    label = "Review my resume" if look is Look.RESUME else "Match it to my skills"
    offered = (
        button(label, SORT, look, token, action="confirm", tone=Tone.PRIMARY),
        button("Keep it as notes", SORT, Look.OTHER, token, action="learn"),
        button("Forget it", SORT, DISCARD, token, action=DISCARD),
    )
    return Reply("which_file", text, offered, data={"looks_like": str(look)})


def discarded() -> Reply:
    return Reply("discarded", say("Forgotten. I kept nothing of it."), settles=True)


def send_again(choice: str) -> Refusal:
    text = say(
        "I no longer have it, because I never stored it. Send it again with `/{name}`.", name=COMMANDS[choice]
    )
    return Refusal("send_again", text)
