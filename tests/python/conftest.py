from typing import Any

import pytest
from kinds import KINDS, Kind


@pytest.fixture(params=KINDS, ids=str)
def kind(request: Any) -> Kind:
    chosen: Kind = request.param
    chosen.require()
    return chosen
