import asyncio
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from bot.meaning.model import TOKENIZER, Model
from bot.meaning.service import Meaning
from bot.study.ask.embedding import Embedder, embedding
from memory.store.material import vectors
from memory.store.tables import passage_vectors, passages
from tests.adapters.cli.shell import Shell
from tests.postgresql import on_both
from tests.world import World, shared_meaning

TERMS = {"terms.tsv": "Osmosis\twater crossing a membrane\nLysis\ta cell bursting\n"}


async def encoders(world):
    """Of each passage's vectors, or None where it has none."""
    query = select(passage_vectors.c.encoder).select_from(passages.outerjoin(passage_vectors))
    return await world.store.read(lambda tx: list(tx.execute(query).scalars()))


async def stored(world):
    return await world.store.read(lambda tx: tx.execute(select(passage_vectors)).all())


@on_both
async def test_a_quiz_and_an_answer_come_before_the_vectors_which_come_by_themselves(world, ada):
    await ada.learn()
    assert (await ada.say("/quiz")).kinds == ["question"]
    assert (await ada.say("/ask Genes front 2")).data["covered"]
    assert set(await encoders(world)) == {None}
    async with embedding(world.tutor.services, seconds=0.01), asyncio.timeout(120):
        while None in await encoders(world):
            await asyncio.sleep(0.05)
    assert set(await encoders(world)) == {await world.meaning.encoder_id()}


async def test_the_files_of_an_earlier_release_are_embedded(tmp_path, sandbox):
    old = shutil.copyfile(Path(__file__).parents[2] / "memory/releases/0001.sqlite", tmp_path / "old.db")
    async with World(tmp_path, sandbox, database=old) as world:
        await Embedder(world.tutor.services).catch_up()
        assert set(await encoders(world)) == {await world.meaning.encoder_id()}


@on_both
async def test_vectors_go_with_their_file_and_with_their_learner(world, ada, bob):
    for student in (ada, bob):
        await student.say("/learn", TERMS)
    await Embedder(world.tutor.services).catch_up()
    assert len(await stored(world)) == 4
    await ada.say("/library remove terms.tsv")
    await ada.press("confirm")
    assert len(await stored(world)) == 2
    await bob.say("/forget")
    await bob.press("confirm")
    assert await stored(world) == []


@on_both
async def test_the_vector_of_a_text_that_changed_meanwhile_is_not_kept(world, ada):
    await ada.say("/learn", TERMS)
    texts = await world.store.read(lambda tx: vectors.lacking(tx, "any", 0, 10))
    await ada.say("/cards")
    await ada.press("show")
    await ada.press("Edit", fields={"front": "Osmosis", "back": "something else"})
    await world.store.write(lambda tx: vectors.save(tx, "any", texts, dict.fromkeys(texts, (b"1", b"2"))))
    assert sorted(await encoders(world), key=str) == [None, "any"]


@on_both
async def test_vectors_are_made_again_for_another_encoder(world, ada, tmp_path):
    await ada.say("/learn", TERMS)
    await Embedder(world.tutor.services).catch_up()
    first, folder = world.meaning.model, tmp_path / "other"
    folder.mkdir()
    shutil.copy(first.folder / TOKENIZER, folder)
    (folder / "model.onnx").write_bytes(first.weights.read_bytes() + b"\x32\x01x")  # with a doc string
    with Meaning(Model(str(folder), tmp_path)) as world.meaning:
        await world.restart()
        assert (await ada.say("/ask what is lysis")).data["covered"]
        await Embedder(world.tutor.services).catch_up()
        assert set(await encoders(world)) == {await world.meaning.encoder_id()} != {first.id}


async def test_with_no_encoder_nothing_is_embedded(world, ada):
    world.meaning = shared_meaning("none")
    await world.restart()
    await ada.say("/learn", TERMS)
    await Embedder(world.tutor.services).catch_up()
    assert await stored(world) == []


async def test_the_program_embeds_while_it_runs(tmp_path):
    async with Shell(tmp_path).start("pipe") as pipe:
        pipe.stdin.write(json.dumps({"user": "ada", "text": "/quiz sample"}).encode() + b"\n")
        assert json.loads(await pipe.stdout.readline())["replies"][-1]["kind"] == "question"
        with closing(sqlite3.connect(tmp_path / "data/studykin.db")) as db:
            while not db.execute("SELECT * FROM passage_vectors").fetchall():
                await asyncio.sleep(0.2)


async def test_doctor_says_when_it_works_on_words_alone(tmp_path):
    ran = await Shell(tmp_path).run("doctor", STUDYKIN_MEANING__MODEL=str(tmp_path / "absent"))
    assert "Working on words alone" in ran.out
    assert ran.status == 0
