"""Code as people paste it."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.chat import Refusal, Upload, plain
from bot.code.running.paste import extract, is_code, looks_like_code
from bot.paste.syntax import is_python

CLEAN = 'def greet(name):\n    if name < "m":\n        print("hi", name)\n\ngreet(\'ada\')'
LINES = CLEAN.split("\n")


def each_line(template):
    return "\n".join(template.format(n=n, line=line) for n, line in enumerate(LINES, 8))


PASTES = {
    "no fence": CLEAN,
    "a good fence": f"```python\n{CLEAN}\n```",
    "no tag": f"```\n{CLEAN}\n```",
    "a capital tag": f"```Python \n{CLEAN}\n```",
    "code on the fence's line": f"```{CLEAN}```",
    "tag and code on the fence's line": f"```py {CLEAN}```",
    "apostrophes": f"'''\n{CLEAN}\n'''",
    "apostrophes and a tag": f"'''py\n{CLEAN}\n'''",
    "curled apostrophes": f"‘’’\n{CLEAN}\n’’’",
    "acute accents": f"´´´python\n{CLEAN}\n´´´",
    "tildes": f"~~~\n{CLEAN}\n~~~",
    "one backtick": f"`{CLEAN}`",
    "two backticks": f"``\n{CLEAN}\n``",
    "four backticks": f"````py\n{CLEAN}\n````",
    "miscounted backticks": f"```py\n{CLEAN}\n``",
    "closed on the last line": f"```py\n{CLEAN}```",
    "never closed": f"```py\n{CLEAN}",
    "words around a fence": f"It's broken, isn't it?\n```py\n{CLEAN}\n``` What's wrong?",
    "words around no fence": f"why doesn't this work?\n{CLEAN}\nthanks a lot",
    "its error quoted too": f"```\n{CLEAN}\n```\nI get\n```\nNameError: name 'x' is not defined\n```",
    "Windows line ends": f"```py\n{CLEAN}\n```".replace("\n", "\r\n"),
    "Python's prompts": ">>> {}\n... {}\n... {}\n...\n>>> {}\nhi ada".format(*LINES[:3], LINES[4]),
    "IDLE's prompts": ">>> {}\n{}\n{}\n>>>\n>>> {}\nhi ada".format(*LINES[:3], LINES[4]),
    "IPython's prompts": "In [1]: {}\n   ...: {}\n   ...: {}\n   ...:\n\nIn [2]: {}\nOut[2]: 1".format(
        *LINES[:3], LINES[4]
    ),
    "a shell": f"ada@lab:~/hw$ cat a.py\n{CLEAN}\nada@lab:~/hw$ python3 a.py\nhi ada",
    "PowerShell": f"{CLEAN}\nPS C:\\Users\\ada> python a.py\nhi ada",
    "a chat's quote": each_line("> {line}"),
    "numbers": each_line("{n} {line}"),
    "numbers set right": each_line("{n:>4}\t{line}"),
    "numbers set left": each_line("{n:<3}{line}"),
    "numbers with dots": each_line("{n}. {line}"),
    "numbers with bars": each_line("{n:>2} | {line}"),
    "indented": each_line("    {line}"),
    "indented, and trimmed by the app": each_line("    {line}").strip(),
    "non-breaking spaces": CLEAN.replace(" ", "\xa0"),
    "invisible characters": "\ufeff" + CLEAN.replace("(", "\u200b(\u200e"),
    "English quotes": CLEAN.replace('"m"', "“m”").replace('"hi"', "“hi”").replace("'ada'", "‘ada’"),
    "German quotes": CLEAN.replace('"hi"', "„hi“").replace("'ada'", "‚ada‘"),
    "French quotes": CLEAN.replace('"hi"', "«hi»"),
    "half-curled quotes": CLEAN.replace('"hi"', '"hi”'),
    "a Chinese keyboard": CLEAN.replace("(", "（").replace(")", "）").replace(":", "：").replace(",", "，"),
    "a web page's entities": CLEAN.replace("<", "&lt;").replace('"', "&quot;"),
}


@pytest.mark.parametrize("pasted", PASTES.values(), ids=PASTES)
def test_a_paste_gives_the_same_code_as_a_clean_one(pasted):
    assert extract(pasted).files == {"main.py": CLEAN}
    assert looks_like_code(pasted)


def test_a_notebooks_prompts_go_even_when_they_would_parse():
    assert extract("In [1]: x = 3\n\nIn [2]: print(x * 2)\n6").source == "x = 3\nprint(x * 2)"
    assert extract("In [1]: x = 3\n\nIn [2]: x * 2\nOut[2]: 6").source == "x = 3\nx * 2"


@pytest.mark.parametrize(
    ("tag", "code"),
    [("rust", "fn main(){}"), ("rust", 'fn main() {\n    println!("hi");\n}'), ("ruby", "def a\n  1\nend")],
)
def test_another_language_is_named_rather_than_run_as_python(tag, code):
    with pytest.raises(Refusal) as refused:
        extract(f"```{tag}\n{code}\n```")
    assert f"I can't run {tag}" in plain(refused.value.reply.text)
    assert extract(f"```{tag}\n{CLEAN}\n```").source == CLEAN


def test_slacks_markup_is_undone():
    pasted = "if a &lt; b: print(“hi”, <http://df.info|df.info>)"
    assert extract(pasted).source == 'if a < b: print("hi", df.info)'


VALID = {
    "python": [
        'def f():\n    """Adds.\n\n    >>> f()\n    1\n    """\n    return 1',
        "'''About.'''\nprint(1)\n'''\nprint(2)\n'''",
        "'''\nprint(2)\n'''\nprint(1)",
        'print("“quoted” – it’s\xa0fine &lt;")  # ‘so’ is this',
        'print("```")\nprint("``` @everyone")',
        'text = """\n```\ncode\n```\n"""\nprint(text)',
        'menu = """\n1 tea\n2 coffee\n$ python\n"""\nprint(menu)',
        "lt = 1\nx = 3 &lt; print(x)",
    ],
    "javascript": [
        "const s = `“a”\n  ${1}\n$ node a.js\n`;\nconsole.log(s, ``);",
        'console.log("“a”".replace(/[“”]/g, "\'")); // it’s fine',
    ],
    "c": ['#include <stdio.h>\nint main() { int lt, *p = &lt; puts("“a” — b"); /* “c” */ }'],
    "cpp": ['#include <iostream>\nint main() { std::cout << 1\'000 << R"(\n“a”\n)" << "’"; }'],
    "java": ['class A { String s = """\n  “a”\n  """; int b = 8\n>>> 1; public static void main() {} }'],
}


@pytest.mark.parametrize(("language", "code"), [(name, code) for name in VALID for code in VALID[name]])
@pytest.mark.parametrize("template", ["{1}", "```\n{1}\n```", "```{0}\n{1}\n```"])
def test_valid_code_is_never_altered(language, code, template):
    snippet = extract(template.format(language, code))
    assert (snippet.source, snippet.language) == (code, language)


@given(st.text(st.sampled_from("“”‘’„«\xa0\u200b—…&lt;>1. $`#\n'\"")))
def test_whatever_a_string_holds_is_kept(text):
    code = f"text = {text!r}\nprint(text)"
    assert extract(code).source == extract(f"```py\n{code}\n```").source == code


@given(st.lists(st.sampled_from(["```", "'''", "´", "\n", ">>> ", "1 ", "“", '"', "py", " ", "f(", "\\"])))
def test_no_text_breaks_the_reader(pieces):
    snippet = extract("".join(pieces))
    assert snippet is None or snippet.source.strip()


def test_real_submissions_are_taken_as_they_are(shared_data):
    rows = map(json.loads, (shared_data / "code" / "submissions.jsonl").read_text().splitlines()[::20])
    for code in (row["code"].replace("\r\n", "\n").strip() for row in rows):
        if is_python(code):
            assert extract(code).files == extract(f"```\n{code}\n```").files == {"main.py": code}
            assert looks_like_code(code), code


def test_a_students_own_mistake_stays_on_its_line():
    assert extract("```\nx\xa0= “a”\n  print(x\n```").source == 'x = "a"\n  print(x'
    assert extract("x = 1\n    print(x)").source == "x = 1\n    print(x)"


def test_a_broken_program_with_a_long_comment_is_still_code():
    about = "It adds two numbers.\nIt was due on Monday.\nIt has one mistake."
    assert looks_like_code(f'def add(a, b)\n    """{about}"""\n    return a + b')
    assert looks_like_code(f"/*\n{about}\n*/\nint main() {{\n  return 1 + 2;\n}}")


def test_other_languages_are_mended_too():
    assert (
        extract("> let n = 2\nundefined\n> console.log(“n”, n—)").source == 'let n = 2\nconsole.log("n", n--)'
    )
    numbered = "1 #include &lt;stdio.h&gt;\n2 int main() {\n3   puts(“it’s”);\n4 }"
    assert extract(numbered).files == {"main.c": '#include <stdio.h>\nint main() {\n  puts("it\'s");\n}'}


@pytest.mark.parametrize(
    "text",
    [
        "why is the sky blue?",
        "It's Ada's book, isn't it? They're 'quoted'.",
        "Mitosis (cell division)",
        "f(x)",
        "42",
        "import taxes",
        "cell = unit\ngene = DNA\nATP = energy\nosmosis = diffusion",
        "F = m*a\nv = d/t\np = m*v",
        "for each cell in the body:\n  it has a nucleus;\n  it has a membrane;",
        "what does print(x) do?",
        "# Loops\n\nA loop repeats.\n\n```python\nfor i in range(3):\n    print(i)\n```",
        (
            "Lists are mutable sequences.\nTuples cannot be changed.\nSets hold each value once.\n"
            "print(len(items))\nDictionaries map keys to values."
        ),
        "```\nOsmosis: water crossing a membrane\nLysis: a cell bursting\n```",
    ],
)
def test_prose_and_notes_are_not_code(text):
    assert not looks_like_code(text)


def test_no_sample_notes_are_code(shared_data):
    for path in (shared_data / "notes").iterdir():
        if path.suffix in (".md", ".txt"):
            assert not is_code("", [Upload(path.name, path.read_bytes())])
            assert not any(map(looks_like_code, path.read_text().split("\n\n")))


def test_the_program_is_the_file_that_uses_the_others():
    files = {"shapes.py": "SIDES = 4", "My App (2).py": "import shapes", "data.csv": "a,b"}
    snippet = extract("what is wrong here", [Upload(name, text.encode()) for name, text in files.items()])
    assert list(snippet.files) == ["My_App.py", "shapes.py", "data.csv"]


def test_blocks_can_be_named_and_one_can_be_the_input():
    snippet = extract("**a.py**\n```\nX = 1\n```\n```py\nimport a\n```\nInput:\n```\n3\n4\n```")
    assert (snippet.files, snippet.stdin) == ({"main.py": "import a", "a.py": "X = 1"}, "3\n4\n")


def test_a_long_message_that_became_a_file_is_read():
    files = [Upload("message.txt", f"```py\n{CLEAN}\n```".encode("utf-16"))]
    assert is_code("", files)
    assert extract("", files).files == {"main.py": CLEAN}


def test_a_java_file_is_named_after_its_public_class():
    assert list(extract("class A {}\n// public class B\npublic class Hello {}").files) == ["Hello.java"]


def test_a_language_that_is_not_offered_is_named():
    with pytest.raises(Refusal, match="language"):
        extract("```ruby\nputs 1\n```")
