import random

import pytest

from tests.cli.conftest import life
from tests.resilience.effort import SEED

__all__ = ["life"]


@pytest.fixture
def chance(request):
    return random.Random(f"{request.node.name} {SEED}")


@pytest.fixture
def store(home):
    return home / "life.sqlite3"
