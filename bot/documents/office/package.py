"""The zip file of a Word or PowerPoint document, and the markup that both have."""

import io
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from lxml import etree

from bot.documents.archives import open_archive

Node = Any  # an element of lxml

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
P = "{http://schemas.openxmlformats.org/presentationml/2006/main}"
A = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
M = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
R = "{http://schemas.openxmlformats.org/officeDocument/2006/relationships}"
_CHOICES = "{http://schemas.openxmlformats.org/markup-compatibility/2006}AlternateContent"

# Strict Open XML, templates, shows and files with macros differ from the usual kind only in these names.
_RENAMED = (
    (
        re.compile(rb'(?<=")http://purl\.oclc\.org/ooxml/(\w+)/'),
        rb"http://schemas.openxmlformats.org/\1/2006/",
    ),
    (
        re.compile(
            rb'(?<="application/vnd\.)(?:ms-word\.\w+\.macro\w+|[\w-]+\.wordprocessingml\.template)\.main'
        ),
        b"openxmlformats-officedocument.wordprocessingml.document.main",
    ),
    (
        re.compile(
            rb'(?<="application/vnd\.)'
            rb"(?:ms-powerpoint\.\w+\.macro\w+|[\w-]+\.presentationml\.(?:slideshow|template))\.main"
        ),
        b"openxmlformats-officedocument.presentationml.presentation.main",
    ),
)


def usual_kind(content: bytes) -> io.BytesIO:
    """The file as python-docx and python-pptx can open it."""
    archive = open_archive(content)
    index = archive.read("_rels/.rels") + archive.read("[Content_Types].xml")
    if not any(name.search(index) for name, _ in _RENAMED):
        return io.BytesIO(content)
    with zipfile.ZipFile(rewritten := io.BytesIO(), "w") as copy:
        for member in dict.fromkeys(archive.namelist()):
            part = archive.read(member)
            for name, usual in _RENAMED if member.endswith((".xml", ".rels")) else ():
                part = name.sub(usual, part)
            copy.writestr(member, part)
    return rewritten


def parsed(markup: bytes) -> Node:
    parser = etree.XMLParser(resolve_entities=False, remove_comments=True, remove_pis=True)
    return etree.fromstring(markup, parser)


def keep_first_choices(root: Node) -> None:
    """Where a part is stored twice, the second is a poorer copy for old programs, often only a picture."""
    for choices in list(root.iter(_CHOICES)):
        for node in list(choices[0]) if len(choices) else ():
            choices.addprevious(node)
        choices.getparent().remove(choices)


def outermost(parent: Node, *tags: str) -> Iterator[Node]:
    """The nodes with these tags that are not inside another of them."""
    for node in parent:
        if node.tag in tags:
            yield node
        else:
            yield from outermost(node, *tags)


def name_of(node: Node) -> str:
    """Its tag without the namespace."""
    return str(node.tag).rpartition("}")[2]
