import csv

from judge.puzzles.genres import genre_ids
from tests.gallery import DOCS, page


def test_the_gallery_is_current():
    advice = "run python -m tests.gallery"
    assert (DOCS / "genres.md").read_text(encoding="utf-8") == page(), advice
    assert {p.stem for p in (DOCS / "pictures" / "genres").iterdir()} == set(genre_ids()), advice


def test_every_genre_of_the_catalogue_is_built(shared_data):
    with (shared_data.parent / "genres.csv").open(encoding="utf-8") as file:
        assert {row["id"] for row in csv.DictReader(file)} <= set(genre_ids())
