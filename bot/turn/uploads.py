"""A request's files, and what to say of one that did not arrive or cannot be read."""

from collections.abc import Mapping

from bot.chat import FailedUpload, Incoming, Refusal, Upload, UploadFault, say
from bot.documents.model import MAX_BYTES, MAX_PAGES, TOO_MANY_BYTES, Cause, Unreadable

_ADVICE: Mapping[Cause, str] = {
    Cause.EMPTY: "It is empty, or has no text in it. Check that it is the file you meant, and send it again.",
    Cause.BROKEN: "It is damaged or cut short. Save or download it again, and send the new copy.",
    Cause.ENCRYPTED: "It is locked with a password. Save a copy without one, and send that.",
    Cause.TOO_MANY_PAGES: f"It has over {MAX_PAGES:,} pages, the limit. Split it, and send the parts.",
    Cause.TOO_HEAVY: "It takes more time or memory than I have for one file. Split it, and send the parts.",
    Cause.UNKNOWN_TYPE: "I don't know this type of file. Send PDF, Word, PowerPoint, OpenDocument, "
    "EPUB, Markdown, HTML, LaTeX, a notebook, subtitles, text or a zip of those, "
    "or cards as CSV, XLSX or an Anki deck.",
    Cause.SCAN: "It is a scan or a photo, and I could not get text from it. Send a version whose text you "
    "can select, or paste the text.",
}
_FAULTS: Mapping[UploadFault, str] = {
    UploadFault.TOO_LARGE: TOO_MANY_BYTES,
    UploadFault.NO_PERMISSION: "Slack would not let me download it. Ask whoever installed me to add the "
    "files:read scope and reinstall the app. Until then, paste the text.",
    UploadFault.UNAVAILABLE: "The download failed. Please send it again.",
}


def received(incoming: Incoming) -> list[Upload]:
    """All the files, or a refusal for the first that failed."""
    return [arrived(file) for file in incoming.files]


def arrived(file: Upload | FailedUpload) -> Upload:
    if isinstance(file, FailedUpload):
        raise _refusal(file.fault, file.name, _FAULTS[file.fault])
    if len(file.content) > MAX_BYTES:
        raise unreadable(file.name, Unreadable(Cause.TOO_LARGE, TOO_MANY_BYTES))
    return file


def unreadable(name: str, error: Unreadable) -> Refusal:
    return _refusal(error.cause, name, *explained(error))


def explained(error: Unreadable) -> tuple[str, str]:
    """The cause with what to do about it, and any detail beside that."""
    if error.cause not in _ADVICE or (error.cause is Cause.UNKNOWN_TYPE and error.detail):
        return error.detail, ""
    return _ADVICE[error.cause], error.detail


def _refusal(code: str, name: str, advice: str, detail: str = "") -> Refusal:
    text = say("I can't read **{name}**. {advice}\n~ {detail}", name=name, advice=advice, detail=detail)
    return Refusal(str(code), text)
