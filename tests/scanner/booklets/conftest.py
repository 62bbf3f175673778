import pytest

from scanner.booklets.document import Booklet


@pytest.fixture
def opened(tmp_path):
    def open_bytes(pdf):
        (tmp_path / "booklet.pdf").write_bytes(pdf)
        return Booklet(tmp_path / "booklet.pdf")

    return open_bytes
