import contextlib
import io
import random
import zipfile

import docx
import pptx
import pytest
from hypothesis import given
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption

from bot.documents.model import MAX_BYTES, MAX_PAGES, Cause, Unreadable
from bot.documents.read import read_document
from tests.bot.documents.files import PROSE, paragraph, pdf, saved, texts

PAGE = paragraph(PROSE, 300)
COMPOUND = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def archive(name, content):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr(name, content)
    return packed.getvalue()


BAD_FILES = {
    "empty.pdf": (lambda: b"", Cause.EMPTY),
    "blank.txt": (lambda: b" \r\n\t", Cause.EMPTY),
    "mark.txt": (lambda: b"\xef\xbb\xbf", Cause.EMPTY),
    "blank.pdf": (lambda: pdf([]), Cause.EMPTY),
    "blank.docx": (lambda: saved(docx.Document()), Cause.EMPTY),
    "blank.pptx": (lambda: saved(pptx.Presentation()), Cause.EMPTY),
    "cut.pdf": (lambda: pdf(PAGE)[:400], Cause.BROKEN),
    "cut.docx": (lambda: saved(docx.Document())[:9000], Cause.BROKEN),
    "hollow.docx": (lambda: archive("word/document.xml", "<"), Cause.BROKEN),
    "sign-in.pdf": (lambda: b"<html>Please sign in</html>", Cause.BROKEN),
    "locked.pdf": (lambda: pdf(PAGE, encrypt="secret"), Cause.ENCRYPTED),
    "locked.docx": (lambda: COMPOUND + "EncryptedPackage".encode("utf-16-le"), Cause.ENCRYPTED),
    "huge.txt": (lambda: b"a" * (MAX_BYTES + 1), Cause.TOO_LARGE),
    "unpacks-huge.docx": (lambda: archive("word/document.xml", bytes(61 << 20)), Cause.TOO_LARGE),
    "long.pdf": (lambda: pdf(*[[]] * (MAX_PAGES + 1)), Cause.TOO_MANY_PAGES),
    "old.doc": (lambda: COMPOUND, Cause.UNKNOWN_TYPE),
    "notes.zip": (lambda: archive("notes.txt", "Cells"), Cause.UNKNOWN_TYPE),
    "notes.rtf": (lambda: rb"{\rtf1\ansi Cells}", Cause.UNKNOWN_TYPE),
    "song.mp3": (lambda: random.Random(1).randbytes(5000), Cause.UNKNOWN_TYPE),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_is_refused_with_its_cause(name):
    make, cause = BAD_FILES[name]
    with pytest.raises(Unreadable) as refused:
        read_document(name, make())
    assert refused.value.cause is cause


@pytest.mark.parametrize(
    ("name", "content", "called"),
    [
        ("cards.json", b'[{"question": "Which planet is largest?", "answer": "Jupiter"}]', "JSON"),
        ("pasted.txt", '{"Größe": "size"}'.encode("utf-16"), "JSON"),
        ("cards.xml", b"<cards><card>Jupiter</card></cards>", "XML"),
        ("export", b'<?xml version="1.0"?><cards/>', "XML"),
        ("cards.yml", b"- question: Which planet is largest?\n  answer: Jupiter", "YAML"),
        ("sources.bib", b"@book{emma, author = {Austen}}", "BIB"),
        ("notes.txt", rb"{\rtf1\ansi Cells}", "RTF"),
        ("essay.pages", archive("Index/Document.iwa", "x"), "PAGES"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_format_that_is_not_read_is_refused_by_name(ada, name, content, called):
    reply = await ada.say("/learn", {name: content})
    assert f"I don't read {called} files. Save " in reply.text


@pytest.mark.parametrize(
    "opening", ["BMI is mass over height squared.", "I I think so.", "[1] is the first."]
)
def test_notes_that_open_like_another_format_are_text(opening):
    assert texts(read_document("notes.txt", opening.encode())) == [opening]


def test_an_archive_is_refused_with_the_limit_that_it_passed():
    with pytest.raises(Unreadable, match="markup unpack to 61 MB, and the limit is 60 MB"):
        read_document("a.docx", archive("word/document.xml", bytes(61 << 20)))
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as file:
        for number in range(50_001):
            file.writestr(str(number), "")
    with pytest.raises(Unreadable, match="50,001 files, and the limit is 50,000"):
        read_document("a.zip", packed.getvalue())


def test_a_pdf_locked_only_against_editing_is_read():
    content = pdf(PAGE, encrypt=StandardEncryption("", ownerPassword="secret", canModify=0))
    assert texts(read_document("a.pdf", content)) == [" ".join(PROSE)]


PIECES = [
    "\n",
    "\n\n",
    "\t",
    " ",
    "# ",
    "- ",
    "1. ",
    "|",
    "---",
    "**",
    "$",
    "<li>",
    "<td>",
    "</table>",
    "<dd>",
    "Cell",
    "é:",
]


@given(st.sampled_from(["a.txt", "a.md", "a.html"]), st.lists(st.sampled_from(PIECES), max_size=30))
def test_no_text_breaks_a_reader(name, pieces):
    assert "Cell" in " ".join(texts(read_document(name, ("Cell\n\n" + "".join(pieces)).encode())))


@given(st.integers(0, 1500), st.binary(min_size=1, max_size=8))
def test_a_damaged_pdf_is_read_or_refused(place, noise):
    content = pdf(PAGE, pageCompression=0, invariant=1)
    with contextlib.suppress(Unreadable):
        assert read_document("a.pdf", content[:place] + noise + content[place + len(noise) :]).elements
