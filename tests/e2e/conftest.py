import pytest

pytest.register_assert_rewrite("support")

from support.campaigns import Table  # noqa: E402
from support.daemon import Daemon  # noqa: E402
from support.kits import Kit  # noqa: E402
from support.maps import busy_map  # noqa: E402
from support.play import Game  # noqa: E402


@pytest.fixture
def unstarted(tmp_path):
    daemon = Daemon(tmp_path)
    yield daemon
    daemon.dispose()


@pytest.fixture
def daemon(unstarted):
    return unstarted.start()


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
