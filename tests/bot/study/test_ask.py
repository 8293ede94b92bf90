import pytest

from bot.study.ask.words import missing
from tests.postgresql import on_both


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
        assert (await ada.say(question)).data == {"covered": False}
    assert "no passage on “holographic”." in (await ada.say("what is holographic working memory")).text


async def test_a_term_is_answered_from_its_card_even_with_a_typo_and_two_are_compared(ada):
    await ada.say("/addcard Mitochondria = They make ATP")
    await ada.say("/addcard Lysosome = It digests waste")
    assert "I read “mitocondria” as “mitochondria”" in (await ada.say("what are mitocondria")).text
    both = (await ada.say("difference between lysosomes and mitochondria?")).text
    assert "It digests waste" in both
    assert "They make ATP" in both


def test_forms_of_a_word_match_and_longer_words_do_not():
    assert missing(["exam", "plan", "divide", "cell"], "An example: planned cells dividing") == ["exam"]


@on_both
async def test_search_syntax_stays_text(ada):
    for question in ('"chunking', "chunking AND NOT (", "text: chunking*", "chunking'; --"):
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
