import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
SHIPPED = {
    "deckmaker": "deckmaker",
    "assets": "deckmaker/assets",
    "templates": "deckmaker/templates",
}


def test_the_wheel_holds_every_file_and_runs_from_any_folder(tmp_path):
    source, site = tmp_path / "source", tmp_path / "site"
    for folder in SHIPPED:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for file in "pyproject.toml", "README.md", "LICENSE", "CREDITS.md":
        shutil.copy(ROOT / file, source)
    expected = {
        f"{installed}/{file.relative_to(source / folder).as_posix()}"
        for folder, installed in SHIPPED.items()
        for file in (source / folder).rglob("*")
        if file.is_file()
    }
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, source]
    subprocess.run(build, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        assert expected - set(wheel.namelist()) == set()
        wheel.extractall(site)

    program = "import deckmaker as d; d.build(d.Hamilternion()); print(d.__file__)"
    environment = os.environ | {"PYTHONPATH": str(site)}
    result = subprocess.run(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert result.stdout.startswith(str(site)), result.stderr
    assert (tmp_path / "out/hamilternion.pdf").read_bytes().startswith(b"%PDF")
