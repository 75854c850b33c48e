"""The packer's inner loops, which are C compiled to WebAssembly, and the way to call them.

One small file then serves every system with no compiler, gives the same bits on every processor,
and runs without Python's lock. `.ci/build-kernel` makes it from the sources in this folder.
"""

import math
from importlib.resources import files
from typing import Any, cast

import numpy as np
import wasmtime

from deckmaker.packing.fields import Floats

_PAGE = 1 << 16


def _engine() -> wasmtime.Engine:
    """By default it would start threads, take over signals and reserve 4 GB for each kernel."""
    config = wasmtime.Config()
    config.parallel_compilation = config.signals_based_traps = False
    config.memory_reservation = config.memory_reservation_for_growth = 1 << 24
    config.memory_guard_size = 0
    return wasmtime.Engine(config)


_ENGINE = _engine()
_MODULE = wasmtime.Module(_ENGINE, files(__name__).joinpath("kernel.wasm").read_bytes())


class Kernel:
    """A running copy of the module, with a memory of its own. It is for one thread at a time."""

    def __init__(self) -> None:
        self._store = wasmtime.Store(_ENGINE)
        self._exports = cast(Any, wasmtime.Instance(self._store, _MODULE, []).exports(self._store))
        self._memory: wasmtime.Memory = self._exports["memory"]
        self._bytes = self._view()
        self._free = len(self._bytes)

    def call(self, name: str, *arguments: float) -> None:
        self._exports[name](self._store, *arguments)

    def put_floats(self, values: Floats) -> int:
        return self.put(np.ascontiguousarray(values, "<f4").data.cast("B"))

    def put(self, data: bytes | memoryview) -> int:
        """Returns the address, which is aligned for vectors."""
        address = self._free
        self._free += len(data) + -len(data) % 16
        if self._free > len(self._bytes):
            self._memory.grow(self._store, (self._free - len(self._bytes)) // _PAGE + 16)
            self._bytes = self._view()
        self.write(address, data)
        return address

    def write(self, address: int, data: bytes | memoryview) -> None:
        self._bytes[address : address + len(data)] = data

    def read(self, address: int, size: int) -> bytearray:
        return bytearray(self._bytes[address : address + size])

    def floats_at(self, address: int, shape: tuple[int, ...]) -> Floats:
        return np.frombuffer(self.read(address, 4 * math.prod(shape)), "<f4").reshape(shape)

    def _view(self) -> memoryview:
        """Much quicker than the memory's own methods. It is void once the memory has grown."""
        return memoryview(self._memory.get_buffer_ptr(self._store)).cast("B")
