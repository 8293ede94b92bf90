"""What the worker process makes of a project's file: a README, source code, a manifest or a zip of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import PurePosixPath

from bot.documents.archives import is_archive, open_archive
from bot.documents.formats import faults_as_unreadable
from bot.documents.model import Cause, Document, Kind, Progress, Unreadable
from bot.text.decoding import decode

MAX_PROSE = 6000
_MAX_MEMBERS, _MAX_MEMBER_BYTES = 500, 500_000
_LANGUAGES = {
    "Python": ".py", "Jupyter": ".ipynb", "JavaScript": ".js .mjs .cjs", "TypeScript": ".ts", "Vue": ".vue",
    "React": ".jsx .tsx", "Svelte": ".svelte", "HTML": ".html", "CSS": ".css", "Sass": ".scss", "C": ".c",
    "C++": ".cpp .cc .cxx .hpp", "C#": ".cs", "Java": ".java", "Kotlin": ".kt", "Swift": ".swift",
    "Go": ".go", "Rust": ".rs", "Ruby": ".rb", "PHP": ".php", "Scala": ".scala", "R": ".r .rmd",
    "Julia": ".jl", "Dart": ".dart", "Haskell": ".hs", "Lua": ".lua", "SQL": ".sql", "Bash": ".sh",
    "PowerShell": ".ps1", "Arduino": ".ino", "Terraform": ".tf", "Verilog": ".v .sv", "VHDL": ".vhd",
    "CUDA": ".cu", "Solidity": ".sol", "Godot": ".gd", "Assembly": ".asm .s", "": ".h .yml .yaml",
}  # fmt: skip
_BY_SUFFIX = {suffix: name for name, suffixes in _LANGUAGES.items() for suffix in suffixes.split()}
_MANIFESTS = {
    "requirements.txt": "Python", "pyproject.toml": "Python", "package.json": "JavaScript", "go.mod": "Go",
    "cargo.toml": "Rust", "pom.xml": "Maven", "build.gradle": "Gradle", "gemfile": "Ruby",
    "pubspec.yaml": "Dart", "cmakelists.txt": "CMake", "dockerfile": "Docker", "compose.yaml": "Docker",
    "docker-compose.yml": "Docker",
}  # fmt: skip
_NOT_THEIRS = frozenset({"node_modules", "venv", ".venv", "site-packages", "vendor", "dist", "build", ".git"})
_IMPORT = re.compile(
    r"""^[ \t"]*(?:from|import|use|using|\#include)[ \t]+[<"']?@?(?:org\.|com\.)?(\w[\w-]*)"""
    r"""|\b(?:from[ ]|require\()['"]@?(\w[\w-]*)|\blibrary\((\w+)""",
    re.MULTILINE | re.VERBOSE,
)
_DEPENDENCY = re.compile(r"""^[ \t]*["']?@?([A-Za-z][\w-]*)|"@?([A-Za-z][\w-]*)["/<>=~]""", re.MULTILINE)
_EVERYDAY_MODULES = frozenset({"json", "xml", "html", "node", "asyncio", "go", "java", "css"})
_NOT_DONE_YET = re.compile(
    r"(?i)to.?do\W*$|roadmap|future|planned|next steps|licen[cs]e|contribut|acknowledg|contact|author"
)


@dataclass(frozen=True, slots=True)
class Source:
    title: str = ""
    summary: str = ""  # a README's first paragraph
    prose: str = ""
    names: tuple[str, ...] = ()  # of languages and libraries, which may or may not be skills
    lines: int = 0


def source_of(content: bytes, _progress: Progress, *, name: str) -> Source:
    with faults_as_unreadable():
        if not (is_archive(content) and name.lower().endswith(".zip")):
            return _one(PurePosixPath(name), content)
        archive = open_archive(content)
        paths = {PurePosixPath(member.filename): member for member in archive.infolist()}
        theirs = [
            path
            for path in sorted(paths, key=lambda path: (len(path.parts), path))
            if _is_own_work(path) and 0 < paths[path].file_size <= _MAX_MEMBER_BYTES
        ]
        if not theirs:
            raise Unreadable(Cause.EMPTY, "I found no README and no source code in it.")
        return joined(_one(path, archive.read(paths[path])) for path in theirs[:_MAX_MEMBERS])


def joined(parts: Iterable[Source]) -> Source:
    sources = list(parts)
    return Source(
        next((each.title for each in sources if each.title), ""),
        next((each.summary for each in sources if each.summary), ""),
        "\n".join(each.prose for each in sources if each.prose)[:MAX_PROSE],
        tuple(dict.fromkeys(name for each in sources for name in each.names)),
        sum(each.lines for each in sources),
    )


def _is_own_work(path: PurePosixPath) -> bool:
    known = path.suffix.lower() in _BY_SUFFIX or path.name.lower() in (*_MANIFESTS, "readme.md", "readme.txt")
    return known and _NOT_THEIRS.isdisjoint(path.parts) and not path.name.startswith("._")


def _one(path: PurePosixPath, content: bytes) -> Source:
    if tool := _MANIFESTS.get(path.name.lower()):
        return Source(names=(tool, *_modules(_DEPENDENCY, decode(content))))
    if (language := _BY_SUFFIX.get(path.suffix.lower())) is None:
        from bot.documents.read import read_document

        return _readme(read_document(path.name, content))
    if not (code := decode(content)).strip():
        raise Unreadable(Cause.EMPTY)
    if "workflows" in path.parts:
        return Source(names=("GitHub Actions",))
    lines = sum(bool(line.strip()) for line in code.splitlines())
    return Source(names=(language, *_modules(_IMPORT, code)), lines=lines)


def _modules(pattern: re.Pattern[str], text: str) -> list[str]:
    names = ("".join(groups) for groups in pattern.findall(text))
    return [name for name in dict.fromkeys(names) if name.lower() not in _EVERYDAY_MODULES]


def _readme(document: Document) -> Source:
    """Without its plans and credits, and without commands to type: `git clone` shows nothing."""
    kept, skipping = [], False
    for element in document.elements:
        if element.kind is Kind.HEADING:
            skipping = element is not document.elements[0] and bool(_NOT_DONE_YET.search(element.text))
        elif not skipping and element.kind is not Kind.CODE:
            kept.append(element.text)
    title = document.elements[0].text if document.elements[0].kind is Kind.HEADING else ""
    summary = next((text for text in kept if len(text.split()) >= 5), "")
    return Source(title, summary, "\n".join(kept)[:MAX_PROSE])
