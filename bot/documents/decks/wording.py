"""What a student is told about a deck that cannot be read."""

from collections.abc import Sequence

NO_CARDS = "I found no row or card with text for both a question and an answer."
ONLY_PICTURES = "Every card in it needs its picture, and I can only show text."
TOO_MANY = "A deck can hold {limit:,} cards."
UNNAMED_COLUMNS = (
    "It has {count} columns, and I can't tell which is which. Add a first row that names them: "
    "question, answer, and if you have them, topic, explanation and wrong1 to wrong4."
)
TWO_COLUMNS_ALIKE = "Two columns are named “{name}”. Rename or remove one, and send it again."
TWO_SEPARATORS = (
    "Row {row} could be split at “{first}” or at “{second}”. "
    "Add a first row that says question{first}answer or question{second}answer."
)
NO_ANSWER = "Row {row} has options but no answer. Fill it in or remove the row, and send it again."
ANSWER_NOT_AN_OPTION = (
    "In row {row}, the answer “{answer}” is none of the options. Give its letter or its text."
)
ANSWER_TWO_WAYS = (
    "In row {row}, the answer “{answer}” is the text of one option and the label of another. "
    "Put the right answer under “answer”, and the others under wrong1 to wrong4."
)
MOST_ROWS = 8  # named in one reply


def too_many_cells(rows: Sequence[int], separator: str) -> str:
    named = ", ".join(map(str, rows[:MOST_ROWS])) + (" and others" if rows[MOST_ROWS:] else "")
    subject = f"Rows {named} have" if rows[1:] else f"Row {named} has"
    sign = "a tab" if separator == "\t" else f"“{separator}”"
    return (
        f"{subject} more cells than the header expects, so I can't tell which is the answer. "
        f"Put any text that holds {sign} in double quotes, and send the file again."
    )
