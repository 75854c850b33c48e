"""Fetches and runs the model that tells a photo's subject from its background."""

import hashlib
import os
import re
import struct
from pathlib import Path

import numpy as np
from PIL import Image

from deckmaker.parallel import THREADS

REPOSITORY = "onnx-community/ormbg-ONNX"
REVISION = "034e2d884afbab897e10e78fc5bb566b29533fd6"
FILE = "onnx/model_quantized.onnx"
SHA256 = "ffbcae62a7b675d616e64cb392ee028786c4cf74f83596590fba13733ef00171"
SIDE = 512
"""Half of what the model was exported for. It finds as many subjects, in a quarter of the time."""

# In the file's protocol buffer: the size that a Resize node scales to, and a tensor's shape.
_RESIZE = re.compile(rb"(?<=_output_0J\x20).{32}", re.DOTALL)
_SHAPE = re.compile(rb"(\n\x02\x08\x01\n[\x02\x03]\x08..??)(\n[\x02\x03]\x08)(..??)\2\3", re.DOTALL)


class NoModelError(Exception):
    """Says why the model cannot be had."""


class Model:
    def __init__(self, folder: Path | None = None) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is on by default, and read on loading.
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = THREADS
        settings.enable_cpu_mem_arena = False
        settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
        self._session = onnxruntime.InferenceSession(
            _at_half_size(_weights(folder)), settings, providers=["CPUExecutionProvider"]
        )

    def mask(self, photo: Image.Image) -> Image.Image:
        """How surely each pixel of an RGB photo belongs to its subject, from 0 to 255."""
        square = photo.resize((SIDE, SIDE), Image.Resampling.BILINEAR)
        pixels = np.asarray(square, np.float32).transpose(2, 0, 1)[np.newaxis] / 255
        (alphas,) = self._session.run(None, {"pixel_values": pixels})
        mask = Image.fromarray(np.rint(alphas[0, 0] * 255).astype(np.uint8))
        return mask.resize(photo.size, Image.Resampling.BILINEAR)


def _weights(folder: Path | None) -> bytes:
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
    from huggingface_hub import hf_hub_download

    try:
        path = (
            folder / FILE
            if folder
            else hf_hub_download(REPOSITORY, FILE, revision=REVISION, token=False)
        )
        data = Path(path).read_bytes()
    except OSError as error:
        raise NoModelError("The model could not be downloaded.") from error
    if hashlib.sha256(data).hexdigest() != SHA256:
        raise NoModelError("The model is damaged.")
    return data


def _at_half_size(model: bytes) -> bytes:
    """Halves every height and width in place, which the checksum makes safe."""

    def resize(match: re.Match[bytes]) -> bytes:
        batch, channels, height, width = struct.unpack("<4q", match[0])
        return struct.pack("<4q", batch, channels, height // 2, width // 2)

    def shape(match: re.Match[bytes]) -> bytes:
        start, tag, side = match.groups()
        half = sum((byte & 127) << 7 * place for place, byte in enumerate(side)) // 2
        varint = bytes([half] if len(side) == 1 else [half & 127 | 128, half >> 7])
        return start + (tag + varint) * 2

    return _SHAPE.sub(shape, _RESIZE.sub(resize, model))
