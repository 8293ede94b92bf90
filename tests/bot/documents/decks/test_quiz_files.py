"""Aiken, GIFT and Moodle XML."""

import pytest

from bot.documents.decks import read_deck

QUESTIONS = [
    ("The largest planet is:", "Jupiter", {"Mars", "Vénus"}),
    ("Plants take in", "CO₂", {"Ne", "He"}),
]


def questions(deck):
    return [(each.stem, each.answer, set(each.distractors)) for each in deck.questions]


def moodle(*bodies):
    return f'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>{"".join(bodies)}</quiz>'


def question(kind, stem, more="", **marks):
    answers = "".join(
        f'<answer fraction="{mark}"><text>{text}</text></answer>' for text, mark in marks.items()
    )
    text = f'<questiontext format="html"><text><![CDATA[<p>{stem}</p>]]></text></questiontext>'
    return f'<question type="{kind}"><name><text>Q</text></name>{text}{answers}{more}</question>'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        (
            "a.txt",
            (
                "The largest planet is:\nA. Mars\nB. Jupiter\nC. Vénus\nANSWER: B\n\n"
                "Plants take in\nA. CO₂\nB. Ne\nC. He\nANSWER: A\n"
            ),
        ),
        (
            "a.txt",
            (
                "Week 1\r\n\r\n1. The largest planet is:\r\n\r\n  a) Mars\r\n  b) Jupiter\r\n"
                "  c) Vénus\r\n\r\n"
                "Respuesta correcta: b)\r\n2. Plants take in\r\na) CO₂\r\nb) Ne\r\nc) He\r\nAnswer: A. CO₂"
            ),
        ),
        (
            "a.txt",
            (
                "The largest planet is:\nA. Mars\nB. Jupiter ✓\nC. Vénus\n\n"
                "Plants take in\nA. CO₂ ✓\nB. Ne\nC. He"
            ),
        ),
        (
            "a.txt",
            "The largest planet is:\n\n~ Mars\n= Jupiter\n~ Vénus\n\nPlants take in\n= CO₂\n~ Ne\n~ He",
        ),
        (
            "a.gift",
            (
                "// week 1\n::Q1:: The largest planet is\\: {=Jupiter ~Mars#No. ~Vénus}\n\n"
                "::Q2::[html]<p>Plants take in</p>{\n\t~%-50%Ne\n\n\t=CO<sub>2</sub>\n\t~He\n}"
            ),
        ),
        ("a.txt", "The largest planet is: {~Mars =Jupiter ~Vénus}\nPlants take in {~%100%CO₂ ~%50%Ne ~He}"),
        (
            "a.xml",
            moodle(
                question("multichoice", "The largest planet is:", Jupiter=100, Mars=0, Vénus=0),
                question("multichoice", "Plants take in", Ne=-50, He=0, **{"CO₂": 100}),
            ),
        ),
    ],
)
def test_each_format_gives_the_same_questions(name, text, encoding):
    deck = read_deck(name, text.encode(encoding))
    assert (questions(deck), deck.cards, deck.left_out) == (QUESTIONS, (), ())


def test_a_broken_aiken_question_is_named():
    text = "Red?\nA. Io\nB. Mars\nANSWER: B\n\nBig?\nA. Io\nB. Sun\n\nHot?\nA. Io\nB. Sun\nANSWER: E"
    text += "\n\nGood luck"
    deck = read_deck("quiz.txt", text.encode())
    assert questions(deck) == [("Red?", "Mars", {"Io"})]
    assert deck.left_out == (
        "Line 6 (“Big?”): it has no answer.",
        "Line 10 (“Hot?”): its answer “E” is none of the options.",
        "Line 15 (“Good luck”): it is not part of a question.",
    )


@pytest.mark.parametrize(
    "text",
    [
        "Causes of the war\na) Alliances\nb) Empires\n\nIts results\na) Debt\nb) New states",
        "Cells are the units of life. They divide, and they grow.\n\n" * 3
        + "Unit?\nA. Cell\nB. Atom\nANSWER: A",
        "Sets are written in braces.\n\nThe truth values are {T, F}.\n\nIn C, int a[] = {1, 2};",
    ],
)
def test_notes_are_not_taken_for_a_quiz(text):
    assert read_deck("notes.txt", text.encode()) is None


def test_a_false_statement_is_never_given_as_a_fact():
    deck = read_deck("a.gift", b"::Whale:: A whale is a fish.{F}\n\nA frog lays eggs. {TRUE}")
    assert [(each.answer, each.options) for each in deck.questions] == [
        ("False", ("True", "False")),
        ("True", ("True", "False")),
    ]
    assert (deck.cards, deck.passages[0].text) == ((), "False: “A whale is a fish.”")


def test_the_other_kinds_of_gift_question():
    text = """$CATEGORY: $course$/top/Science
        Osmosis moves {~salt =water} across a membrane.

        Solve 2x \\= 4. {
        =x = 2
        ~x = 4
        ####Halve both sides.
        }

        Who wrote Emma? {=Austen =Jane Austen}

        Pi? {#3.14:0.01}

        Match the capital. {=Peru -> Lima =Kenya -> Nairobi}

        Primes? {~%50%Two ~%50%Five ~%-100%Nine}

        Discuss. {}

        A {=cat ~dog} and a {=hat ~mat}."""
    deck = read_deck("a.gift", text.encode())
    assert questions(deck) == [
        ("Osmosis moves _____ across a membrane.", "water", {"salt"}),
        ("Solve 2x = 4.", "x = 2", {"x = 4"}),
    ]
    assert (deck.topics, deck.questions[1].explanation) == (("Science",), "Halve both sides.")
    assert [card.back for card in deck.cards] == ["Austen / Jane Austen", "3.14 ± 0.01", "Lima", "Nairobi"]
    reasons = ("several right answers", "of the type “essay”", "several gaps")
    assert all(why in line for why, line in zip(reasons, deck.left_out, strict=True))


def test_the_other_kinds_of_moodle_question():
    pair = '<subquestion format="html"><text>Peru</text><answer><text>Lima</text></answer></subquestion>'
    text = moodle(
        '<question type="category"><category><text>$course$/top/Acids//Bases</text></category></question>',
        question("truefalse", "The Sun is a planet.", true=0, false=100),
        question("multichoice", "Size?", "<shuffleanswers>0</shuffleanswers>", Small=0, Medium=100, Large=0),
        question("shortanswer", "Who wrote Emma?", Austen=100, Brontë=0),
        question("matching", "Capital of", pair),
        question("multichoice", 'What is this? <img src="@@PLUGINFILE@@/a.png">', Leaf=100, Root=0),
        question("calculated", "Add {a} and {b}."),
    )
    deck = read_deck("bank.xml", text.encode())
    assert [(each.answer, each.options) for each in deck.questions] == [
        ("False", ("True", "False")),
        ("Medium", ("Small", "Medium", "Large")),
    ]
    assert [(card.topic, card.front, card.back) for card in deck.cards] == [
        ("Acids/Bases", "Who wrote Emma?", "Austen"),
        ("Acids/Bases", "Capital of\nPeru", "Lima"),
    ]
    assert deck.left_out == (
        "Question 5 (“What is this?”): it needs a picture or a sound, and I can only show text.",
        "Question 6 (“Add {a} and {b}.”): I can't ask questions of the type “calculated”.",
    )


def test_the_layout_of_markup_is_not_the_layout_of_its_text():
    stem = "What does\n      this print?</p>\n  <pre>if x:\n    print(1)</pre><table><tr><td>x</td><td>2</td>"
    deck = read_deck("bank.xml", moodle(question("shortanswer", stem, one=100)).encode())
    assert deck.cards[0].front == "What does this print?\nif x:\n    print(1)\nx | 2"
