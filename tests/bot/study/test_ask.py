import pytest

from bot.study.ask.embedding import Embedder
from bot.study.ask.query import Query
from tests.postgresql import on_both
from tests.world import shared_meaning

HISTORY = """# The cold war

## Germany
- Stalin cuts the roads to West Berlin in 1948 because the west brought in a new currency
- the airlift feeds the city for eleven months
- {wall}
- guards shot about 140 people who tried to cross

## Khrushchev
- 1956: he denounces Stalin in a secret speech
- ships missiles to Cuba in 1962, then backs down
- Truman fires MacArthur for wanting to attack China
- hopes of reform die when tanks enter Budapest
"""
BIOLOGY = """# Cells

Mitosis produces two identical cells. It is how a body grows. Errors in it can cause cancer.

Type I diabetes is caused by the immune system. A war on malaria has been fought all over the world.

# Gametes

Meiosis produces four cells with half the chromosomes. Crossing over shuffles their genes.
"""
WALL = "the Berlin Wall goes up in 1961 to stop skilled workers leaving"


async def learn(student, wall=WALL):
    await student.say("/learn History", {"history.md": HISTORY.format(wall=wall)})
    await student.say("/learn Biology", {"biology.md": BIOLOGY})


@pytest.fixture
async def ada(ada):
    await ada.say("/quiz sample")
    await ada.say("/stop")
    return ada


async def test_the_answer_is_the_sentence_that_says_it(ada):
    said = await ada.say("/ask What is interference?")
    assert said.data["quote"].startswith("Interference is forgetting")
    assert "Sample notes" in said.text
    assert (await ada.press("Quiz me on this")).data["topic"] == "Why we forget"


async def test_a_question_needs_no_command_even_when_it_starts_like_one(ada):
    assert (await ada.say("why does spacing beat one sitting")).data["quote"].startswith("Spacing means")


async def test_it_says_when_the_notes_do_not_cover_it(ada):
    for question in ("what is a quark", "why is the sky blue", "how does computer memory use voltage?"):
        said = await ada.say(question)
        assert not said.data["covered"]
        assert "Your notes say" not in said.text
    assert (await ada.say("what is a quark")).data == {"covered": False}


@on_both
@pytest.mark.parametrize("wall", [WALL, "wall goes up in 1961 to stop skilled workers leaving"])
async def test_a_word_that_the_notes_lack_does_not_lose_the_answer(bob, wall):
    await learn(bob, wall)
    assert "skilled workers" in (await bob.say("why was the berlin wall built")).data["quote"]
    assert "attack China" in (await bob.say("/ask why did macarthur get sacked")).data["quote"]


@pytest.mark.parametrize(
    "question", ["What caused World War I?", "when did khrushchev die", "when did stalin die"]
)
async def test_a_line_with_some_of_the_words_is_no_answer(bob, question):
    await learn(bob)
    said = await bob.say(question)
    assert not said.data["covered"]
    assert "Your notes say" not in said.text


async def test_a_rare_word_that_the_notes_never_use_is_not_passed_over(bob):
    await learn(bob)
    assert not (await bob.say("/ask did stalin use napalm in berlin")).data["covered"]


async def test_when_unsure_the_closest_passage_is_offered_as_a_guess(bob):
    await learn(bob)
    said = await bob.say("/ask where was khrushchev born")
    assert not said.data["covered"]
    assert "only a guess" in said.text
    assert said.data["closest"].splitlines()[0] in HISTORY
    assert said.data["closest"].splitlines()[0] in said.text


@on_both
async def test_meaning_finds_a_passage_among_many_that_shares_no_word_with_the_question(world, bob):
    rows = [f"term{n}\tthe number {n} of a list" for n in range(60)]
    await bob.say("/learn", {"terms.tsv": "\n".join([*rows, "Physicians\tthey cure illnesses"])})
    await Embedder(world.tutor.services).catch_up()
    assert "Physicians" in (await bob.say("/ask do doctors treat diseases")).text


@on_both
async def test_with_no_encoder_words_alone_find_and_refuse(world, bob):
    world.meaning = shared_meaning("none")
    await world.restart()
    await learn(bob)
    assert "eleven months" in (await bob.say("/ask how long did the airlift feed the city")).data["quote"]
    assert not (await bob.say("/ask what is a quark")).data["covered"]


async def test_two_things_that_are_compared_are_both_quoted(bob):
    await learn(bob)
    said = await bob.say("/ask difference between mitosis and meiosis")
    assert "two identical cells" in said.text
    assert "half the chromosomes" in said.text


async def test_a_quote_is_short_whatever_the_sentence(bob):
    long = "The treaty covers " + ", ".join(f"clause {n}" for n in range(150)) + ", and fishing rights."
    await bob.say("/learn", {"treaty.md": f"# Treaty\n\n{long}"})
    quote = (await bob.say("/ask fishing rights")).data["quote"]
    assert "fishing rights" in quote
    assert len(quote) <= 450


async def test_a_term_is_answered_from_its_card_even_with_a_typo_and_two_are_compared(ada):
    await ada.say("/addcard Mitochondria = They make ATP")
    await ada.say("/addcard Lysosome = It digests waste")
    assert "I read “mitocondria” as “mitochondria”" in (await ada.say("what are mitocondria")).text
    both = (await ada.say("difference between lysosomes and mitochondria?")).text
    assert "It digests waste" in both
    assert "They make ATP" in both


@pytest.mark.parametrize(
    ("question", "subject"),
    [
        ("why don't we use a t test", ["t", "test"]),
        ("did the US fight in World War I?", ["US", "fight", "World", "War", "I"]),
        ('what does "while" mean', ["while"]),
        ("what is a function", ["function"]),
        ("what's the function of C++", ["C++"]),
    ],
)
def test_a_small_word_counts_where_it_is_a_name(question, subject):
    assert [term.typed for term in Query.of(question).subject] == subject


@on_both
async def test_search_syntax_stays_text(ada):
    for question in (
        '"chunking',
        "chunking AND NOT (",
        "text: chunking*",
        "chunking'; --",
        "a\\b:* & !c",
        "½ ² ﬁ",
    ):
        assert (await ada.say(f"/ask {question}")).kinds == ["answer"]


async def test_nobody_searches_anothers_notes(ada, bob):
    await bob.learn()
    assert not (await bob.say("/ask what is chunking")).data["covered"]


@pytest.mark.parametrize(
    ("quote", "shown"), [("chunking groups small pieces", True), ("Chunking is a dance.", False)]
)
async def test_the_models_words_are_shown_only_with_a_true_quote(with_model, model_server, quote, shown):
    model_server.answers["FromTheNotes"] = {"quote": quote, "answer": "Think of a phone number."}
    eve = with_model.student("eve")
    await eve.say("/quiz sample")
    said = await eve.say("/ask what is chunking?")
    assert ("Think of a phone number." in said.text) is shown
    assert said.data["quote"].startswith("Chunking groups small pieces")


@on_both
async def test_words_are_found_whatever_their_accents_and_neighbours(ada):
    await ada.say(
        "/learn", {"w.tsv": "die Größe\tsize\nla génétique\tgenetics\n<ciel>\tsky\nwall/membrane\tborder\n"}
    )
    for typed in ("Größe", "genetique", "ciel", "membranes"):
        assert (await ada.say(f"/ask where is {typed}")).data["covered"], typed


@pytest.mark.parametrize(
    "question", ["What is the role of chunking?", "can you explain chunking in simple words?"]
)
async def test_words_that_only_frame_a_question_need_not_be_in_the_notes(ada, question):
    assert (await ada.say(question)).data["quote"].startswith("Chunking groups")


async def test_tell_me_more_goes_on_until_the_matter_ends(ada):
    quotes = [(await ada.say("/ask how many stages does memory have")).data["quote"]]
    while (await ada.press("Tell me more")).data["covered"]:
        assert "Sample notes" in ada.last.text
        quotes.append(ada.last.data["quote"])
    assert len(set(quotes)) == len(quotes) > 1


async def test_typing_tell_me_more_stays_on_the_matter_and_in_its_course(bob):
    await bob.say(
        "/learn Biology", {"biology.md": BIOLOGY + "\nMore tells us more: tell me more about cells."}
    )
    await bob.say("/learn History", {"history.md": HISTORY.format(wall=WALL)})
    assert "140" not in (await bob.say("/ask why did stalin cut the roads")).text
    said = await bob.say("tell me more")
    assert said.data["file"] == "history.md"
    assert "guards shot" in said.text
    assert not (await bob.say("tell me more")).data["covered"]
