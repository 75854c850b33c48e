from pathlib import Path

import pytest

from deckmaker import Photo, Project, SpotIt
from deckmaker.items.photo_names import printed_name
from deckmaker.items.sources import read_items
from deckmaker.project.archive import MANIFEST, read_files, zipped
from tests.benchmarks.pictures import synthetic_photo
from tests.reading import texts

CAMERAS = """IMG_4119|img4119
IMG_E4119|IMG_4119 (2)|IMG_4119 - Copy|IMG_4119-edited|_MG_0042|DSC01234
DSC_0042|_DSC0042|DSCN0042|DSCF1234|P1010042|PA120042|100_0042|GOPR0042|DJI_0042|SAM_0042|0042
PXL_20240101_123456789|PXL_20240101_123456789.PORTRAIT.ORIGINAL|PXL_20240101_123456789.MP~2
IMG-20240101-WA0003|IMG_20240101_123456_HDR|WhatsApp Image 2024-01-01 at 12.34.56 (1)|5D3A1234
WhatsApp Bild 2024-01-01 um 12.34.56_a1b2c3d4|Screenshot 2024-01-01 at 9.41.00\u202fAM
Screenshot (3)
Screen Shot 2019-05-04 at 10.11.12|Screenshot_20240101-123456_Chrome|Bildschirmfoto 2024-01-01 um 10
20240101_123456|2024-01-01|2024-01-01 12.34.56|01.02.2024|2024-01-01T123456|1704067200000|image0
FB_IMG_1704067200000|received_123456789012|signal-2024-01-01-123456|photo_2024-01-01_12-34-56
3F2504E0-4F89-11D3-9A0C-0305E82C3301|3F2504E0-4F89-11D3-9A0C-0305E82C3301_1_105_c|image (3)
d41d8cd98f00b204e9800998ecf8427e|12345678_10151234567890123_1234567890_n|FullSizeRender|Untitled"""
NAMES = """Grandma|Sam|Imogen|Imgard|Picnic|Photo booth|Pic of Rex|Apollo 11|Boeing 747
Christmas 2019|1985|7|100
R2D2|Decade|Façade|2019-05-04 Wedding|Win|Signal box|Bildhauer|Movie night|101 Dalmatians"""


def each(table):
    return table.replace("\n", "|").split("|")


def test_a_cameras_name_is_no_name():
    assert [stem for stem in each(CAMERAS) if printed_name(stem)] == []


def test_any_other_name_is_kept():
    assert list(map(printed_name, each(NAMES))) == each(NAMES)


def test_hyphens_that_stand_for_spaces_are_spaces():
    stems = "aunt-mary_smith|uncle-bob-with-a-cat|apple|x-ray|red-yo-yo|rex-2019-05-04|grand-mère"
    names = "Aunt Mary Smith|Uncle Bob with a cat|apple|x-ray|red yo-yo|rex 2019-05-04|grand-mère"
    assert list(map(printed_name, each(stems))) == each(names)


def test_a_name_that_follows_a_cameras_is_kept():
    stems = "IMG_4119 Aunt May", "DSC01234-Amy", "PXL_20240101_123456789_Oma"
    assert list(map(printed_name, stems)) == ["Aunt May", "Amy", "Oma"]


@pytest.fixture
def photos(run):
    Path("photos").mkdir()
    for number in range(1, 8):
        synthetic_photo(number, (90, 60)).save(f"photos/IMG_411{number}.jpg")


def labels(*material):
    return [item.label for item in read_items(SpotIt(material)).items]


@pytest.mark.parametrize(
    "listing",
    [
        "IMG_4111.jpg,Gran\nIMG_4112.jpg,Rex\nIMG_4113.jpg,Zoë",
        "file,name\nIMG_4111,Gran\nIMG_4112,Rex\nIMG_4113,Zoë\nIMG_4114,",
        "Name;Photo\nGran;img_4111.JPG\nRex;photos/IMG_4112.jpg\nZoë;C:\\Old\\IMG_4113.HEIC",
    ],
)
def test_a_list_beside_the_folder_names_its_photos(photos, listing):
    Path("names.csv").write_text(listing, encoding="utf-8")
    assert labels("photos", "names.csv") == ["Gran", "Rex", "Zoë", "", "", "", ""]
    assert not read_items(SpotIt(["names.csv", "photos"])).warnings
    own = Photo("photos/IMG_4111.jpg", label="Oma")
    assert labels("photos", "names.csv", own)[:2] == ["Oma", "Rex"]


def test_a_row_that_names_no_photo_is_reported(run, photos):
    Path("names.csv").write_text("IMG_4111.jpg,Gran\nIMG_9.jpg,Rex\nIMG_4113.jpg,Al")
    said = run("spotit photos names.csv --legend --effort draft -o deck.pdf")
    assert "no photo was found for 1 row: IMG_9.jpg (line 2)" in " ".join(said.split())
    assert "Gran" in texts("deck.pdf")[-1]


def test_photos_without_names_do_not_share_one(photos):
    warnings = SpotIt("photos", captions=True).sources().warnings
    assert not any("same name" in warning for warning in warnings)


def test_two_names_for_one_photo_are_refused(run, photos):
    Path("names.csv").write_text("IMG_4111.jpg,Gran\nIMG_4111.jpg,Rex\nIMG_4113.jpg,Al")
    assert "is called both Gran" in run("spotit photos names.csv", code=2)


def test_no_page_prints_a_cameras_name(run, photos):
    run("spotit photos --legend --effort draft --save kept.deck -o spotit.pdf")
    run("build kept.deck -o again.pdf")
    run("spotit photos -o deal.json")
    run("build deal.json --legend --effort draft -o dealt.pdf")
    run("bingo photos food --grid 3 --boards 2 -o bingo.pdf")
    assert not any("411" in page for pdf in Path().glob("*.pdf") for page in texts(pdf))
    assert "there is none for IMG_4111" in run("flashcards photos", code=2)


def test_a_project_that_printed_its_files_names_still_does(run, photos):
    run("spotit photos --legend --effort draft --save kept.deck -o deck.pdf")
    files = dict(read_files(Path("kept.deck")))
    files[MANIFEST] = files[MANIFEST].replace(b', label = ""', b"").replace(b'label = ""\n', b"")
    Path("old.deck").write_bytes(zipped(files))
    Project.load("old.deck").save("again.deck")
    run("build again.deck -o old.pdf")
    assert "IMG 4111" in texts("old.pdf")[-1]
