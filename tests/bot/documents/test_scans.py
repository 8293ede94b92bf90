import io
import random
import shutil

import pypdfium2
import pytest
from PIL import Image
from pypdf import PdfWriter

from bot.documents.model import MAX_SCANNED_PAGES, Cause, Unreadable
from bot.documents.read import read_document
from tests.bot.documents.files import PROSE, outline, paragraph, pdf, saved_pdf, text, texts

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="tesseract is not installed")


def scan(kind, turn=0, **options):
    with pypdfium2.PdfDocument(
        pdf([text("Osmosis", 80, size=22), *paragraph(PROSE * 2, 120)], size=(560, 200))
    ) as page:
        image = page[0].render(scale=2.6).to_pil().rotate(turn, expand=True)
    image.save(content := io.BytesIO(), kind, **options)
    return content.getvalue()


@needs_tesseract
@pytest.mark.parametrize(("kind", "turn"), [("PDF", 0), ("JPEG", 0), ("PNG", 180)])
def test_a_scan_or_photo_is_read(kind, turn):
    document = read_document("page", scan(kind, turn))
    assert outline(document) == [(1, "Osmosis")]
    assert " ".join(PROSE) in " ".join(texts(document))


@needs_tesseract
def test_a_picture_with_no_words_invents_none():
    Image.frombytes("L", (200, 200), random.Random(1).randbytes(40_000)).save(content := io.BytesIO(), "PNG")
    with pytest.raises(Unreadable) as refused:
        read_document("photo.png", content.getvalue())
    assert refused.value.cause is Cause.SCAN


@needs_tesseract
def test_a_long_scan_is_refused_before_any_is_read():
    page = Image.new("L", (60, 80), "grey")
    page.save(content := io.BytesIO(), "PDF", save_all=True, append_images=[page] * MAX_SCANNED_PAGES)
    with pytest.raises(Unreadable, match="31 scanned pages"):
        read_document("book.pdf", content.getvalue())


@pytest.mark.parametrize("kind", ["PDF", "PNG"])
def test_without_tesseract_a_scan_is_called_a_scan(kind, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(Unreadable, match="tesseract") as refused:
        read_document("page", scan(kind))
    assert refused.value.cause is Cause.SCAN


@needs_tesseract
def test_one_scanned_page_among_typed_ones_is_read():
    writer = PdfWriter(io.BytesIO(pdf(*([text(f"Fact {number} stands alone.", 400)] for number in range(4)))))
    writer.append(io.BytesIO(scan("PDF")))
    document = read_document("notes.pdf", saved_pdf(writer))
    assert " ".join(PROSE) in " ".join(element.text for element in document.elements if element.page == 5)


def test_a_small_file_of_too_many_pixels_is_told_that_limit():
    Image.new("1", (8100, 8100)).save(content := io.BytesIO(), "PNG")
    with pytest.raises(Unreadable, match="8,100 by 8,100 pixels, and the limit is 64 megapixels"):
        read_document("poster.png", content.getvalue())
