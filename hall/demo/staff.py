"""The simulated officials' devices, and the worker that draws on paper."""

from dataclasses import dataclass

import aiohttp

from hall.demo.device import Device
from hall.server.hosting import Server
from hall.workers.pool import Pool
from judge.engine.actors import Role


@dataclass(frozen=True)
class Staff:
    server: Server
    session: aiohttp.ClientSession
    pencils: Pool
    director: Device
    judge: Device

    @classmethod
    async def arrive(cls, server: Server, session: aiohttp.ClientSession, pencils: Pool) -> "Staff":
        async def device(role: Role) -> Device:
            return Device(session, (await server.grant(role, f"Simulated {role}")).token)

        return cls(server, session, pencils, await device(Role.DIRECTOR), await device(Role.JUDGE))

    async def device(self, role: Role, *desks: int, team: int | None = None) -> Device:
        label = " ".join(["Simulated", role, *map(str, desks)])
        return Device(self.session, (await self.server.grant(role, label, desks, team=team)).token)
