"""Downloads an encoder from the model hub: `python -m bot.meaning.fetching [NAME [CACHE]]`."""

import sys
from pathlib import Path

import platformdirs

from bot.meaning.model import DEFAULT, TOKENIZER, WEIGHTS, Model


def default_cache() -> Path:
    return platformdirs.user_cache_path("studykin", appauthor=False) / "meaning"


def fetch(model: Model) -> None:
    from huggingface_hub import hf_hub_download
    from huggingface_hub.errors import RemoteEntryNotFoundError

    for name in WEIGHTS:
        try:
            hf_hub_download(model.name, name, local_dir=model.folder)
        except RemoteEntryNotFoundError:
            continue
        hf_hub_download(model.name, TOKENIZER, local_dir=model.folder)  # last, so it marks a whole download
        return
    raise FileNotFoundError("it has no ONNX weights")


def main(name: str = DEFAULT, cache: str = "") -> int:
    """A failure's cause goes to standard output, and the progress bar to standard error."""
    model = Model(name, Path(cache) if cache else default_cache())
    try:
        if model.weights is None:
            fetch(model)
    except Exception as error:  # noqa: BLE001 - the hub's client passes on whatever its HTTP library raises
        sys.stdout.write(f"{str(error).strip().partition(chr(10))[0] or type(error).__name__}\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
