# `pyinstaller app/deckmaker.spec` builds the app for this system, in dist/.
#
# It is a folder and not one file, which would unpack thousands of pictures at every start.

import shutil
import sys
from pathlib import Path

import resvg_py
from PyInstaller.utils.hooks import copy_metadata

sys.path.insert(0, SPECPATH)

from contents import PROJECT, ROOT, data_files, modules_loaded_by_name, unwanted_modules
from licences import licences

from deckmaker.pictures import model

notice, icon = Path(workpath, "LICENCES.txt"), Path(workpath, "icon.png")
notice.write_text(licences(), encoding="utf-8")
logo = (ROOT / "deckmaker/studio/pages/logo.svg").read_text(encoding="utf-8")
icon.write_bytes(resvg_py.svg_to_bytes(svg_string=logo, width=512, height=512))
weights = Path(workpath, model.FILE.name)
weights.write_bytes(model.downloaded())

studio = Analysis(
    ["launch.py"],
    pathex=[str(ROOT)],
    datas=[*data_files(), *copy_metadata("deckmaker"), (str(notice), "."), (str(weights), "model")],
    hiddenimports=list(modules_loaded_by_name()),
    excludes=unwanted_modules(),
)
# OpenCV's video plug-in, which only Windows keeps apart.
studio.binaries = [each for each in studio.binaries if "opencv_videoio" not in each[0]]
if sys.platform == "linux":
    # Cairo and fontconfig must be the desktop's own. These differ too much between desktops.
    studio.exclude_system_libraries(["libffi*", "libssl*", "libcrypto*", "libbz2*", "liblzma*"])


def program(analysis, name, **options):
    executable = EXE(PYZ(analysis.pure), analysis.scripts, exclude_binaries=True, name=name, **options)
    return executable, analysis.binaries, analysis.datas


windowed = {"console": False, "icon": str(icon)}
if sys.platform == "darwin":
    starter = program(Analysis(["hand_over.py"]), "deckmaker", argv_emulation=True, **windowed)
    deck_files = {"CFBundleTypeName": "Deck", "CFBundleTypeRole": "Viewer", "CFBundleTypeExtensions": ["deck"]}
    BUNDLE(
        COLLECT(*program(studio, "studio"), *starter, name="deckmaker"),
        name="deckmaker.app",
        icon=str(icon),
        version=PROJECT["version"],
        info_plist={"CFBundleExecutable": "deckmaker", "CFBundleDocumentTypes": [deck_files]},
    )
else:
    COLLECT(*program(studio, "deckmaker", **windowed), name="deckmaker")
    shutil.copy(notice, Path(DISTPATH, "deckmaker"))
