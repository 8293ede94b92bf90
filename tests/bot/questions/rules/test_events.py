from tests.bot.questions.written import asking, cards, made

COMPUTING = """
    Richard Stallman founded the GNU Project in Boston to build free software.

    Andrew Tanenbaum wrote MINIX as a small teaching system.

    Edsger Dijkstra invented the semaphore for the THE operating system.

    The University of California released Berkeley Unix to researchers in 1978.
    """


def test_a_deed_is_asked_against_other_people():
    question = asking(made(COMPUTING), "Who wrote MINIX")
    assert (question.answer, set(question.distractors)) == (
        "Andrew Tanenbaum",
        {"Richard Stallman", "Edsger Dijkstra"},
    )


def test_a_year_is_asked_against_years_near_it():
    question = asking(made(COMPUTING), "Berkeley Unix")
    assert question.answer == "1978"
    assert [0 < abs(int(year) - 1978) < 10 for year in question.distractors] == [True] * 3


def test_a_timeline_never_offers_a_date_that_holds_the_key():
    material = made(
        """
        - 5 May 1789: the Estates General opens
        - 14 July 1789: the Bastille is stormed
        - 1789: the National Assembly forms
        - 21 January 1793: the king is executed
        """
    )
    assert set(asking(material, "Bastille").distractors) == {"5 May 1789", "21 January 1793"}


def test_a_cause_becomes_a_card():
    assert cards(made("Rivers flood in spring because snow melts in the mountains.")) == {
        "Rivers flood in spring because _____.": "Snow melts in the mountains"
    }


def test_a_trend_is_asked_against_its_opposite():
    [question] = made("As the temperature rises, the viscosity of oil falls.").questions
    assert question.answer == "the viscosity of oil falls"
    assert "the viscosity of oil rises" in question.distractors


def test_a_law_is_asked_against_its_contraries():
    [question] = made("The pressure of a trapped gas is inversely proportional to its volume.").questions
    assert question.answer == "inversely proportional to"
    assert "independent of" in question.distractors


def test_a_count_is_asked_against_other_counts():
    [question] = made("The human heart has four chambers.").questions
    assert (question.stem, question.answer) == ("Fill the gap: The human heart has _____ chambers.", "four")


def test_a_cause_is_asked_against_the_causes_of_other_things():
    material = made(
        "A lack of vitamin C causes scurvy. Iron deficiency causes anaemia. Smoking leads to cancer."
    )
    question = asking(material, "What causes anaemia?")
    assert (question.answer, set(question.distractors)) == (
        "Iron deficiency",
        {"A lack of vitamin C", "Smoking"},
    )


def test_a_cited_study_is_asked_by_its_finding():
    material = made(
        """
        Milgram (1963) found that most people obeyed harmful orders. Asch (1951) showed that people conform to
        a wrong majority. Zimbardo (1971) ran the Stanford prison experiment.
        """
    )
    assert asking(material, "wrong majority").answer == "Asch"


def test_a_year_before_the_common_era_is_asked_against_years_far_enough_off():
    question = asking(made("The Greeks defeated the Persians at Marathon in 490 BC."), "Marathon")
    assert question.answer == "490"
    assert all(10 < abs(int(year) - 490) < 100 for year in question.distractors)
