"""The pictures' credit, for cards that have no sheet to print it on."""

from deckmaker.pipeline.request import Request
from deckmaker.writers import FORMATS, Files, Job


def credit_files(request: Request, job: Job) -> Files:
    """The cards' metadata has it too, but nobody sees that, and print shops strip it."""
    has_captions = request.plan and request.plan.cutter != "cricut"
    if has_captions or not job.stack.credit:
        return
    where = "the file's properties"
    if FORMATS[request.format].folder:
        where = f"{request.game.name}-credits.txt"
        # With a byte order mark, every editor shows the copyright sign.
        yield where, f"{job.stack.credit}\n".encode("utf-8-sig")
    job.notes.append(
        f"The picture credit is in {where}, not on the cards. If you share or sell them, "
        f'put it on the box or the shop\'s page: "{job.stack.credit}".'
    )
