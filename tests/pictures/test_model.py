import hashlib
import io
import os
import stat
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import numpy as np
import pytest
from huggingface_hub import constants
from PIL import Image
from skimage import data

from deckmaker.pictures import masks, model
from deckmaker.pictures.cache import _path
from deckmaker.progress import DOWNLOADING
from tests.benchmarks.pictures import synthetic_photo

WEIGHTS = bytes(range(256)) * 4096


def encoded(image):
    image.save(file := io.BytesIO(), "jpeg")
    return file.getvalue()


def photo(seed):
    return encoded(synthetic_photo(seed, (90, 60)))


class Hub(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append((self.path, str(self.headers)))
        if self.server.body is None:
            self.server.closing.wait()
            return
        self.send_response(self.server.status)
        self.send_header("Content-Length", self.server.length or len(self.server.body))
        self.end_headers()
        self.wfile.write(self.server.body)

    def log_message(self, *_):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKMAKER_CACHE", str(tmp_path / "cache"))
    monkeypatch.setattr(masks, "_models", {})
    monkeypatch.setattr(masks, "_failures", {})
    return tmp_path / "cache"


@pytest.fixture
def hub(cache, monkeypatch):
    """A hub on this computer, with a small file in the model's place."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        vars(server).update(requests=[], status=200, body=WEIGHTS, length=None)
        server.closing, server.address = threading.Event(), f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        template = server.address + "/{repo_id}/resolve/{revision}/{filename}"
        monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setattr(constants, "HF_HUB_OFFLINE", False)
        monkeypatch.setattr(model, "SHA256", hashlib.sha256(WEIGHTS).hexdigest())
        monkeypatch.setattr(model, "_BYTES", len(WEIGHTS))
        monkeypatch.delenv("DECKMAKER_MODEL")
        yield server
        server.closing.set()
        server.shutdown()


@pytest.fixture
def runs(cache, monkeypatch):
    """The photos that were given to a stand-in for the model."""
    seen = []

    class Grey:
        def __init__(self, *_):
            pass

        def mask(self, image):
            seen.append(image)
            return image.convert("L")

    monkeypatch.setattr(masks, "Model", Grey)
    return seen


def test_the_pinned_model_is_downloaded_once_with_no_token(hub, monkeypatch):
    monkeypatch.setenv("HF_TOKEN", "hf_private")
    told = []
    for _ in range(2):
        assert model.downloaded(lambda *step: told.append(step)) == WEIGHTS
    [(path, headers)] = hub.requests
    assert path == f"/{model.REPOSITORY}/resolve/{model.REVISION}/onnx/model_quantized.onnx"
    assert "hf_private" not in headers
    assert "python/" not in headers
    assert told == [(DOWNLOADING, done) for done in (0, 0.25, 0.5, 0.75, 1)]


def test_a_damaged_download_is_replaced(hub, cache):
    model.downloaded()
    (kept := cache / "model/model_quantized.onnx").write_bytes(WEIGHTS[:100])
    assert model.downloaded() == kept.read_bytes() == WEIGHTS


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        ({"status": 404, "body": b""}, "could not be downloaded"),
        ({"status": 503, "body": b""}, "could not be downloaded"),
        ({"body": WEIGHTS[:100], "length": len(WEIGHTS)}, "could not be downloaded"),
        ({"body": None}, "could not be downloaded"),
        ({"body": b"<h1>Sign in to the Wi-Fi</h1>"}, "is not the model"),
        ({"body": WEIGHTS + b"more"}, "is not the model"),
    ],
    ids=["missing", "busy", "cut short", "silent", "another page", "too long"],
)
def test_a_failed_download_is_explained_and_not_repeated(hub, cache, monkeypatch, fault, why):
    vars(hub).update(fault)
    if hub.body is None:
        monkeypatch.setattr(constants, "HF_HUB_DOWNLOAD_TIMEOUT", 0.5)
    assert [masks.subject_mask(photo(n)) for n in range(3)] == [None] * 3
    assert why in masks.why_no_model()
    assert len(hub.requests) == 1
    assert not cache.exists()


def test_a_named_folder_is_never_made_up_for_by_a_download(hub, tmp_path, monkeypatch):
    monkeypatch.setenv("DECKMAKER_MODEL", str(tmp_path / "absent"))
    assert masks.subject_mask(photo(0)) is None
    assert f"cannot be read in {tmp_path / 'absent'}" in masks.why_no_model()
    (tmp_path / "model_quantized.onnx").write_bytes(b"other")
    assert masks.subject_mask(photo(0), tmp_path) is None
    assert "damaged, or another model" in masks.why_no_model()
    assert hub.requests == []


def test_without_its_runtime_the_model_is_not_downloaded(hub, monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert masks.subject_mask(photo(0)) is None
    assert "needs onnxruntime" in masks.why_no_model()
    assert hub.requests == []


def test_a_mask_is_found_once_and_again_only_if_its_file_is_damaged(runs, cache):
    assert masks.known_mask(photo(0)) is None
    first = masks.subject_mask(photo(0))
    assert masks.subject_mask(photo(0)) == first
    assert len(runs) == 1
    [file] = (cache / "photos").iterdir()
    assert os.name == "nt" or stat.S_IMODE(file.parent.stat().st_mode) == 0o700
    file.write_bytes(file.read_bytes()[:200])
    assert masks.subject_mask(photo(0)) == first == masks.known_mask(photo(0))
    assert len(runs) == 2


def test_a_full_cache_drops_the_mask_used_longest_ago(runs, cache, monkeypatch):
    photos = [photo(0) + bytes([n]) for n in range(3)]
    for age, each in enumerate(photos[:2]):
        masks.subject_mask(each)
        os.utime(_path(each, masks._MASK), (age, age))
    monkeypatch.setattr("deckmaker.pictures.cache._MOST_BYTES", 10_000)
    monkeypatch.setattr("deckmaker.pictures.cache._room", {})
    masks.known_mask(photos[0])
    masks.subject_mask(photos[2])
    assert [bool(masks.known_mask(each)) for each in photos] == [True, False, True]


def test_a_cache_that_cannot_be_written_stops_nothing(runs, cache):
    cache.write_text("a file in its place")
    assert masks.subject_mask(photo(0)).size == (90, 60)


def test_the_real_model_finds_the_astronaut_upright(real_model):
    exif = Image.Exif()
    exif[0x0112] = 6
    sideways = Image.fromarray(data.astronaut()[:480]).rotate(90, expand=True)
    sideways.save(file := io.BytesIO(), "jpeg", exif=exif)
    mask = masks.subject_mask(file.getvalue())
    assert (mask.mode, mask.size) == ("L", (512, 480))
    assert masks.known_mask(file.getvalue()) == mask
    alpha = np.asarray(mask)
    face, suit, flag, wall = alpha[120, 225], alpha[350, 180], alpha[60, 40], alpha[40, 330]
    assert min(face, suit) > 230
    assert max(flag, wall) < 25


@pytest.fixture
def photos(tmp_path):
    (tmp_path / "photos").mkdir()
    for n in range(7):
        (tmp_path / f"photos/{n}.jpg").write_bytes(photo(n))


def test_with_no_hub_the_program_makes_its_deck_and_says_why(hub, photos, tmp_path):
    hub.status, hub.body = 503, b""
    result = subprocess.run(
        [sys.executable, "-m", "deckmaker", "memory", "photos", "--crop", "auto"],
        cwd=tmp_path,
        env=os.environ | {"HF_ENDPOINT": hub.address, "HF_HUB_OFFLINE": "0"},
        capture_output=True,
        text=True,
        check=True,
    )
    assert result.stderr.count("Photos stay on this computer") == len(hub.requests) == 1
    assert f"could not be downloaded from {hub.address}" in result.stdout + result.stderr
    assert (tmp_path / "out/memory.pdf").exists()


def test_the_models_folder_is_used_and_stays_out_of_a_project(run, cache, photos):
    Path("my-copy").mkdir()
    assert "read in my-copy" in run("memory photos --crop auto --model my-copy --save a.deck")
    with zipfile.ZipFile("a.deck") as project:
        assert b"my-copy" not in project.read("deck.toml")
    run("build a.deck --model my-copy")
