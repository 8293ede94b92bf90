import pytest

from tests.bot.questions.written import about, asking, cards, made

WATER = """
    Evaporation is the change of liquid water into vapour. Plants lose water through their leaves, a process
    called transpiration. When air rises and cools, the vapour turns into droplets. This is called
    condensation. Precipitation is any water that falls from clouds. An aquifer is a layer of rock that stores
    groundwater.
    """


@pytest.mark.parametrize(
    ("sentence", "front", "back"),
    [
        ("A tariff is a tax on imported goods (Figure 2).", "Tariff", "A tax on imported goods"),
        (
            "However, inertia refers to resistance to any change in motion.",
            "Inertia",
            "Resistance to any change in motion",
        ),
        (
            "The money paid for borrowing capital is called interest.",
            "Interest",
            "The money paid for borrowing capital",
        ),
        ("Serfs were peasants who owed labour to a lord.", "Serfs", "Peasants who owed labour to a lord"),
        (
            "A prime number is one that has exactly two distinct divisors.",
            "Prime number",
            "A number that has exactly two distinct divisors",
        ),
        (
            "Xylem carries water from the roots to the leaves.",
            "Xylem",
            "Carries water from the roots to the leaves",
        ),
        (
            "Lawyers call a wrong that causes civil liability a tort.",
            "Tort",
            "A wrong that causes civil liability",
        ),
        (
            "A set is called open if every point has room around it.",
            "A set is called _____ if every point has room around it.",
            "Open",
        ),
    ],
)
def test_a_definition_becomes_a_card(sentence, front, back):
    assert cards(made(sentence))[front] == back


@pytest.mark.parametrize(
    "sentence",
    [
        "Another example is a spoonful of sugar in hot tea.",
        "The main reason is a shortage of skilled factory workers.",
        "This structure is a tube that carries blood to the lungs.",
        "A neuron is the cell shown in Figure 4 beside the muscle fibre.",
        "Filtration is an extremely important process in the body.",
        "The troops were a reminder of royal power over distant colonies.",
        "Chordates have a notochord, a hollow dorsal nerve cord, gill slits, and a tail.",
    ],
)
def test_what_only_looks_like_a_definition_is_left(sentence):
    assert made(sentence).cards == ()


def test_a_few_paragraphs_give_a_quiz_with_distractors_of_the_keys_type():
    material = made(WATER)
    question = asking(material, "through their leaves")
    assert question.answer.lower() == "transpiration"
    assert {one.lower() for one in question.distractors} == {"evaporation", "condensation", "precipitation"}
    assert len(material.questions) == 5


def test_a_gap_brings_the_sentence_that_it_leans_on():
    assert "When air rises and cools, the vapour turns into droplets. This is called _____." in cards(
        made(WATER)
    )


def test_a_synonym_or_a_broader_term_is_never_a_distractor():
    material = made(
        """
        Endocytosis is the process by which a cell takes in material in a vesicle. Phagocytosis is the
        endocytosis of large solid particles. Engulfment (phagocytosis) is the way that white blood cells eat
        bacteria. Exocytosis is the process by which a cell releases stored material. Osmosis is the movement
        of water across a membrane. Mitosis is the division of one nucleus into two identical ones.
        """
    )
    wrong = " ".join(about(material, "phagocytosis").distractors).lower()
    assert not [word for word in ("endocytosis", "takes in", "engulfment", "eat bacteria") if word in wrong]


def test_opposites_serve_as_each_others_distractors():
    material = made(
        """
        A price ceiling is the highest amount that sellers may legally charge. A price floor is the lowest
        amount that buyers may legally pay. A subsidy is a payment from the state to producers. A quota is a
        legal limit on imported quantities.
        """
    )
    assert "The lowest amount that buyers may legally pay" in about(material, "price ceiling").distractors


@pytest.mark.parametrize(
    ("notes", "stem", "front", "back"),
    [
        (
            """Unter Inflation versteht man einen anhaltenden Anstieg des Preisniveaus. Ein Monopol ist eine
            Marktform, bei der es nur einen Anbieter gibt. Ein Markt mit wenigen großen Anbietern wird als
            Oligopol bezeichnet. Den Preis für geliehenes Geld nennt man Zins.""",
            "Welche",
            "Inflation",
            "Ein anhaltender Anstieg des Preisniveaus",
        ),
        (
            """La dîme est un impôt versé à l'Église sur les récoltes. On appelle sans-culottes les
            révolutionnaires issus du petit peuple. La monarchie absolue désigne un régime où le roi détient
            tous les pouvoirs. Le papier-monnaie émis pendant la Révolution est appelé assignat.""",
            "Quel",
            "Assignat",
            "Le papier-monnaie émis pendant la Révolution",
        ),
        (
            """La mitocondria es el orgánulo que produce la energía. Se llama ósmosis al paso del agua a
            través de una membrana. La división de una célula en dos idénticas se denomina mitosis. Los
            lisosomas son vesículas que contienen enzimas digestivas.""",
            "¿Qué",
            "Ósmosis",
            "El paso del agua a través de una membrana",
        ),
    ],
    ids=["German", "French", "Spanish"],
)
def test_stems_are_in_the_language_of_the_notes(notes, stem, front, back):
    material = made(notes)
    assert cards(material)[front] == back
    assert len(material.questions) == 4
    assert all(question.stem.startswith(stem) for question in material.questions)


def test_an_interval_is_not_taken_for_a_citation():
    [front] = cards(
        made("A map is called a path if it sends the interval [0, 1] into the space continuously.")
    )
    assert "[0, 1]" in front


@pytest.mark.parametrize(
    "description", ["a major part of the order Carnivora", "a group of animals that are born with fur"]
)
def test_a_description_that_fits_the_neighbours_too_gives_only_a_card(description):
    material = made(
        f"""
        Felids are {description}. Canids are hunters with long muzzles and blunt claws. Ursids are heavy
        omnivores that sleep through winter. Mustelids are slender predators with strong scent glands. Felids
        and canids, like ursids and mustelids, live on most continents.
        """
    )
    assert cards(material)["Felids"][1:] == description[1:]
    assert material.questions
    shown = " ".join(text for q in material.questions for text in (q.stem, q.answer, *q.distractors))
    assert description[1:] not in shown


def test_what_is_said_of_two_things_gives_only_a_card():
    material = made(
        """
        A debit card or a credit card is a plastic token that pays for goods in shops. A cheque is a written
        order that tells a bank to pay. A voucher is a paper slip that buys one named product. A bond is a
        loan that investors can trade.
        """
    )
    assert "Debit card" in cards(material)
    assert material.questions
    assert not [question for question in material.questions if "plastic" in question.quote]


def test_a_stage_is_not_offered_beside_the_stages_under_its_heading():
    material = made(
        """
        # Growth

        The lag phase is the period in which bacteria adapt to fresh broth. The death phase is the period in
        which starved cultures shrink. The plateau phase is the period in which births balance losses.

        ## Logphase

        Logphase is the period in which numbers double at a steady pace. The early phase is the period in
        which ribosomes are built quickest. The burst phase is the period in which sugar is used fastest.
        """
    )
    wrong = " ".join(about(material, "logphase").distractors).lower()
    assert not [word for word in ("early", "ribosomes", "burst", "sugar") if word in wrong]


def test_brackets_that_carry_the_line_on_are_no_description():
    material = made(
        "- Cerebellum (controls balance and fine movement)\n- Pain (in old joints after long walks)"
    )
    assert list(cards(material)) == ["Cerebellum"]


def test_the_whole_is_no_distractor_for_its_phase():
    material = made(
        """
        Systole is the period in which the heart muscle contracts. The E phase (ejection phase) is the period
        in which blood leaves through the aorta. Diastole is the period in which the chambers relax and fill.
        Apnoea is a period in which breathing stops during sleep. Latency is the period between a stimulus and
        its response. Pressure peaks during the ejection phase of systole.
        """
    )
    wrong = " ".join(about(material, "e phase").distractors).lower()
    assert not [word for word in ("systole", "muscle contracts") if word in wrong]


@pytest.mark.parametrize(
    "sentence",
    [
        "The walls of their nests are lined with a soft waxy layer called propolis.",
        "Angry printers answered the incident, issuing a cheap weekly sheet called the Gazette.",
    ],
)
def test_a_sentence_about_something_named_earlier_is_left(sentence):
    assert made(sentence).cards == ()


def test_a_name_cut_from_a_formula_is_no_distractor():
    material = made(
        """
        Eine Sekante ist eine Gerade, die einen Kreis zweimal schneidet. Eine Tangente ist eine Gerade, die
        einen Kreis nur berührt. Eine Sehne ist eine Strecke zwischen zwei Punkten des Randes. Ein Radius ist
        eine Strecke vom Mittelpunkt zum Rand. Die Gerade h heißt **Parallele zu** g, wenn beide sich nie
        treffen. Die Menge K heißt **Kurve der Ordnung** n, wenn ein Polynom diesen Grad hat.
        """
    )
    wrong = {one for question in material.questions for one in question.distractors}
    assert wrong
    assert wrong.isdisjoint({"Parallele zu", "Kurve der Ordnung"})
