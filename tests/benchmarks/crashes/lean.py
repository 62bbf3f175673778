"""A server in one process, forked with its modules loaded, so that a restart costs little.

It is the `serve` that `hall serve` runs, but reads pictures itself and has no relay.
"""

import asyncio
import gc
import logging

from hall.server import serve
from hall.workers import jobs
from judge.files.text import decode
from tests.benchmarks.crashes.machine import Machine

jobs.prepare()
jobs.prepare_solver()
decode(b"loaded")
gc.freeze()


def run(folder, machine, pipe):
    async def serving():
        async with serve(folder, workers=0, source=Machine.load(machine).enter()) as server:
            pipe.send(server.port)
            await asyncio.to_thread(pipe.poll, None)  # Until the harness is gone.

    logging.disable()
    try:
        asyncio.run(serving())
    except Exception as error:
        pipe.send(repr(error))
