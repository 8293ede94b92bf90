"""Small files, made as the programs that students use would make them."""

import io
import zipfile

from reportlab.pdfgen.canvas import Canvas

from bot.documents.model import Kind

PROSE = [
    "Water moves across a membrane from where it is plentiful to where it is scarce, and it",
    "goes on moving until the two sides are in balance or some pressure puts a stop to it.",
]


def text(words, y, x=72, size=11, font="Helvetica", colour=(0, 0, 0)):
    """`y` is from the top. Words between asterisks are bold."""

    def draw(canvas, height):
        left = x
        canvas.setFillColorRGB(*colour)
        for index, part in enumerate(words.split("*")):
            canvas.setFont(face := "Helvetica-Bold" if index % 2 else font, size)
            canvas.drawString(left, height - y, part)
            left += canvas.stringWidth(part, face, size)

    return draw


def paragraph(lines, y, **style):
    return [text(line, y + 14 * index, **style) for index, line in enumerate(lines)]


def pdf(*pages, size=(612, 792), **options):
    content = io.BytesIO()
    canvas = Canvas(content, pagesize=size, **options)
    for page in pages:
        for draw in page:
            draw(canvas, size[1])
        canvas.showPage()
    canvas.save()
    return content.getvalue()


def saved(document):
    content = io.BytesIO()
    document.save(content)
    return content.getvalue()


def saved_pdf(writer):
    writer.write(content := io.BytesIO())
    return content.getvalue()


def texts(document, kind=None):
    return [element.text for element in document.elements if kind in (None, element.kind)]


def outline(document):
    return [(element.level, element.text) for element in document.elements if element.kind is Kind.HEADING]


def items(document):
    return [(e.level, e.marker, e.text) for e in document.elements if e.kind is Kind.ITEM]


def rows(document):
    return [element.cells for element in document.elements if element.kind is Kind.ROW]


def zipped(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def cards(document):
    return [element.cells for element in document.elements if element.kind is Kind.CARD]
