"""Real CalDAV servers on loopback, as fixtures.

`server` runs a test once with Radicale and once with Xandikos, and `radicale` only with the first.
Each gives a new user with no lists. Life connects to `url`, through `proxy` (see `faults.py`), and
`phone` is another client of the same user, which goes round the proxy.
"""

import os
import socket
import ssl
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote
from xml.etree import ElementTree

import httpx
import pytest

from tests.faults import CALDAV, DAV
from tests.proxy import Proxy, login_headers

PASSWORD = "correct horse bättery"

_START_SECONDS = 60
_NAMESPACES = f'xmlns="{DAV[1:-1]}" xmlns:c="{CALDAV[1:-1]}"'


def program(name):
    """A program of the test extra. Without it a test skips, except in CI."""
    path = Path(sys.executable).with_name(name)
    if not path.exists():
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")
    return path


def todo(uid, summary, *lines, kind="VTODO"):
    """The iCalendar text of one item."""
    inner = [f"UID:{uid}", "DTSTAMP:20270101T000000Z", f"SUMMARY:{summary}", *lines]
    head = ["BEGIN:VCALENDAR", "VERSION:2.0", "PRODID:-//Phone//EN", f"BEGIN:{kind}"]
    return "\r\n".join([*head, *inner, f"END:{kind}", "END:VCALENDAR", ""])


class Phone:
    """A plain CalDAV client. Lists and items are named by their paths."""

    def __init__(self, port, user, home):
        self.home = home
        self._client = httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            headers=login_headers(user, PASSWORD),
            verify=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),  # unused, and quicker than the default
            trust_env=False,
            timeout=60,
        )
        self.request, self.close = self._client.request, self._client.close
        self._find("/", "current-user-principal", depth=0)  # both servers now make the user's home

    def make_list(self, name, kinds=("VTODO", "VEVENT")):
        path = f"{self.home}{quote(name.lower().replace(' ', '-'))}/"
        comps = "".join(f'<c:comp name="{kind}"/>' for kind in kinds)
        body = (
            f"<c:mkcalendar {_NAMESPACES}><set><prop><displayname>{name}</displayname>"
            f"<c:supported-calendar-component-set>{comps}</c:supported-calendar-component-set>"
            "</prop></set></c:mkcalendar>"
        )
        self._xml("MKCALENDAR", path, body)
        return path

    def lists(self):
        """Their paths, by name."""
        return {
            found.findtext(f".//{DAV}displayname"): found.findtext(f"{DAV}href")
            for found in self._find(self.home, "displayname", "resourcetype")
            if found.find(f".//{CALDAV}calendar") is not None
        }

    def add(self, folder, uid, summary, *lines):
        path = f"{folder}{quote(uid)}.ics"
        self.put(path, todo(uid, summary, *lines))
        return path

    def put(self, path, text):
        headers = {"Content-Type": "text/calendar; charset=utf-8"}
        self.request("PUT", path, content=text, headers=headers).raise_for_status()

    def get(self, path):
        """The item's lines, unfolded."""
        text = self.request("GET", path).raise_for_status().text
        return text.replace("\r\n", "\n").replace("\n ", "").rstrip("\n").split("\n")

    def edit(self, path, *lines):
        """Set properties of the task, each given as a whole line. A bare name removes one."""
        old = self.get(path)
        start = old.index("BEGIN:VTODO") + 1
        end = next(n for n in range(start, len(old)) if old[n].startswith(("BEGIN:", "END:")))
        kept = [line for line in old[start:end] if _name(line) not in map(_name, lines)]
        new = [*old[:start], *kept, *(line for line in lines if ":" in line), *old[end:]]
        self.put(path, "\r\n".join([*new, ""]))

    def delete(self, path):
        self.request("DELETE", path).raise_for_status()

    def paths(self, folder):
        hrefs = (found.findtext(f"{DAV}href") for found in self._find(folder, "getetag"))
        return sorted(href for href in hrefs if unquote(href) != unquote(folder))

    def value(self, path, name):
        """The value of the first such property of the task."""
        lines = self.get(path)
        own = lines[lines.index("BEGIN:VTODO") :]
        return next((line.partition(":")[2] for line in own if _name(line) == name), None)

    def titles(self, folder):
        return sorted(self.value(path, "SUMMARY") for path in self.paths(folder))

    def _find(self, path, *names, depth=1):
        wanted = "".join(f"<{name}/>" for name in names)
        body = f"<propfind {_NAMESPACES}><prop>{wanted}</prop></propfind>"
        reply = self._xml("PROPFIND", path, body, Depth=str(depth))
        return ElementTree.fromstring(reply.content).findall(f"{DAV}response")

    def _xml(self, method, path, body, **headers):
        headers["Content-Type"] = "application/xml; charset=utf-8"
        return self.request(method, path, content=body, headers=headers).raise_for_status()


def _name(line):
    return line.partition(":")[0].partition(";")[0]


class Server(NamedTuple):
    """One user's view of a server."""

    name: str
    port: int
    user: str
    password: str
    proxy: Proxy
    phone: Phone

    @property
    def url(self):
        return self.proxy.url

    def url_of(self, path):
        return self.url + path.lstrip("/")


class Daemon(NamedTuple):
    name: str
    port: int
    home: str
    users: Path | None = None

    @contextmanager
    def new_user(self):
        user = f"sam-{os.urandom(4).hex()}"
        if self.users:
            with self.users.open("a", encoding="utf-8") as file:
                file.write(f"{user}:{PASSWORD}\n")
        with (
            closing(Proxy(self.port, user, PASSWORD)) as proxy,
            closing(Phone(self.port, user, self.home.format(user))) as phone,
        ):
            yield Server(self.name, self.port, user, PASSWORD, proxy, phone)


@contextmanager
def running(folder, command_for):
    """Gives the port. Should another process take it first, the server ends and is started anew."""
    log = folder / "server.log"
    for _ in range(3):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            port = probe.getsockname()[1]
        with ExitStack() as cleanup:
            output = cleanup.enter_context(log.open("w"))
            process = subprocess.Popen(command_for(port), stdout=output, stderr=output, cwd=folder)
            cleanup.callback(process.wait)
            cleanup.callback(process.kill)
            if _comes_up(process, port):
                yield port
                return
    pytest.fail(f"The server did not start:\n{log.read_text()}")


def _comes_up(process, port):
    deadline = time.monotonic() + _START_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        with socket.socket() as probe:
            if probe.connect_ex(("127.0.0.1", port)) == 0:
                return True
        time.sleep(0.05)
    return False


@pytest.fixture(scope="session")
def radicale_daemon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("radicale")
    users, config = folder / "users", folder / "config"
    users.touch()
    config.write_text(
        f"[auth]\ntype = htpasswd\nhtpasswd_filename = {users}\nhtpasswd_encryption = plain\n"
        f"delay = 0\n[storage]\nfilesystem_folder = {folder}\n"
        "[logging]\nlevel = warning\n"
    )
    command = [program("radicale"), "--config", config, "--hosts"]
    with running(folder, lambda port: [*command, f"127.0.0.1:{port}"]) as port:
        yield Daemon("radicale", port, "/{}/", users)


@pytest.fixture(scope="session")
def xandikos_daemon(tmp_path_factory):
    folder = tmp_path_factory.mktemp("xandikos")
    command = [
        *(program("xandikos"), "multi-user", "--no-detect-systemd"),
        *("--directory", folder / "data", "--state-dir", folder / "state"),
        *("--listen-address", "127.0.0.1", "--trust-x-remote-user-from", "127.0.0.1", "--port"),
    ]
    with running(folder, lambda port: [*command, str(port)]) as port:
        yield Daemon("xandikos", port, "/{}/calendars/")


@pytest.fixture(params=["radicale", "xandikos"])
def daemon(request):
    return request.getfixturevalue(f"{request.param}_daemon")


@pytest.fixture
def keyring(monkeypatch):
    """A keyring in memory in place of the user's own, and no password remembered from before."""
    import keyring
    from keyring.backend import KeyringBackend

    class InMemory(KeyringBackend):
        priority = 0

        def get_password(self, service, username):
            return kept.get((service, username))

        def set_password(self, service, username, password):
            kept[service, username] = password

        def delete_password(self, service, username):
            kept.pop((service, username), None)

    kept = {}
    monkeypatch.setenv("PYTHON_KEYRING_BACKEND", "keyring.backends.fail.Keyring")
    monkeypatch.setattr(keyring.core, "_keyring_backend", InMemory())
    monkeypatch.setattr("life_tui.sync.passwords._found", {})
    return kept


@pytest.fixture
def server(daemon, keyring):
    with daemon.new_user() as made:
        yield made


@pytest.fixture
def radicale(radicale_daemon, keyring):
    with radicale_daemon.new_user() as made:
        yield made


@contextmanager
def behind_tls(server, ca_file):
    """The same user over HTTPS, signed by a new authority whose certificate goes to `ca_file`."""
    import trustme

    authority, context = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(ca_file)
    with closing(Proxy(server.port, server.user, server.password, context)) as proxy:
        yield server._replace(proxy=proxy)
