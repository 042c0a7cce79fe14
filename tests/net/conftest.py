import pytest

from tests.net.served import Served


@pytest.fixture
def served(tmp_path):
    with Served(tmp_path / "server") as served:
        yield served
