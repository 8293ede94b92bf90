"""Where an encoder's files are."""

import hashlib
import re
from dataclasses import dataclass
from pathlib import Path

DEFAULT = "Xenova/all-MiniLM-L6-v2"
NONE = "none"
TOKENIZER = "tokenizer.json"
# The quantised one is a quarter of the size, and twice as quick.
WEIGHTS = ("onnx/model_quantized.onnx", "model_quantized.onnx", "onnx/model.onnx", "model.onnx")
_HUB_NAME = re.compile(r"\w[\w.-]*/[\w.-]+")


@dataclass(frozen=True, slots=True)
class Model:
    name: str  # as the operator gave it: a name on the hub, or a folder
    cache: Path

    @property
    def on_hub(self) -> bool:
        return bool(_HUB_NAME.fullmatch(self.name)) and not Path(self.name).is_dir()

    @property
    def folder(self) -> Path:
        return self.cache / self.name.replace("/", "--") if self.on_hub else Path(self.name).expanduser()

    @property
    def weights(self) -> Path | None:
        """None until all of it is here."""
        if self.name == NONE or not (self.folder / TOKENIZER).is_file():
            return None
        return next((self.folder / name for name in WEIGHTS if (self.folder / name).is_file()), None)

    @property
    def id(self) -> str | None:
        """The same on every machine, and another for other weights. Vectors compare only within one."""
        if (weights := self.weights) is None:
            return None
        with weights.open("rb") as file:
            return hashlib.file_digest(file, "sha256").hexdigest()[:16]
