"""Finding a stack's pages, and working through them whatever happens to one."""

import os
import time
from pathlib import Path

from PIL import Image

from hall.paper.stacks.files import Refused, first_pages
from hall.paper.stacks.stack import open_stack
from hall.workers import jobs, local
from hall.workers.pool import Priority


def blank_pages(path, count):
    page = Image.new("L", (80, 80), 255)
    page.save(path, save_all=True, append_images=[page] * (count - 1))
    return str(path)


def test_folders_are_walked_in_the_scanners_order(tmp_path):
    names = ["day 2/a.png", "Scan2.jpg", "scan10.jpg"]
    for name in (*names, ".DS_Store", "._scan10.jpg", "0001-a.overlay.jpg", "desktop.ini"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    (tmp_path / "empty").mkdir()
    *pages, empty = first_pages([str(tmp_path), str(tmp_path / "empty")])
    assert [Path(page.file) for page in pages] == [tmp_path / name for name in names]
    assert {page.source for page in pages} == {str(tmp_path)}
    assert empty.cause == "the folder holds no scans"


async def worked(stack, job_of):
    def work(place, page):
        return stack.workers.run(Priority.BATCH, *job_of(place))

    return [result async for result in stack.each(work)]


async def test_a_lone_picture_starts_no_worker(tmp_path):
    async with open_stack([blank_pages(tmp_path / "one.tiff", 1)]) as stack:
        assert await worked(stack, lambda _: [os.getpid]) == [os.getpid()]


async def test_a_crash_or_a_hang_costs_one_page(tmp_path, monkeypatch):
    monkeypatch.setattr(jobs, "prepare", None)
    monkeypatch.setitem(local.LIMIT_S, Priority.BATCH, 2)
    troubles = {2: (os._exit, 1), 4: (time.sleep, 600)}
    async with open_stack([blank_pages(tmp_path / "six.tiff", 6)], 2) as stack:
        results = await worked(stack, lambda n: troubles.get(n, (abs, n)))
    assert [it.cause if isinstance(it, Refused) else it for it in results] == [
        1,
        "could not be read: the worker crashed",
        3,
        "could not be read: the worker took more than 2 s",
        5,
        6,
    ]
