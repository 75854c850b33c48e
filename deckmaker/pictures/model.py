"""Fetches and runs the model that tells a photo's subject from its background."""

import hashlib
import os
from collections.abc import Generator
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PIL import Image

from deckmaker.messages import DeckmakerError
from deckmaker.parallel import THREADS
from deckmaker.pictures.cache import cache_folder
from deckmaker.progress import DOWNLOADING, Progress, unreported
from deckmaker.safe_write import save

if TYPE_CHECKING:
    from onnx import GraphProto

REPOSITORY = "onnx-community/ormbg-ONNX"
REVISION = "034e2d884afbab897e10e78fc5bb566b29533fd6"
FILE = Path("onnx/model_quantized.onnx")
SHA256 = "ffbcae62a7b675d616e64cb392ee028786c4cf74f83596590fba13733ef00171"
SIDE = 512
"""Half of what the model was exported for. It finds as many subjects, in a quarter of the time.

At 384 it would be quicker again, but unsure of one subject in six that it finds here.
"""

_BYTES = 44_315_205
_MANY_WEIGHTS = 300_000
"""Such layers work on few pixels. Making their floats for each photo saves much memory."""
_FOR_INTEGERS = {"DynamicQuantizeLinear", "ConvInteger", "Cast", "Mul", "Reshape"}


class NoModelError(Exception):
    """Says why the model cannot be had, and what to do."""


class Model:
    """The model in that folder, or else the one that was or can be downloaded."""

    def __init__(self, folder: Path | None = None, progress: Progress = unreported) -> None:
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # It is on by default, and read on loading.
        try:
            import onnxruntime
        except ImportError:
            raise NoModelError("The model needs onnxruntime, which does not load here.") from None
        onnxruntime.disable_telemetry_events()
        settings = onnxruntime.SessionOptions()
        settings.intra_op_num_threads = THREADS
        settings.enable_mem_pattern = False  # It would hold 130 MB more.
        settings.log_severity_level = 3
        settings.add_session_config_entry("session.intra_op.allow_spinning", "0")
        model = _made_quicker(_local_copy(folder) if folder else downloaded(progress))
        self._session = onnxruntime.InferenceSession(model, settings, ["CPUExecutionProvider"])

    def mask(self, photo: Image.Image) -> Image.Image:
        """How surely each pixel of an RGB photo belongs to its subject, from 0 to 255."""
        square = photo.resize((SIDE, SIDE), Image.Resampling.BILINEAR)
        pixels = np.asarray(square, np.float32).transpose(2, 0, 1)[np.newaxis] / 255
        (alphas,) = self._session.run(None, {"pixel_values": pixels})
        mask = Image.fromarray(np.rint(alphas[0, 0] * 255).astype(np.uint8))
        return mask.resize(photo.size, Image.Resampling.BILINEAR)


def downloaded(progress: Progress = unreported) -> bytes:
    """The model's file, from its hub unless the cache has a sound copy."""
    path = cache_folder() / "model" / FILE.name
    with suppress(NoModelError):
        return _local_copy(path.parent)
    data = bytearray()
    progress(DOWNLOADING, 0)
    with closing(_chunks_from_hub()) as chunks:
        for chunk in chunks:
            data += chunk
            if len(data) > _BYTES:
                break
            progress(DOWNLOADING, len(data) / _BYTES)
    if hashlib.sha256(data).hexdigest() != SHA256:
        raise NoModelError("What was downloaded is not the model. Try again on another network.")
    with suppress(DeckmakerError, OSError):  # It serves for this run, even if it cannot be kept.
        save([(path, bytes(data))], force=True)
    return bytes(data)


def _chunks_from_hub() -> Generator[bytes, None, None]:
    """One plain request. `hf_hub_download` would retry for minutes, and describe the computer."""
    from huggingface_hub import constants, get_session, hf_hub_url

    url = hf_hub_url(REPOSITORY, FILE.as_posix(), revision=REVISION)
    try:
        with get_session().stream(
            "GET", url, follow_redirects=True, timeout=constants.HF_HUB_DOWNLOAD_TIMEOUT
        ) as response:
            yield from response.raise_for_status().iter_bytes(2**18)
    except Exception as error:  # The hub's versions differ in their HTTP library, and its errors.
        problem = f"The model could not be downloaded from {constants.ENDPOINT}."
        raise NoModelError(f"{problem} Check the connection, and start again.") from error


def _local_copy(folder: Path) -> bytes:
    """The file may lie in the folder itself, or where a copy of the whole repository has it."""
    for path in folder / FILE.name, folder / FILE:
        with suppress(OSError), path.open("rb") as file:
            if hashlib.sha256(data := file.read(_BYTES + 1)).hexdigest() != SHA256:
                raise NoModelError(f"{path} is damaged, or another model. Download it again.")
            return data
    raise NoModelError(f"The model's file, {FILE.name}, cannot be read in {folder}.")


def _made_quicker(data: bytes) -> bytes:
    import onnx

    model = onnx.load_from_string(data)
    _halve_sizes(model.graph)
    _convolve_in_floats(model.graph)
    return bytes(model.SerializeToString())


def _halve_sizes(graph: "GraphProto") -> None:
    from onnx.numpy_helper import from_array, to_array

    sizes = {node.input[-1] for node in graph.node if node.op_type == "Resize"}
    for tensor in graph.initializer:
        if tensor.name in sizes:
            tensor.CopyFrom(from_array(to_array(tensor) // [1, 1, 2, 2], tensor.name))
    for end in *graph.input, *graph.output:
        for side in end.type.tensor_type.shape.dim[2:]:
            side.dim_value = SIDE
    del graph.value_info[:]


def _convolve_in_floats(graph: "GraphProto") -> None:
    """Replaces each chain of integer steps with a plain convolution, which takes a third less time.

    A chain quantizes its input, convolves, casts, multiplies by the scales and adds a bias.
    """
    from onnx.helper import make_node
    from onnx.numpy_helper import from_array, to_array

    source = {node.output[0]: node for node in graph.node}
    stored = {tensor.name: to_array(tensor) for tensor in graph.initializer}
    nodes = []
    for node in graph.node:
        if node.op_type == "Add" and (bias := source[node.input[1]]).op_type == "Reshape":
            cast, scales = (source[name] for name in source[node.input[0]].input)
            integer = source[cast.input[0]]
            quantized, weights, _, zero = integer.input
            floats = f"{weights}_as_floats"
            inputs = [source[quantized].input[0], floats, bias.input[0]]
            if stored[weights].size < _MANY_WEIGHTS:
                steps = stored[weights].astype(np.float32) - stored[zero]
                graph.initializer.append(from_array(steps * stored[scales.input[1]], floats))
            else:
                parts = [weights, scales.input[1], zero]
                nodes.append(make_node("DequantizeLinear", parts, [floats]))
            nodes.append(make_node("Conv", inputs, node.output))
            nodes[-1].attribute.extend(integer.attribute)
        elif node.op_type not in _FOR_INTEGERS:
            nodes.append(node)
    del graph.node[:]
    graph.node.extend(nodes)
