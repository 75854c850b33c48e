"""The deck as data."""

from deckmaker.writers import Files, Job


def write(job: Job) -> Files:
    yield "", job.deck.to_json().encode()
