import pytest

pytest.register_assert_rewrite("support")

from support.campaigns import Table  # noqa: E402
from support.daemon import Clients, Daemon  # noqa: E402
from support.gateway import Gateway  # noqa: E402
from support.kits import Kit  # noqa: E402
from support.maps import busy_map  # noqa: E402
from support.play import Game  # noqa: E402


@pytest.fixture
def unstarted(tmp_path):
    daemon = Daemon(tmp_path)
    yield daemon
    daemon.dispose()


@pytest.fixture(scope="session")
def shared_daemon(tmp_path_factory):
    daemon = Daemon(tmp_path_factory.mktemp("shared"))
    yield daemon.start()
    daemon.dispose()


@pytest.fixture
def daemon(request, tmp_path):
    """Tests share a daemon unless they ask for their own, so its workers outlive many jobs."""
    if "unstarted" in request.fixturenames or request.node.get_closest_marker("own_daemon"):
        yield request.getfixturevalue("unstarted").start()
        return
    shared = request.getfixturevalue("shared_daemon")
    clients = Clients(tmp_path, shared.socket, dict(shared.env))
    yield clients
    clients.disconnect()
    shared.forget_campaigns()


@pytest.fixture
def client(daemon):
    return daemon.connect()


@pytest.fixture
def table(daemon):
    return Table(daemon.connect(client="first"))


@pytest.fixture
def game(daemon):
    return Game(daemon.connect(client="gm"))


@pytest.fixture
def busy(tmp_path):
    return busy_map(tmp_path)


@pytest.fixture
def kit(tmp_path):
    return Kit(tmp_path)


@pytest.fixture
def gateway(daemon):
    gateway = Gateway(daemon)
    yield gateway
    gateway.stop()
