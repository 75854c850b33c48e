import io

from tests.benchmarks.pictures import synthetic_photo
from tests.studio.records import ask, record, upload


def test_the_studio_refuses_a_photo_added_again_under_its_name(client):
    def photo(seed):
        synthetic_photo(seed, (150, 100)).save(file := io.BytesIO(), "jpeg")
        return upload(client, f"{seed}.jpg", file.getvalue())

    rows = [photo(seed) for seed in [*range(30), 4]]
    refusal = ask(client, "spotit/check", record(rows=rows), 400)
    assert "4.jpg (item 5) and 4.jpg (item 31)" in refusal["error"]
    (finding,) = ask(client, "spotit/check", record(rows=rows, allow_alike=True))["findings"]
    assert "let through" in finding
