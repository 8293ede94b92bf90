"""Scans and photos, read by tesseract where it is installed."""

import io
import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache
from statistics import fmean, median
from xml.etree import ElementTree

from PIL import Image, ImageOps, ImageSequence

from bot.documents.layout.document import document_of
from bot.documents.layout.holes import accounted_for
from bot.documents.layout.lines import Run, Sheet, lines_of
from bot.documents.model import MAX_SCANNED_PAGES, Cause, Document, Progress, Unreadable
from bot.documents.office.omissions import HOLE, Omitted

PIXELS = 2800  # along the longer side: about 250 to the inch on a sheet of paper
_MAX_PIXELS = 64_000_000
_PAGE_POINTS = 800
_SECONDS = 90
_SURE = 60  # of 100. Below it, tesseract makes words out of pictures and handwriting
_GUESS = 25  # of 100: a word that is less sure is a hole in its line
_FEWEST_LETTERS = 20
_PREFERRED = ("eng", "deu", "fra", "spa")
_SAME_SIZE = 1.25  # measured heights of one size of type differ by up to this
_MISREAD_BULLET = re.compile(r"[e¢«»°*©®+]")


def can_recognise() -> bool:
    return shutil.which("tesseract") is not None


def check_scan(pages: int) -> None:
    if not can_recognise():
        raise Unreadable(Cause.SCAN, "Reading scans needs tesseract, which is not installed here.")
    if pages > MAX_SCANNED_PAGES:
        raise Unreadable(
            Cause.SCAN, f"It has {pages} scanned pages, and I read {MAX_SCANNED_PAGES} at a time."
        )


def read_picture(content: bytes, progress: Progress) -> Document:
    Image.MAX_IMAGE_PIXELS = None  # checked below, with a reason that a student can act on
    sheets = []
    with Image.open(io.BytesIO(content)) as picture:
        total = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
        picture.draft("L", (PIXELS, PIXELS))
        for number, frame in zip(range(1, total + 1), ImageSequence.Iterator(picture), strict=False):
            if frame.width * frame.height > _MAX_PIXELS:
                raise Unreadable(
                    Cause.TOO_LARGE,
                    f"The picture is {frame.width:,} by {frame.height:,} pixels, and the limit is "
                    f"{_MAX_PIXELS // 10**6} megapixels. Make it smaller, and send it again.",
                )
            check_scan(total)
            sheets.append(recognised(_on_paper(ImageOps.exif_transpose(frame)), number))
            progress(number, total)
    if not any(sheet.lines for sheet in sheets):
        raise Unreadable(Cause.SCAN)
    return accounted_for(document_of(sheets), sheets)


def recognised(picture: Image.Image, number: int) -> Sheet:
    """A sheet with no lines when nothing on it can be read with confidence."""
    runs, share = _runs(picture)
    if share < 0.5 and (turn := re.search(r"Rotate: (90|180|270)", _tesseract(picture, "--psm", "0"))):
        picture = picture.rotate(-int(turn[1]), expand=True)
        runs, share = _runs(picture)
    legible = share >= 0.5 and sum(len(run.text) for run in runs) >= _FEWEST_LETTERS
    scale = _PAGE_POINTS / max(picture.size)
    lines, omitted = lines_of(runs if legible else (), number), set()
    if not legible or share < 1:
        omitted.add(Omitted.ILLEGIBLE)
    return Sheet(number, picture.width * scale, picture.height * scale, lines, omitted)


def words_down(picture: Image.Image) -> Iterator[tuple[float, str]]:
    """Of a column of single words, each with the height of its middle."""
    for row in _tesseract(
        picture, "-l", _languages(), "--psm", "6", "-c", "tessedit_create_tsv=1"
    ).splitlines()[1:]:
        *_, top, _, height, _, word = row.split("\t")
        if word.strip():
            yield int(top) + int(height) / 2, word.strip()


def _on_paper(picture: Image.Image) -> Image.Image:
    if picture.has_transparency_data:
        picture = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture.convert("RGBA"))
    longer = max(picture.size)
    side = 2 * longer if 2 * longer < PIXELS else min(longer, PIXELS)  # the type in a screenshot is too small
    return ImageOps.contain(picture.convert("L"), (side, side))


@cache
def _languages() -> str:
    listing = subprocess.run(
        ["tesseract", "--list-langs"], capture_output=True, text=True, check=False
    ).stdout
    installed = [name for name in listing.splitlines()[1:] if name != "osd"]
    # Each language slows the reading, so of a full set only the commonest are used.
    return "+".join(
        installed
        if len(installed) <= len(_PREFERRED)
        else sorted({*_PREFERRED} & {*installed}) or installed[:4]
    )


def _tesseract(picture: Image.Image, *options: str) -> str:
    pixels = io.BytesIO()
    picture.save(pixels, "PPM")
    try:
        return subprocess.run(
            ["tesseract", "stdin", "stdout", *options],
            input=pixels.getvalue(),
            capture_output=True,
            timeout=_SECONDS,
            env=os.environ | {"OMP_THREAD_LIMIT": "1"},  # its threads spin, and starve the bot
            check=False,
        ).stdout.decode(errors="replace")
    except subprocess.TimeoutExpired as error:
        raise Unreadable(Cause.TOO_HEAVY) from error


def _runs(picture: Image.Image) -> tuple[list[Run], float]:
    """The words that were read with confidence, and their share of all that looked like words."""
    markup = _tesseract(picture, "-l", _languages(), "-c", "tessedit_create_hocr=1")
    if "</html>" not in markup:
        raise Unreadable(Cause.SCAN, "The tesseract program failed on it.")
    page = ElementTree.fromstring(markup)
    paragraphs = [[line for line in part if len(line)] for part in page.iterfind(".//*[@class='ocr_par']")]
    lines = [line for paragraph in paragraphs for line in paragraph]
    if not lines:
        return [], 0
    body = median(_numbers(line, "x_size")[0] for line in lines for _ in line)
    scale = _PAGE_POINTS / max(picture.size)
    runs: list[Run] = []
    sure = [line for line in lines if _is_sure(line)]
    for paragraph in filter(None, paragraphs):
        height = median(_numbers(line, "x_size")[0] for line in paragraph)
        size = body if 1 / _SAME_SIZE < height / body < _SAME_SIZE else height
        for line in paragraph if any(map(_is_sure, paragraph)) else ():
            words = _words(line, size, scale)
            # A line that was simply dropped would join the halves of two sentences.
            runs += words if _is_sure(line) else [word._replace(text=HOLE) for word in words]
    return runs, sum(map(len, sure)) / sum(map(len, lines))


def _is_sure(line: ElementTree.Element) -> bool:
    is_level = "textangle" not in line.get("title", "")
    return is_level and fmean(_numbers(word, "x_wconf")[0] for word in line) >= _SURE


def _words(line: ElementTree.Element, size: float, scale: float) -> Iterator[Run]:
    baseline = _numbers(line, "bbox")[3] + _numbers(line, "baseline")[-1]
    words = ["".join(word.itertext()).strip() for word in line]
    if len(words) > 1 and _MISREAD_BULLET.fullmatch(words[0]) and words[1][:1].isupper():
        words[0] = "•"
    for word, text in zip(line, words, strict=True):
        left, _, right, _ = _numbers(word, "bbox")
        shown = text if text == "•" or _numbers(word, "x_wconf")[0] >= _GUESS else HOLE
        yield Run(shown + " ", left * scale, right * scale, baseline * scale, size * scale)


def _numbers(part: ElementTree.Element, name: str) -> list[float]:
    found = re.search(rf"\b{name} ([^;]+)", part.get("title", ""))
    return [float(number) for number in found[1].split()] if found else [0]
