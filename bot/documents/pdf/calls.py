"""The PDFium functions that are called for every run of text, without ctypes' conversion of their arguments.

That conversion takes longer than the call, and so does letting other threads run meanwhile.
So pass only PDFium's own handles, ints and `ctypes.byref(...)`.
"""

import ctypes
from typing import Any

from pypdfium2 import raw


def _direct(function: Any) -> Any:  # noqa: ANN401
    copy = ctypes.PYFUNCTYPE(function.restype)(ctypes.cast(function, ctypes.c_void_p).value or 0)
    copy.argtypes = None  # type: ignore[assignment]
    return copy


text_object = _direct(raw.FPDFText_GetTextObject)
matrix = _direct(raw.FPDFText_GetMatrix)
font_size = _direct(raw.FPDFText_GetFontSize)
origin = _direct(raw.FPDFText_GetCharOrigin)
loose_box = _direct(raw.FPDFText_GetLooseCharBox)
font = _direct(raw.FPDFTextObj_GetFont)
render_mode = _direct(raw.FPDFTextObj_GetTextRenderMode)
fill_colour = _direct(raw.FPDFPageObj_GetFillColor)
page_object = _direct(raw.FPDFPage_GetObject)
object_type = _direct(raw.FPDFPageObj_GetType)
bounds = _direct(raw.FPDFPageObj_GetBounds)
set_active = _direct(raw.FPDFPageObj_SetIsActive)
unmapped = _direct(raw.FPDFText_HasUnicodeMapError)
