"""A real Gitea on loopback, found by `GITEA` or on PATH. Life reaches it through `proxy`."""

import getpass
import os
import shutil
import subprocess
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import pytest

from tests.proxy import Proxy, Response
from tests.servers import running

_SETTINGS = """
RUN_USER = {user}
[server]
HTTP_ADDR = 127.0.0.1
ROOT_URL = http://127.0.0.1:1/
OFFLINE_MODE = true
DISABLE_SSH = true
[database]
DB_TYPE = sqlite3
PATH = {folder}/gitea.db
SQLITE_JOURNAL_MODE = WAL
[security]
INSTALL_LOCK = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Warn
"""
_PASSWORD = "only for these tests"
_numbers = count(1)


class _PlainProxy(Proxy):
    """Leaves the login to Gitea."""

    def _forward(self, request):
        url = f"http://127.0.0.1:{self._port}{request.path}"
        headers = {
            name: request.headers.get(name, "") for name in ("authorization", "content-type")
        }
        reply = httpx.request(
            request.method, url, content=request.body, headers=headers, **_DIRECT, timeout=60
        )
        return Response(reply.status_code, {}, reply.content)


_DIRECT = {"verify": False, "trust_env": False}  # it is plain HTTP, and loading authorities is slow


class Person:
    def __init__(self, port, name):
        self.name = name
        self._client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}/api/v1",
            auth=(name, _PASSWORD),
            **_DIRECT,
            timeout=60,
        )
        self.close = self._client.close

    def __call__(self, method, path, **body):
        reply = self._client.request(method, path, json=body or None).raise_for_status()
        return reply.json() if "json" in reply.headers.get("content-type", "") else reply.text

    def token(self, *scopes):
        name = f"token{next(_numbers)}"
        return self("POST", f"/users/{self.name}/tokens", name=name, scopes=scopes)["sha1"]


class Repository:
    def __init__(self, owner, stranger, proxy):
        self.owner, self.stranger, self.proxy = owner, stranger, proxy
        self.name = owner("POST", "/user/repos", name=f"r{next(_numbers)}")["full_name"]
        self.token = owner.token("write:issue", "read:user")

    def __call__(self, method, path, by=None, **body):
        return (by or self.owner)(method, f"/repos/{self.name}/{path}", **body)

    def new_issue(self, title="Quick pages", body=""):
        return self("POST", "issues", title=title, body=body)["number"]

    def new_label(self, name, exclusive=False):
        return self("POST", "labels", name=name, color="#cccccc", exclusive=exclusive)["id"]

    def labels(self, issue):
        return sorted(label["name"] for label in self("GET", f"issues/{issue}/labels"))

    def comments(self, issue):
        return self("GET", f"issues/{issue}/comments")


@contextmanager
def gitea_server():
    """Gives the port. Gitea will not run as root, so root runs it as nobody."""
    program = shutil.which(os.environ.get("GITEA") or "gitea")
    if not program:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("gitea is not installed")
    with TemporaryDirectory() as name:
        folder, is_root = Path(name), os.geteuid() == 0
        user, config = "nobody" if is_root else getpass.getuser(), folder / "app.ini"
        config.write_text(_SETTINGS.format(user=user, folder=folder))
        demoted = ["setpriv", "--reuid=nobody", "--regid=65534", "--clear-groups"] * is_root
        for path in [folder, config] * is_root:
            shutil.chown(path, user)
        path = f"{Path(program).parent}{os.pathsep}{os.environ['PATH']}"  # its git lies beside it
        gitea = [*demoted, "env", "-i", f"HOME={folder}", f"USER={user}", f"PATH={path}", program]
        gitea += ["--work-path", folder, "--config", config]
        users = (
            [
                *("admin", "user", "create", "--username", name, "--password", _PASSWORD),
                *("--email", f"{name}@example.org", "--must-change-password=false"),
            ]
            for name in ("robin", "kit")
        )
        for command in (["migrate"], *users):
            ran = subprocess.run([*gitea, *command], cwd=folder, capture_output=True, text=True)
            assert ran.returncode == 0, ran.stdout + ran.stderr
        with running(folder, lambda port: [*gitea, "web", "--port", str(port)]) as port:
            yield port


@contextmanager
def new_repository(port):
    with (
        closing(Person(port, "robin")) as owner,
        closing(Person(port, "kit")) as stranger,
        closing(_PlainProxy(port, None, None)) as proxy,
    ):
        yield Repository(owner, stranger, proxy)
