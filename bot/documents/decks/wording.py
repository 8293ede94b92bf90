"""What a student is told about a deck that cannot be read, and about the parts of one that were left out."""

from collections.abc import Sequence

from bot.text.words import clip

NO_CARDS = "I found no row or card with text for both a question and an answer."
TOO_MANY = "It has over {limit:,} cards, the limit for a deck. Split it, and send the parts."
UNNAMED_COLUMNS = (
    "It has {count} columns, and I can't tell which is which. Add a first row that names them: "
    "question, answer, and if you have them, topic, explanation and wrong1 to wrong4."
)
NO_KEY_COLUMN = "No column says which option is right. Add one named “answer”, with its letter or its text."
TWO_COLUMNS_ALIKE = "Two columns are named “{name}”. Rename or remove one, and send it again."
TWO_SEPARATORS = (
    "Row {row} could be split at “{first}” or at “{second}”. "
    "Add a first row that says question{first}answer or question{second}answer."
)

# Why a part was left out. Each follows its place, as in "Row 3: it has no answer."
NO_QUESTION = "its question is blank"
NO_ANSWER = "it has no answer"
NOT_AN_OPTION = "its answer “{key}” is none of the options"
NO_OPTIONS = "its answer is “{key}”, and I found no options in it"
OPTIONS_ALIKE = "its options are all alike"
SEVERAL_RIGHT = "it has several right answers, and my questions have one"
KEY_TWO_WAYS = (
    "its answer “{key}” could mean {meanings}. "
    "Write out the right answer under “answer”, and the others under wrong1 to wrong4"
)
UNCLEAR_OPTIONS = "I can't tell where one option ends. Put “|” between them"
TOO_MANY_OPTIONS = "it has over {limit} options, the limit"
TOO_LONG = "it has a text of over {limit:,} characters, the limit"
REPEATED = "it repeats an earlier one"
HIDDEN = "it is hidden"
STRUCK = "“{text}” is struck out"
ERROR_CELL = "a cell shows the error {error}"
ABOVE_HEADER = "it is above the row that names the columns"
UNUSED_COLUMN = "I read only questions, answers, options, topics and explanations"
UNUSED_SHEET = "it has no row that names its columns, such as question and answer"
NOT_A_QUESTION = "it is not part of a question"
UNASKABLE = "I can't ask questions of the type “{kind}”"
SEVERAL_GAPS = "it has several gaps, and my questions have one"
STRAY_BRACE = "its braces do not pair up. Write \\{ and \\} for those that are part of the text"
PICTURED = "with a picture: I can only show text"
SOUNDED = "with only a sound on one side: I can only show text"
NEEDS_MEDIA = "it needs a picture or a sound, and I can only show text"

TRUE, FALSE = "True", "False"
_QUOTED = 40  # characters
_MOST_NAMED = 3  # in a refusal, which has no file to hold the rest


def quoted(text: str) -> str:
    return clip(" ".join(text[: 2 * _QUOTED].split()), _QUOTED)


def place(kind: str, number: int | None = None, text: str = "") -> str:
    """As in: Row 3 (“le ciel”)."""
    return " ".join(filter(None, (kind, str(number or ""), quoted(text) and f"(“{quoted(text)}”)")))


def on_sheet(sheet: str, where: str) -> str:
    return f"Sheet “{quoted(sheet)}”" + (where and f", {where[0].lower()}{where[1:]}")


def beside(cell: str) -> str:
    return f"“{quoted(cell)}” is beside the card, in a column with no name"


def too_many_cells(separator: str) -> str:
    sign = "a tab" if separator == "\t" else f"“{separator}”"
    return f"it has more cells than the header expects. Put text that holds {sign} in double quotes"


def nothing_usable(left_out: Sequence[str]) -> str:
    more = len(left_out[_MOST_NAMED:])
    return " ".join(
        ("I could use none of it.", *left_out[:_MOST_NAMED], *[f"And {more:,} more."] * bool(more))
    )
