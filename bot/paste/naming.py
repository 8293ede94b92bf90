"""The names of a run's files, and which of them is the program."""

import re
from collections.abc import Mapping
from pathlib import PurePosixPath

from bot.paste.syntax import bare
from sandbox import LANGUAGES

_BY_SUFFIX = {suffix: row.name for row in LANGUAGES.values() for suffix in row.suffixes}
_NAME = rf"\w[\w-]{{0,40}}(?:{'|'.join(map(re.escape, _BY_SUFFIX))}|\.h|\.hpp|\.txt|\.csv|\.json)"
_LABEL = re.compile(rf"[\W_]*(?:file(?:name)?:? *)?({_NAME})[\W_]*", re.IGNORECASE)
_PUBLIC_TYPE = re.compile(
    r"^ ?public\s+(?:(?:final|abstract)\s+)?(?:class|interface|enum|record)\s+(\w+)", re.MULTILINE
)
_ANY_TYPE = re.compile(r"\bclass\s+(\w+)")
_STARTS_HERE = re.compile(r"\b(?:int|void)\s+main\s*\(|^if __name__", re.MULTILINE)
_ES_MODULE = re.compile(r"^(?:import|export)\s", re.MULTILINE)


def language_by_name(name: str) -> str | None:
    return _BY_SUFFIX.get(PurePosixPath(name).suffix.lower())


def labelled(line: str) -> str | None:
    """The name in a line such as `**shapes.py**` or `// file: shapes.h`."""
    found = _LABEL.fullmatch(line.strip()[:100])
    return found[1] if found else None


def plain_name(name: str) -> str:
    """One that the sandbox takes. Browsers save a second copy as `main (1).py`."""
    path = PurePosixPath(name.replace("\\", "/"))
    stem = re.sub(r"[^\w.-]", "_", re.sub(r" ?\(\d+\)$", "", path.stem)).lstrip(".-")
    return (stem[:48] or "main") + re.sub(r"[^\w.]", "", path.suffix.lower())[:10]


def name_for(source: str, language: str, given: str = "") -> str:
    """Java insists that a file is named after its public class."""
    if language == "java":
        code = bare(source, language)
        found = _PUBLIC_TYPE.search(code) or (None if given else _ANY_TYPE.search(code))
        return f"{found[1][:48]}.java" if found else given or "Main.java"
    if language == "javascript" and not given and _ES_MODULE.search(source):
        return "main.mjs"
    return given or f"main{LANGUAGES[language].suffixes[0]}"


def program_among(files: Mapping[str, str]) -> str | None:
    """The source file that no other one uses, and that looks most like a start."""

    def rank(name: str) -> tuple[bool, bool, bool]:
        stem = PurePosixPath(name).stem
        use = re.compile(rf"\b(?:import|from|require)\b[^\n]{{0,80}}\b{re.escape(stem)}\b")
        used = any(use.search(text) for other, text in files.items() if other != name)
        return used, not _STARTS_HERE.search(files[name]), stem.lower() != "main"

    return min(filter(language_by_name, files), key=rank, default=None)
