import asyncio
import os
import shutil
import signal
import subprocess
import sys

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer

from bot.meaning.comparing import cosines
from bot.meaning.fetching import default_cache
from bot.meaning.model import DEFAULT, TOKENIZER, Model
from bot.meaning.service import Meaning
from tests.bot.meaning.called import process_id
from tests.world import shared_meaning

HERE = Model(DEFAULT, default_cache())


async def test_a_paraphrase_is_nearer_than_a_sentence_with_the_same_words():
    others = ["A couch stands in the lounge", "The room is in the living past"]
    [[paraphrase, same_words]] = await cosines(shared_meaning(), ["The sofa is in the living room"], others)
    assert paraphrase > same_words


async def test_the_bot_itself_loads_none_of_the_heavy_libraries():
    check = "import sys, bot.app.tutor; print({'numpy', 'onnxruntime', 'tokenizers'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", check], capture_output=True, check=True).stdout == b"set()\n"


async def test_the_process_ends_when_idle_and_comes_back_after_a_kill(tmp_path):
    with Meaning(Model("none", tmp_path), idle_seconds=0.2) as meaning:
        assert not meaning.running
        first = await meaning.call(process_id, int)
        os.kill(first, signal.SIGKILL)
        second = await meaning.call(process_id, int)
        assert second != first
        while meaning.running:
            await asyncio.sleep(0.05)
        assert await meaning.call(process_id, int) != second


@pytest.mark.parametrize(("files", "cause"), [((), "should hold"), ((TOKENIZER, "model.onnx"), "be loaded")])
async def test_a_folder_with_no_usable_encoder_leaves_words_alone(tmp_path, files, cause):
    for name in files:
        (tmp_path / name).write_text("not a model")
    with Meaning(Model(str(tmp_path), tmp_path)) as meaning:
        assert await cosines(meaning, ["a"], ["b"]) is None
        assert cause in meaning.problem


async def test_a_folder_serves_as_well_as_a_name(tmp_path):
    shutil.copy(HERE.weights, tmp_path / "model.onnx")
    shutil.copy(HERE.folder / TOKENIZER, tmp_path)
    with Meaning(Model(str(tmp_path), tmp_path)) as meaning:
        assert await meaning.encoder_id() == HERE.id


@pytest.mark.parametrize("name", [DEFAULT, "nobody/nothing"])
async def test_a_first_start_downloads_the_encoder_or_says_why_not(tmp_path, monkeypatch, name):
    async def file(request):
        path = HERE.folder / request.match_info["path"]
        if request.match_info["name"] != DEFAULT:
            return web.Response(status=404, headers={"X-Error-Code": "RepoNotFound"})
        return web.Response(body=path.read_bytes(), headers={"X-Repo-Commit": "a" * 40, "ETag": path.stem})

    hub = web.Application()
    hub.router.add_get("/{name:[^/]+/[^/]+}/resolve/main/{path:.+}", file)
    async with TestServer(hub) as server:
        monkeypatch.setenv("HF_ENDPOINT", str(server.make_url("")))
        monkeypatch.setenv("HF_HOME", str(tmp_path / "hub"))
        with Meaning(Model(name, tmp_path)) as meaning:
            await meaning.downloaded()
            assert await meaning.encoder_id() == (HERE.id if name == DEFAULT else None)
            assert ("could not be downloaded" in meaning.problem) == (name != DEFAULT)
