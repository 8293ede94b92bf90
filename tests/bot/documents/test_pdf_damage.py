"""What a PDF does not hold plainly is recovered, or else it is left out and named."""

import io
import re
import shutil

import pytest
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import (
    ArrayObject,
    DecodedStreamObject,
    DictionaryObject,
    FloatObject,
    NameObject,
    NumberObject,
)
from reportlab.lib.utils import ImageReader
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from bot.documents.read import read_document
from bot.questions.compose import compose
from tests.bot.documents.files import PROSE, paragraph, pdf, saved_pdf, text, texts

needs_tesseract = pytest.mark.skipif(not shutil.which("tesseract"), reason="tesseract is not installed")
UNREAD = "Page 1: lines with a symbol or a formula that I cannot read"
SOUND = "Cells divide."


def read(*pages, **options):
    return read_document("notes.pdf", pdf(*pages, **options))


def width(words, size=11):
    return stringWidth(words, "Helvetica", size)


def rule(left, right, y):
    def draw(canvas, height):
        canvas.setLineWidth(0.5)
        canvas.line(left, height - y, right, height - y)

    return draw


def stream(data):
    made = DecodedStreamObject()
    made.set_data(data)
    return made


def in_font(words, names, name="Charter", mapped=None):
    """A page on which `words` are the codes of a font that gives some of its glyphs these names."""
    writer = PdfWriter(io.BytesIO(pdf([text(words, 300), text(SOUND, 400, font="Times-Roman")])))
    font = writer.pages[0]["/Resources"]["/Font"]["/F1"]
    differences = [
        each for code, glyph in names.items() for each in (NumberObject(ord(code)), NameObject(f"/{glyph}"))
    ]
    font[NameObject("/BaseFont")] = NameObject(f"/ABCDEF+{name}")
    font[NameObject("/Encoding")] = DictionaryObject({NameObject("/Differences"): ArrayObject(differences)})
    if mapped:
        pairs = " ".join(
            f"<{ord(code):02x}> <{ord(code):02x}> <{ord(sign):04x}>" for code, sign in mapped.items()
        )
        cmap = f"begincmap {len(mapped)} beginbfrange {pairs} endbfrange endcmap"
        font[NameObject("/ToUnicode")] = writer._add_object(stream(cmap.encode()))
    return read_document("notes.pdf", saved_pdf(writer))


def test_glyphs_that_the_map_loses_are_read_by_their_names():
    names = {"!": "uring", "#": "one.oldstyle", "$": "nine.oldstyle", "%": "f_f", "&": "a.sc"}
    document = in_font("Bor!vka di%ered in M&y #$26.", names, mapped=dict.fromkeys(names, "\0"))
    assert (texts(document), document.left_out) == (["Borůvka differed in May 1926.", SOUND], ())


@pytest.mark.parametrize("mapped", [None, {"0": "0", "[": "[", "2": "2"}], ids=["no map", "a false map"])
def test_the_signs_of_tex_are_read_by_their_names(mapped):
    document = in_font("e 2 T0 [ S", {"0": "prime", "[": "union", "2": "element"}, "CMSY10", mapped)
    assert texts(document) == ["e ∈ T′ ∪ S", SOUND]


def test_a_sound_map_is_believed_over_the_names():
    document = in_font("Zones differ.", {"Z": "a", "!": "prime"}, mapped={"Z": "B"})
    assert texts(document) == ["Bones differ.", SOUND]


@pytest.mark.parametrize("mapped", [None, {"!": "\0"}])
def test_a_glyph_that_nothing_names_costs_its_sentence(mapped):
    document = in_font(
        "Trees have no cycles. They were studied in ! by Kirchhoff.", {"!": "g417"}, mapped=mapped
    )
    assert texts(document) == ["Trees have no cycles.", SOUND]
    assert document.left_out == (f"{UNREAD}, such as “They were studied in … by Kirchhoff”.",)


def test_a_conclusion_goes_with_the_condition_that_was_lost():
    document = in_font("Suppose that x is in !. Then x is even. Primes are rare.", {"!": "g417"})
    assert texts(document) == ["Primes are rare.", SOUND]


def test_a_conclusion_goes_with_a_displayed_condition_that_was_lost():
    torn = fraction("s = ", "b - a", "max(a, b)", bar=False)
    document = read([text("Suppose that", 260), *torn, text("Then s is 0. Primes are rare.", 360)])
    assert texts(document) == ["Primes are rare."]


def test_the_sum_that_office_saves_as_a_small_sigma_is_not_taught():
    document = in_font("S = !x", {}, "CambriaMath", {"S": "S", "=": "=", " ": " ", "!": "σ", "x": "x"})
    assert texts(document) == [SOUND]
    assert document.left_out[0].startswith(UNREAD)


@pytest.fixture
def from_a_browser():
    """Its ligatures map to nothing, and have no names."""
    pdfmetrics.registerFont(TTFont("Vera", "Vera.ttf"))
    writer = PdfWriter(io.BytesIO(pdf([text(f"Scientiﬁc work has conﬂicts. {SOUND}", 300, font="Vera")])))
    for font in writer.pages[0]["/Resources"]["/Font"].values():
        if "/ToUnicode" in (font := font.get_object()):
            cmap = re.sub(rb"<FB0[12]>", b"<0000>", font["/ToUnicode"].get_data())
            font[NameObject("/ToUnicode")] = writer._add_object(stream(cmap))
    return saved_pdf(writer)


@needs_tesseract
def test_a_ligature_that_nothing_names_is_read_from_a_picture_of_its_word(from_a_browser):
    assert texts(read_document("a.pdf", from_a_browser)) == [f"Scientific work has conflicts. {SOUND}"]


def test_without_tesseract_such_a_word_is_not_taught(from_a_browser, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    document = read_document("a.pdf", from_a_browser)
    assert texts(document) == [SOUND]
    assert document.left_out[0].startswith(UNREAD)


def test_a_white_title_that_is_drawn_letter_by_letter_is_whole():
    def band(canvas, height):
        canvas.rect(0, height - 120, 612, 80, fill=1)

    letters = [
        text(each, 100, 72 + width("README"[:at], 45), 45, colour=(1, 1, 1))
        for at, each in enumerate("README")
    ]
    assert texts(read([band, *letters, text(SOUND, 300)])) == ["README", SOUND]


def fraction(before, over, under, after="", size=11, bar=True):
    """As TeX sets it, at a size of 11 for a display and of 8 within a line."""
    left, span = 72 + width(before) + 1, max(width(over, size), width(under, size))
    up, down = (7.4, 7.5) if size == 11 else (4.4, 3.8)
    return [
        text(before, 300),
        text(over, 300 - up, left + (span - width(over, size)) / 2, size),
        *([rule(left, left + span, 297.2)] * bar),
        text(under, 300 + down, left + (span - width(under, size)) / 2, size),
        text(after, 300, left + span + (4 if after.islower() and " " in after else 1)),
    ]


@pytest.mark.parametrize(
    ("parts", "line"),
    [
        (("s = ", "b - a", "max(a, b)"), "s = (b - a)/max(a, b)"),
        (("About ", "1", "4", "of them are white.", 8), "About ¼ of them are white."),
        (("It takes 2", "3", "7", "of a day.", 8), "It takes 2³⁄₇ of a day."),
        (("p = ", "m", "2V", "v"), "p = (m/(2V))v"),
    ],
)
def test_a_stacked_fraction_is_written_on_one_line(parts, line):
    assert texts(read(fraction(*parts))) == [line]


def test_a_stack_that_is_not_understood_is_left_out_whole_with_the_words_that_lead_into_it():
    lead = text("Points form clusters. The score is:", 260)
    document = read([lead, *fraction("s = ", "b - a", "max(a, b)", bar=False), text(SOUND, 360)])
    assert texts(document) == ["Points form clusters.", SOUND]
    assert document.left_out[0].startswith(UNREAD)


def test_an_underlined_line_over_another_is_no_fraction():
    lines = [
        text("Cell walls", 300, 200),
        rule(200, 200 + width("Cell walls"), 301.5),
        text("in plants", 314, 203),
    ]
    document = read(lines)
    assert (" ".join(texts(document)), document.left_out) == ("Cell walls in plants", ())


@pytest.mark.parametrize(
    ("pieces", "line"),
    [
        (["m = (", "ε", "c", "^2", ")", "^-", "^1"], "m = (εc²)⁻¹"),
        (["y = e", "^-", "^k", "^t"], "y = e^(-kt)"),
        (["area = (radius)", "^2"], "area = (radius)²"),
    ],
)
def test_a_power_stays_whole(pieces, line):
    page, x = [], 72
    for at, piece in enumerate(pieces):
        words, size = piece.lstrip("^"), 8 if piece[0] == "^" else 11
        font = "Symbol" if words == "ε" else ("Helvetica", "Helvetica-Oblique")[at % 2]
        page.append(text(words, 300 - 4 * (size == 8), x, size, font))
        x += stringWidth(words, font, size)
    assert texts(read(page)) == [line]


def test_an_index_with_an_arrow_in_it_stays_whole():
    page, x = [text("a = lim", 300)], 72 + width("a = lim")
    for words, font in (("n", "Helvetica-Oblique"), ("→", "Symbol"), ("0", "Helvetica")):
        page.append(text(words, 302.5, x, 8, font))
        x += stringWidth(words, font, 8)
    assert texts(read(page)) == ["a = lim_(n→0)"]


def test_a_formula_that_is_drawn_after_the_prose_takes_its_place_in_the_line():
    gap = 72 + width("Penalise for ")
    line = [text("Penalise for", 300), text("dirty squares.", 300, gap + width("> k "))]
    document = read([*line, text(SOUND, 400), text("> k", 300, gap, font="Helvetica-Oblique")])
    assert texts(document) == ["Penalise for > k dirty squares.", SOUND]


def test_a_note_in_the_margin_stays_out_of_the_sentence_beside_it():
    first, *rest = paragraph(PROSE * 3, 300, size=10)
    note = [text("The word was first used in this", 300, 480, 8), text("sense much later.", 310, 480, 8)]
    *body, aside = texts(read([first, *note, *rest]))
    assert (" ".join(body), aside) == (
        " ".join(PROSE * 3),
        "The word was first used in this sense much later.",
    )


CORRECTED = "Mitosis has three four phases."
WRONG_WORD = (72 + width("Mitosis has "), 72 + width("Mitosis has three"))


def test_words_with_a_line_through_them_are_not_taught_but_underlined_ones_are():
    document = read([text(CORRECTED, 300), rule(*WRONG_WORD, 297), text(SOUND, 400), rule(72, 130, 401.5)])
    assert texts(document) == ["Mitosis has four phases.", SOUND]
    assert document.left_out == ("Page 1: struck-out or deleted text.",)


def test_words_under_a_strike_out_annotation_are_not_taught():
    writer = PdfWriter(io.BytesIO(pdf([text(CORRECTED, 300)])))
    (left, right), bottom, top = WRONG_WORD, 489, 502
    strike = {
        "/Subtype": NameObject("/StrikeOut"),
        "/Rect": ArrayObject(map(FloatObject, (left, bottom, right, top))),
        "/QuadPoints": ArrayObject(map(FloatObject, (left, top, right, top, left, bottom, right, bottom))),
    }
    writer.add_annotation(0, DictionaryObject({NameObject(key): value for key, value in strike.items()}))
    document = read_document("notes.pdf", saved_pdf(writer))
    assert texts(document) == ["Mitosis has four phases."]
    assert document.left_out == ("Page 1: struck-out or deleted text.",)


def test_a_charts_grid_line_strikes_nothing_out():
    assert texts(read([text("Peak demand", 300, 200), rule(72, 500, 297)])) == ["Peak demand"]


def inkless(words, y):
    def draw(canvas, height):
        canvas.saveState()
        canvas.drawString(72, height - y, words, mode=3)
        canvas.restoreState()

    return draw


def box(colour):
    def draw(canvas, height):
        canvas.setFillColorRGB(*colour)
        canvas.rect(60, height - 310, 400, 30, fill=1, stroke=0)

    return draw


FALSE = "Cells never divide."


@pytest.mark.parametrize(
    "unseen",
    [
        [inkless(FALSE, 300)],
        [text(FALSE, 300, colour=(0, 0, 0, 0))],
        [text(FALSE, 300), box((1, 1, 1))],
        [box((0, 0, 0.5)), text(FALSE, 300, colour=(0, 0, 0.5))],
        [text(FALSE, 200, colour=(1, 1, 1))],
        [text(FALSE, 300, x=900)],
    ],
    ids=["no ink", "transparent", "covered", "blue on blue", "white under other text", "off the page"],
)
def test_text_that_does_not_show_is_named_and_not_taught(unseen):
    document = read([text(SOUND, 200), *unseen])
    assert (texts(document), document.left_out) == ([SOUND], ("Page 1: hidden text.",))


def test_text_under_a_highlighter_shows():
    assert texts(read([text(SOUND, 300), box((1, 1, 0, 0.4))])) == [SOUND]


def photo(canvas, _):
    canvas.drawImage(ImageReader(Image.new("L", (60, 80), 230)), 0, 0, 612, 792)


def test_the_unseen_words_that_a_scanner_recognised_are_the_pages_text():
    document = read([photo, *(inkless(line, 300 + 14 * at) for at, line in enumerate(PROSE))])
    assert (texts(document), document.left_out) == ([" ".join(PROSE)], ())


@needs_tesseract
def test_scanned_pages_past_the_limit_are_named():
    document = read(*([text(f"Fact {number} stands alone.", 400)] for number in range(40)), *[[photo]] * 35)
    assert len(document.elements) == 40
    assert document.left_out == ("Pages 41–75: scans. I read up to 30 in a file, so send them in parts.",)


def test_scanned_pages_are_named_where_tesseract_is_missing(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    (named,) = read(paragraph(PROSE, 300), [photo]).left_out
    assert named.startswith("Page 2: scans, which need the tesseract program")


def taught(path):
    material = compose(document := read_document(path.name, path.read_bytes()))
    return " ".join([*texts(document), *map(str, (*material.topics, *material.questions, *material.cards))])


def test_a_real_chapter_that_a_mac_saved_again(shared_data):
    words = taught(shared_data / "lectures" / "spanning_trees_chapter.pdf")
    assert "Otakar Borůvka in 1926" in words
    assert "The subgraph T′ ∪ {e} contains" in words
    assert not re.search("Bor-vka|di-erent|T⁰|\ufffd", words)


def test_real_slides_that_a_browser_saved(shared_data):
    words = taught(shared_data / "lectures" / "git_slides.pdf")
    assert "Recap" in words
    assert ("Merge conflicts" in words) == bool(shutil.which("tesseract"))
    assert not re.search(r"scienti\W?c|con\W?icts|\b[Ee]cap|\bEADME| -le|\ufffd", words)
