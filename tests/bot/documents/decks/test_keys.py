"""Sheets of questions: which column is which, and which option a key means."""

import pytest

from bot.documents.decks import read_deck
from bot.documents.decks.options import leans_on_order
from bot.documents.model import Unreadable
from tests.bot.groups.classroom import SIX, Classroom

PLANETS = "Largest planet?"


def read(*lines):
    return read_deck("quiz.csv", "\n".join(lines).encode())


def answers(*lines):
    return [question.answer for question in read(*lines).questions]


@pytest.mark.parametrize(
    "lines",
    [
        ("Question #,Question Text,Option 1,Option 2,Option 3,Correct Answer", "1,{},Mars,Jupiter,Venus,2"),
        ("Question,Text,A,B,C,Key", "1,{},Mars,Jupiter,Venus,B"),
        ("question,options,answer", "{},Mars|Jupiter|Venus,B"),
        ("question,choices,correctAnswer", '{},"[""Mars"", ""Jupiter"", ""Venus""]",Jupiter'),
        ("question,options,answer", '{},"A) Mars, B) Jupiter, C) Venus",B) Jupiter'),
        ("question,answers,correct", '{},"Mars\nJupiter\nVenus",2'),
        ("question,answer", '"{}\na) Mars\nb) Jupiter\nc) Venus",B'),
        ("question,correct_answer,incorrect_answers", "{},Jupiter,Mars; Venus"),
        ("question,option_a,option_b,option_c,correct_option", "{},A. Mars,B. Jupiter,C. Venus,option_b"),
        ("Pregunta;Opción A;Opción B;Opción C;Respuesta correcta", "{};Mars;Jupiter;Venus;b"),
        ("Frage;Richtige Antwort;Falsche Antwort 1;Falsche Antwort 2", "{};Jupiter;Mars;Venus"),
        ("question,answer,correct", "{},Mars,no", ",Jupiter,yes", ",Venus,no"),
        pytest.param(
            (
                '"Blooket\nImport Template",,,,,,,',
                (
                    'Question #,Question Text,Answer 1,Answer 2,"Answer 3\n(Optional)",'
                    '"Answer 4\n(Optional)",'
                    '"Time Limit (sec)\n(Max: 300 seconds)","Correct Answer(s)\n(Only include Answer #)"'
                ),
                "1,{},Mars,Jupiter,Venus,,20,2",
                "2,,,,,,,",
            ),
            id="Blooket",
        ),
        pytest.param(
            (
                "Gimkit Spreadsheet Import Template,,,,",
                (
                    "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2 (Optional),"
                    "Incorrect Answer 3 (Optional)"
                ),
                "{},Jupiter,Mars,Venus,",
            ),
            id="Gimkit",
        ),
        pytest.param(
            (
                (
                    "Question Text,Question Type,Option 1,Option 2,Option 3,Option 4,Correct Answer,"
                    "Time in seconds,"
                    "Image Link,Answer explanation"
                ),
                "{},Multiple Choice,Mars,Jupiter,Venus,,2,30,,",
            ),
            id="Quizizz",
        ),
    ],
)
def test_every_layout_gives_the_same_question(lines):
    deck = read(*(line.format(PLANETS) for line in lines))
    found = [(each.stem, each.answer, each.distractors) for each in deck.questions]
    assert (found, deck.cards, deck.left_out) == ([(PLANETS, "Jupiter", ("Mars", "Venus"))], (), ())


NUMBERED = "question,option1,option2,option3,option4,answer"


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (["Triangle?,2,3,4,5,2", "Spider?,4,6,8,10,3", "Red?,Venus,Mars,Earth,Io,2"], ["3", "8", "Mars"]),
        (["Triangle?,2,3,4,5,3", "Spider?,4,6,8,10,8"], ["3", "8"]),
        (["Largest?,Mars,Venus,Jupiter,Io,2", "Liquid?,Mercury,Iron,Zinc,Tin,0"], ["Jupiter", "Mercury"]),
        (["Donor?,A,O,B,AB,B", "Red?,Venus,Earth,Mars,Io,C"], ["O", "Mars"]),
        (["Largest?,Mars,Venus,Jupiter,Io,C", "Red?,Venus,Earth,Mars,Io,mars"], ["Jupiter", "Mars"]),
        (["Largest?,Mars,Venus,Io,,Jupiter", "Red?,Venus,Earth,Io,,Mars"], ["Jupiter", "Mars"]),
    ],
)
def test_keys_are_read_one_way_for_the_whole_file(rows, expected):
    assert answers(NUMBERED, *rows) == expected


@pytest.mark.parametrize(
    "lines",
    [
        (NUMBERED, "Triangle?,2,3,4,5,2", "Moons?,0,1,2,3,2"),
        ("question,options,correct index", "Largest?,Mars|Jupiter|Venus,1"),
    ],
)
def test_keys_that_can_be_read_in_two_ways_are_not_guessed(lines):
    with pytest.raises(Unreadable, match=r"Row 2 .* could mean “\w+” or “\w+”"):
        read(*lines)


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ('Prime?,Two,Four,Five,Nine,"A,C"', "several right answers"),
        ("Prime?,Two,Four,Five,Nine,AC", "several right answers"),
        ("Prime?,Two,Four,Six,,D", "“D” is none of the options"),
        ("Prime?,4,5,6,8,2", "“2” is none of the options"),
        ("Prime?,,,,,A", "found no options"),
        ("Prime?,?,?,?,?,A", "all alike"),
    ],
)
def test_one_bad_key_costs_one_row(row, why):
    deck = read(
        NUMBERED, row, "Gas?,O₂,CO₂,Ne,He,B", "Deepest?,Arctic,Indian,Red,Pacific,D", "Red?,Io,Mars,,,B"
    )
    assert [question.answer for question in deck.questions] == ["CO₂", "Pacific", "Mars"]
    (line,) = deck.left_out
    assert line.startswith("Row 2 (“Prime?”)")
    assert why in line


def test_an_option_with_a_comma_is_not_cut_in_two():
    deck = read("question,options,answer", 'A?,"x,y,z",B', 'B?,"p,q,r",C', 'C?,"Paris, France,Rome,Oslo",B')
    assert [question.answer for question in deck.questions] == ["y", "r"]
    assert "where one option ends" in deck.left_out[0]


@pytest.mark.parametrize(
    "option",
    [
        "Both A and B",
        "A & C",
        "a) y b) son correctas",
        "Nur B",
        "Only A",
        "1 and 2",
        "All of the above",
        "Ninguna de las anteriores",
        "Aucune des réponses précédentes",
    ],
)
def test_an_option_that_names_others_leans_on_their_order(option):
    assert leans_on_order(["Whale", "Otter", "Trout", option])


def test_ordinary_options_do_not():
    assert not leans_on_order(["A whale", "It is a fish", "1.5 or 2.5", "B-cells"], "A whale is a mammal.")
    assert leans_on_order(["Whale", "Trout"], "B is a fish.")


BOTH = ["Whale", "Otter", "Both A and B", "Trout"]
MAMMALS = "question,A,B,C,D,answer\n" + "".join(f"Mammals {n}?,{','.join(BOTH)},C\n" for n in range(5))


async def test_options_that_name_others_keep_their_order_in_a_quiz(ada):
    await ada.say("/learn", {"animals.csv": MAMMALS.encode()})
    said = await ada.say("/quiz")
    for _ in range(4):
        assert said[-1].data["options"] == BOTH
        said = await ada.say("c")
        assert said[0].data["correct"]


async def test_they_keep_it_in_a_game(world):
    room = Classroom(world)
    await room.manage("/room setup Biology")
    await room.stock(MAMMALS.encode())
    await room.say("ada", "/groupquiz")
    await room.until("scores")
    assert [post.data["options"] for post in room.posts if post.kind == "question"] == [BOTH] * 5


async def test_they_keep_it_when_a_manager_moves_the_key(world, ada):
    room = Classroom(world)
    await room.manage("/room setup Biology")
    await room.stock(f"question,A,B,C,D,answer\nMammals?,{','.join(BOTH)},A".encode())
    await room.say("ada", "/groupquiz")
    await room.until("question")
    for name in SIX:
        await room.press(name, room.latest[0].buttons[2])
    await room.until("scores")
    await room.manage("/insights")
    await room.manager_presses((await room.manager_presses("open")).button("edit"), answer="Both A and B")
    await room.say("ada", "/join")
    [mended] = await ada.questions()
    assert (mended.answer, list(mended.written.options)) == ("Both A and B", BOTH)
