import pytest

from tests.bot.questions.written import asking, cards, made

MEANINGS = {
    "Solution": "A uniform mixture of substances",
    "Solute": "The thing being dissolved",
    "Catalyst": "Speeds up a reaction and is not used up",
    "Indicator": "Tells you how acidic a liquid is",
    "Isotopes": "Atoms that differ only in their neutrons",
}


@pytest.mark.parametrize("line", ["{} - {}", "{}: {}", "- **{}** – {}", "{} = {}"])
def test_each_line_of_term_and_meaning_gives_a_card(line):
    assert cards(made("\n".join(line.format(*pair) for pair in MEANINGS.items()))) == MEANINGS


def test_a_heading_is_described_by_the_line_under_it():
    meaning = "A clear statement of the terms of a bargain"
    assert cards(made(f"# Law\n## Offer\n{meaning}.\n## Duress\nThe courts are wary of it.")) == {
        "Offer": meaning
    }


def test_five_lines_give_five_questions_and_reminders_give_none():
    lines = ["Chem 101 - mixtures", "", *(f"{a} - {b}" for a, b in MEANINGS.items()), "Note: quiz on Friday"]
    material = made("\n".join(lines), "notes.txt")
    assert len(material.questions) == len(material.cards) == 5


def test_layout_works_in_a_language_that_the_rules_do_not_know():
    material = made(
        """
        Referendum: voto diretto dei cittadini su una legge
        Senato: camera alta del parlamento
        Amnistia: provvedimento che estingue il reato
        Decreto: atto provvisorio adottato dal governo
        """
    )
    assert asking(material, "voto diretto").answer == "Referendum"


def test_a_bullet_is_described_by_the_bullet_under_it():
    material = made(
        "- Errors of omission\n  - Data or metadata not recorded\n- Check totals\n  - Use a formula"
    )
    assert cards(material) == {"Errors of omission": "Data or metadata not recorded"}


def test_people_are_offered_only_beside_people():
    material = made(
        """
        - **Woodrow Wilson** – president who proposed the Fourteen Points
        - **Armistice** – agreement to stop fighting
        - **Gavrilo Princip** – student who shot the Archduke
        - **Conscription** – compulsory military service
        - **David Lloyd George** – British prime minister from 1916
        """
    )
    assert set(asking(material, "Fourteen Points").distractors) == {"Gavrilo Princip", "David Lloyd George"}


def test_code_keeps_its_spelling():
    assert "len(x)" in cards(made("- `len(x)` – number of items\n- `zip(a, b)` – pairs from two sequences"))


def test_a_cell_is_asked_against_its_own_column():
    material = made(
        """
        | Quantity | Unit | Symbol |
        |---|---|---|
        | Force | newton | N |
        | Energy | joule | J |
        | Power | watt | W |
        """
    )
    question = asking(material, "“Force”. Unit")
    assert (question.answer, set(question.distractors)) == ("newton", {"joule", "watt"})


def test_a_comparison_is_asked_against_its_own_row():
    material = made(
        """
        | | Solid | Liquid | Gas |
        |---|---|---|---|
        | Particles | vibrate in place | slide past each other | fly freely |
        | Flows | No | Yes | Yes |
        """
    )
    assert set(asking(material, "“Gas”. Particles").distractors) == {
        "vibrate in place",
        "slide past each other",
    }
    assert cards(material)["Solid – Flows"] == "No"


def test_a_number_is_offered_only_beside_numbers_of_its_unit():
    material = made("Ice point: 0 °C\nSteam point: 100 °C\nBody heat: 37 °C\nAir pressure: 101 kPa")
    assert set(asking(material, "Body heat").distractors) == {"0 °C", "100 °C"}


def test_steps_are_asked_in_order():
    material = made("Stages of grief:\n\n1. Denial\n2. Anger\n3. Bargaining\n4. Depression\n5. Acceptance")
    assert asking(material, "straight after “Anger”").answer == "Bargaining"
    assert cards(material)["Stages of grief: give all 5 in order."].startswith("1. Denial\n2. Anger")


def test_a_numbered_list_is_not_assumed_to_be_in_order():
    assert made("Noble gases:\n\n1. Neon\n2. Helium\n3. Xenon\n4. Argon").questions == ()


def test_membership_is_asked_against_a_parallel_list():
    material = made(
        """
        ## Causes of the Great War
        - Militarism
        - Alliances
        - Imperialism
        ## Results of the Great War
        - Reparations
        - New borders
        - Inflation
        """
    )
    assert set(asking(material, "Causes").distractors) == {"Reparations", "New borders", "Inflation"}


def test_the_form_at_the_top_of_a_worksheet_gives_nothing():
    assert made("Name: A student\nCourse: World History\nRoom: Annex\nDate: Monday", "notes.txt").cards == ()


def test_an_alphabetical_list_set_in_columns_is_no_table():
    rows = ["ant | bee | cat", "-|-|-", "dog | eel | fox", "gnu | hen | ibis", "jay | koi | lynx"]
    assert made("\n".join(rows)).cards == ()
