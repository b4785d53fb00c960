import re

import pytest

pytest.register_assert_rewrite("support")

from support.campaigns import Table  # noqa: E402
from support.daemon import Daemon  # noqa: E402
from support.gateway import Gateway  # noqa: E402
from support.kits import Kit  # noqa: E402
from support.maps import busy_map  # noqa: E402
from support.play import Game  # noqa: E402

ABOUT_THE_DAEMON = re.compile(
    "test_(access|import|limits|nodes|plugins|protocol|socket|store|sync)"
)


@pytest.fixture
def unstarted(tmp_path):
    daemon = Daemon(tmp_path)
    yield daemon
    daemon.dispose()


@pytest.fixture
def daemon(unstarted):
    return unstarted.start()


@pytest.fixture(scope="session")
def shared_daemon(tmp_path_factory):
    daemon = Daemon(tmp_path_factory.mktemp("shared"))
    yield daemon.start()
    daemon.dispose()


@pytest.fixture
def client(request):
    """Tests of maps share a daemon, unless they ask for one, so its workers outlive many jobs."""
    own = "unstarted" in request.fixturenames or ABOUT_THE_DAEMON.match(request.path.stem)
    connection = request.getfixturevalue("daemon" if own else "shared_daemon").connect()
    yield connection
    connection.close()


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
