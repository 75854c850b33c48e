"""Projects as the page holds them, and the requests that it makes with them."""

import io
import time
import zipfile
from pathlib import Path

from PIL import Image

from deckmaker.options import declared_options
from deckmaker.printing import Printing
from deckmaker.studio.app import create_app

WORDS = ["gato", "perro", "casa", "sol", "luna", "pez", "<b>&'\""]
PRINTING = {option.name for option in declared_options(Printing)}


def new_client(folder, library=None):
    """Of a new studio, whose launch address it has opened."""
    app = create_app(folder, library)
    (client := app.test_client()).get(f"/?token={app.config['LIBRARY_SECRET']}").close()
    return client


def record(game="spotit", rows=(), *, piles=False, deal=None, **values):
    """A row is a form or a list of forms, and a string stands for the form of that text."""

    def forms(row):
        cells = row if isinstance(row, list) else [row]
        return [{"kind": "text", "name": c} if isinstance(c, str) else c for c in cells]

    return {
        "name": "",
        "game": game,
        "options": {name: value for name, value in values.items() if name not in PRINTING},
        "printing": {name: value for name, value in values.items() if name in PRINTING},
        "items": [{"id": f"i{n}", "forms": forms(row)} for n, row in enumerate(rows, 1)],
        "piles": piles,
    } | ({"deal": deal} if deal else {})


def ask(client, route, project, status=200, **more):
    response = client.post(f"/api/{route}", json={"project": project, **more})
    assert response.status_code == status, response.json
    return response.json


def preview(client, project, status=200, page=0):
    return ask(client, "preview", project, status, page=page)


def download(client, project, what="deck", **choices):
    """The file, and the last status."""
    token = ask(client, "downloads", project, what=what, choices=choices)["token"]
    while not (status := client.get(f"/api/downloads/{token}").json).get("file"):
        assert "error" not in status, status
        time.sleep(0.02)
    with client.get(f"/api/downloads/{token}/file") as response:
        return response.data, status


def upload(client, name, data):
    """The form of a picture in the table."""
    (picture,) = client.post(f"/api/pictures?name={name}", data=data).json["pictures"]
    return {"kind": "file", **picture}


def upload_file(client, name, data):
    """The value of an option that takes a file."""
    return client.post(f"/api/files?name={name}", data=data).json["file"]


def png(seed):
    Image.effect_noise((40, 40), 80 + seed).save(data := io.BytesIO(), "png")
    return data.getvalue()


def checked_command(client, run, project, env=None):
    """The command that is shown, once it has written the very PDF that is downloaded."""
    shown = preview(client, project)
    if shown["buildsProject"]:
        data, status = download(client, project, "project")
        Path(status["file"]).write_bytes(data)
    elif shown["namesFiles"]:
        zipfile.ZipFile(io.BytesIO(download(client, project, "inputs")[0])).extractall()
    run(shown["command"].removeprefix("deckmaker "), env=env)
    (pdf,) = Path("out").glob("*.pdf")
    assert pdf.read_bytes() == download(client, project)[0]
    return shown["command"]
