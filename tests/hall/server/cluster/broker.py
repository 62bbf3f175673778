"""A real NATS on a free loopback port, set up as docs/machines.md says."""

import os
import re
import socket
import subprocess
import time
from pathlib import Path

NAMES = "nats-server", "/usr/sbin/nats-server"
DOC = Path(__file__).resolve().parents[4] / "docs" / "machines.md"
PASSWORDS = {user: f"secret{user}" for user in ("server", "worker", "relay")}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Broker:
    def __init__(self, program, folder):
        self.port, conf = free_port(), folder / "nats.conf"
        conf.write_text(re.search(r"```conf\n(.*?)```", DOC.read_text("utf-8"), re.S)[1])
        self.command = [program, "-c", conf, "-a", "127.0.0.1", "-p", str(self.port)]
        self.command += ["-sd", folder / "store"]

    def url(self, user, name="main"):
        return f"nats://{user}:{PASSWORDS[user]}@127.0.0.1:{self.port}/{name}"

    def start(self):
        passwords = {f"{user.upper()}_PASSWORD": it for user, it in PASSWORDS.items()}
        self.process = subprocess.Popen(
            self.command, env=os.environ | passwords, stderr=subprocess.DEVNULL
        )
        while self.process.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", self.port)) == 0:
                    return
            time.sleep(0.02)
        raise RuntimeError("nats-server did not start")

    def stop(self):
        self.process.kill()
        self.process.wait()
