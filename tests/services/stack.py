"""docker-compose.yml's own commands and health checks, run here with no containers."""

import os
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import yaml

from tests.commands import ROOT, environment
from tests.services.processes import Process, free_port, wait_for

SERVICES = yaml.safe_load((ROOT / "docker-compose.yml").read_text())["services"]


class Container:
    """One service's command, with a data folder and a port of its own."""

    def __init__(self, service, folder, env, address=None):
        self.name, self.address = service, address or f"127.0.0.1:{free_port()}"
        self.url = f"http://{self.address}"
        folder.mkdir()
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        # This checkout, whichever one the commands were installed from.
        env = environment(folder, PATH=path, PYTHONPATH=str(ROOT), PYTHONUNBUFFERED="1", **env)
        self._where = {"cwd": folder, "env": env}
        self._log = folder / "log"
        command = shlex.split(self._localised(SERVICES[service]["command"]))
        with self._log.open("w") as log:
            self.process = Process(command, stdout=log, stderr=log, **self._where)

    @property
    def log(self):
        return self._log.read_text()

    def is_healthy(self):
        check = self._localised(SERVICES[self.name]["healthcheck"]["test"])
        return subprocess.run(check, shell=True, capture_output=True, **self._where).returncode == 0

    def wait_until_healthy(self):
        wait_for(self.is_healthy, f"{self.name} to be healthy")
        return self

    def kill(self):
        self.process.stop()

    def _localised(self, command):
        command = command.replace("0.0.0.0 --port 8000", self.address.replace(":", " --port "))
        return command.replace("127.0.0.1:8000", self.address).replace("$$", "$")


class Stack(ExitStack):
    def __init__(self, folder, database_url, redis):
        super().__init__()
        self.folder, self.redis, self.started = folder, redis, []
        self.env = {
            "WARROOM_SECRET_KEY": "shared-by-every-container",
            "DATABASE_URL": database_url,
            "REDIS_URL": f"{redis.url}/0",
        }
        assert self.env.keys() == SERVICES["worker"]["environment"].keys()

    def start(self, service, address=None, **env):
        folder = self.folder / f"{service}-{len(self.started)}"
        container = Container(service, folder, self.env | env, address)
        self.started.append(container)
        self.enter_context(container.process)
        return container

    def print_logs(self):
        for container in self.started:
            print(f"--- {container.name}\n{container.log}")
