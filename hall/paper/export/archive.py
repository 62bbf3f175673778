"""Every format of the export in one file, for the director's page."""

import io
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from hall.paper.export.publication import read_publication


def zipped(folder: Path) -> bytes:
    from hall.paper.export.formats import FORMATS  # Slow to load, and only a worker needs it.

    publication, saved = read_publication(folder), io.BytesIO()
    with ZipFile(saved, "w", ZIP_DEFLATED) as archive:
        for files in FORMATS.values():
            for name, data in files(publication).items():
                archive.writestr(name, data)
    return saved.getvalue()
