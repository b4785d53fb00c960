import pytest

pytest.register_assert_rewrite("support")

from support.daemon import Daemon  # noqa: E402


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
