"""/run, as a student meets it."""

import io
import shutil

import pytest
from PIL import Image, ImageDraw, ImageFont

from bot.chat import Shape
from sandbox import open_sandbox
from tests.world import World

GREETER = 'name = input("Name? ")\nage = int(input("Age? "))\nprint(name, age + 1)'


async def test_code_runs_in_the_open(ada):
    reply = (await ada.say("/run ```py\nprint(6 * 7)\n```", room="cs")).one("run")
    assert (reply.data["stdout"], reply.data["stderr"], reply.data["ended"]) == ("42\n", "", "ok")
    assert reply.public


@pytest.mark.parametrize(
    "sent",
    [
        {"text": "print(42)"},
        {"text": "run print(42)"},
        {"text": "why is this 42?\n```\nprint(42)\n```"},
        {"files": {"answer.py": "print(42)"}},
        {"command": "run", "fields": {"code": "print(42)"}},
        {"press": "run_code", "fields": {"code": "print(input())", "stdin": "42"}},
    ],
)
async def test_every_way_of_sending_code(ada, sent):
    assert (await ada.say(**sent)).one("run").data["stdout"] == "42\n"


async def test_notes_that_quote_code_are_not_run(ada):
    notes = "# Loops\n\nA **loop** is a statement that repeats a block.\n\n```py\nprint(1)\n```"
    assert "run" not in (await ada.say(notes)).kinds
    assert "run" not in (await ada.say(files={"loops.md": notes})).kinds


async def test_long_output_is_cut_and_attached(ada):
    reply = (await ada.say('/run print("x" * 5000)')).one("run")
    assert len(ada.last.text) < 1000
    assert [(file.name, file.content) for file in reply.files] == [("output.txt", b"x" * 5000 + b"\n")]


async def test_silence_is_explained(ada):
    assert "no output" in (await ada.say("/run x = 1")).text


async def test_output_stays_in_its_block(ada):
    reply = (await ada.say('/run print("`" * 3, "\\x1b[31m@everyone")')).one("run")
    assert [block.text for block in reply.text if block.shape is Shape.CODE] == ["``` @everyone"]


async def test_a_program_that_asks_is_given_input_through_a_form(ada, bob, world):
    await ada.say(GREETER)
    assert "EOFError" not in ada.last.text
    offer = ada.last.button("input")
    assert [field.name for field in world.tutor.form_for(offer.id).fields] == ["stdin"]
    assert (await bob.press(offer, fields={"stdin": "Bob"})).error == "stale_button"

    await world.restart()
    assert "more input than the 1 line" in (await ada.press(offer, fields={"stdin": "Ada"})).text
    await ada.press("input", fields={"stdin": "Ada\n19"})
    assert ada.last.data["stdout"] == "Name? Ada\nAge? 19\nAda 20\n"


async def test_input_from_a_script_is_not_echoed(ada):
    assert (await ada.say(GREETER, stdin="Ada\n19\n")).data["stdout"] == "Name? Age? Ada 20\n"


async def test_a_program_that_reads_nothing_quietly_is_offered_input_too(ada):
    await ada.say("import sys\nprint(len(sys.stdin.read().split()))")
    assert (await ada.press("input", fields={"stdin": "a b"})).data["stdout"] == "2\n"


@pytest.mark.parametrize("text", ["/run", "/run this please"])
async def test_a_screenshot_is_answered_with_how_to_paste(ada, text):
    assert (await ada.say(text, {"shot.PNG": b"\x89PNG"})).error == "screenshot"
    assert "```python" in ada.last.text


def screenshot(text):
    picture, file = Image.new("L", (700, 170), "white"), io.BytesIO()
    ImageDraw.Draw(picture).multiline_text((20, 20), text, "black", ImageFont.load_default(24), spacing=12)
    picture.save(file, "PNG")
    return {"shot.png": file.getvalue()}


@pytest.mark.skipif(not shutil.which("tesseract"), reason="tesseract is not installed")
async def test_a_screenshot_with_no_words_is_told_from_notes(ada):
    code = "def total(numbers):\n    result = sum(numbers)\n    return result\nprint(total(values))"
    assert (await ada.say(files=screenshot(code))).error == "screenshot"
    notes = "A function is a named block that can return a value.\nTo show a value, call print(value)."
    assert "material" in (await ada.say(files=screenshot(notes))).kinds


async def test_run_with_nothing_offers_the_form(ada, world):
    assert (await ada.say("/run")).error == "no_code"
    assert world.tutor.form_for(ada.last.button("paste").id).fields[0].name == "code"


@pytest.mark.parametrize(
    ("code", "ended", "words"),
    [
        ("for i in range(10**6): print(i)", "output", "output limit of 64 KB"),
        ("x = bytearray(400 << 20)", "memory", "memory limit of 256 MB"),
        ("open('f', 'w').write('x' * (20 << 20))", "disk", "disk limit"),
        ("print(1", "compile", "could not start"),
        ("import numpyy", "error", "numpyy is not installed"),
        ("import pygame", "error", "no screen"),
        ("raise SystemExit(3)", "error", "exit code 3"),
        ("print(1)\n1 / 0", "error", 'File "main.py", line 2'),
        ("```c\nint main() { return *(volatile int *)0; }\n```", "error", "segmentation fault"),
    ],
)
async def test_each_ending_is_named(ada, code, ended, words):
    assert (await ada.say(f"/run {code}")).one("run").data["ended"] == ended
    assert words in ada.last.text


async def test_files_run_together(ada):
    files = {
        "sizes.py": "N = int(open('n.txt').read())",
        "n.txt": "7",
        "app.py": "import sizes\nprint(sizes.N)",
    }
    assert (await ada.say("/run", files)).data["stdout"] == "7\n"


async def test_a_file_that_is_too_large_is_named(ada):
    assert (await ada.say("/run", {"big.py": "#" * 1_100_000})).error == "bad_code"
    assert "big.py" in ada.last.text


async def test_with_no_jail_code_is_refused_and_the_rest_works(tmp_path):
    async with open_sandbox("bwrap", python=tmp_path / "absent") as box, World(tmp_path, box) as world:
        ada = world.student("ada")
        assert (await ada.say("print(1)")).error == "no_sandbox"
        assert "error" not in (await ada.say("/help")).kinds
