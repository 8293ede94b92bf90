import pytest

from tests.bot.questions.written import about, asking, cards, made

CLOUDS = {
    "Cirrus": "Thin wisps of ice, very high up",
    "Cumulus": "Heaped and white in fair weather",
    "Stratus": "Low grey sheet with drizzle",
}
WOLKEN = {
    "Tau": "Schlägt sich nachts auf kaltem Gras nieder",
    "Hagel": "Eiskörner aus einer Gewitterwolke",
    "Nebel": "Wolke, die den Boden berührt",
}


@pytest.mark.parametrize("meanings", [CLOUDS, WOLKEN])
@pytest.mark.parametrize("layout", ["# {}\n- {}", "**{}** <br>\n{}.\n", "✅ {}\n- {}\n"])
def test_titles_in_a_row_are_described_by_their_first_lines(layout, meanings):
    assert cards(made("\n".join(layout.format(*pair) for pair in meanings.items()))) == meanings


def test_a_term_that_its_topic_shows_is_not_asked_for():
    material = made("\n".join(f"# {name}\n- {text}" for name, text in CLOUDS.items()))
    assert about(material, "Cirrus").answer == CLOUDS["Cirrus"]


def test_one_line_under_one_title_may_be_anything():
    assert made("# Cirrus\n- Thin wisps of ice, very high up").cards == ()


def test_the_sides_of_one_story_are_not_defined_or_told_apart():
    material = made(
        """
        - Causes of the Strike
            - Wages cut twice within one winter
        - Course of the Strike
            - Pickets at every northern pit
        - Baldwin's Speech
            - Firm words about public order
        """
    )
    assert material.questions == ()


def test_a_named_theorem_and_a_term_in_italics_are_read_from_their_boxes():
    material = made(
        """
        **Theorem 2.5 (Extreme value theorem).** A continuous function on a closed interval has a maximum.

        **Definition 2.6.** A sequence is *bounded* if some number exceeds all its terms.
        """
    )
    assert cards(material) == {
        "Extreme value theorem": "A continuous function on a closed interval has a maximum",
        "A sequence is _____ if some number exceeds all its terms.": "Bounded",
    }


def test_a_list_that_every_section_has_is_asked_under_its_section():
    material = made(
        """
        # Measles
        - Symptoms
            - Rash
            - Red eyes
            - Fever
        # Cholera
        - Symptoms
            - Thirst
            - Cramps
            - Diarrhoea
        """
    )
    assert asking(material, "Measles – Symptoms").answer == "Rash"


def test_remarks_under_a_heading_are_no_list_to_recite():
    material = made(
        "# Granite\n- Cools slowly deep underground\n- Hard to cut and polish\n- Can cause damp cellars"
    )
    assert cards(material) == {}
