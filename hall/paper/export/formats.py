"""Each format of the export by its name."""

from hall.paper.export.data import csv_files, json_files, xlsx_files
from hall.paper.export.pdf import pdf_files
from hall.paper.export.site import site_files

FORMATS = {
    "csv": csv_files,
    "xlsx": xlsx_files,
    "json": json_files,
    "pdf": pdf_files,
    "site": site_files,
}
