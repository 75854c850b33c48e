import io

from tests.benchmarks.pictures import synthetic_photo
from tests.studio.test_server import design


def test_the_studio_refuses_a_photo_added_again_under_its_name(client):
    def upload(seed):
        synthetic_photo(seed, (150, 100)).save(photo := io.BytesIO(), "jpeg")
        reply = client.post(f"/api/pictures?name={seed}.jpg", data=photo.getvalue())
        return reply.json["pictures"][0]["token"]

    def check(**values):
        return client.post("/api/spotit/check", json={"design": design(**values)}).json

    tokens = [upload(seed) for seed in [*range(30), 4]]
    assert "two pictures called 4.jpg" in check(icons=tokens)["error"]
    (finding,) = check(icons=tokens, allow_alike=True)["findings"]
    assert "let through" in finding
