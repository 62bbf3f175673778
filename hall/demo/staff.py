"""The simulated officials' devices, and the worker that draws on paper."""

from dataclasses import dataclass, field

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
    _given: dict[tuple[str, int | None], Device] = field(default_factory=dict)

    @classmethod
    async def arrive(cls, server: Server, session: aiohttp.ClientSession, pencils: Pool) -> "Staff":
        async def device(role: Role) -> Device:
            return Device(session, (await server.grant(role, f"Simulated {role}")).token)

        return cls(server, session, pencils, await device(Role.DIRECTOR), await device(Role.JUDGE))

    async def device(self, role: Role, *desks: int, team: int | None = None) -> Device:
        label = " ".join(["Simulated", role, *map(str, desks)])
        if (label, team) not in self._given:  # A desk keeps its phones from heat to heat.
            granted = await self.server.grant(role, label, desks, team=team)
            self._given[label, team] = Device(self.session, granted.token)
        return self._given[label, team]
