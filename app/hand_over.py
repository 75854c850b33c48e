"""The program that macOS starts. It starts the real one, and ends.

macOS never starts a running app again, but sends it events, which a web server does not hear.
"""

import subprocess
import sys
from pathlib import Path

subprocess.Popen([Path(sys.executable).with_name("studio"), *sys.argv[1:]], start_new_session=True)
