"""How hard these tests try. `make soak` sets both variables."""

import os

SOAK = int(os.environ.get("SOAK", "1"))
SEED = int(os.environ.get("SOAK_SEED", "0"))
