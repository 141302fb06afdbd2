import pytest
from support.stage import VIEWS, Stage


@pytest.fixture(params=VIEWS, ids=lambda view: view.name)
def stage(request):
    """An empty scene with `dt=1`, once in each view."""
    return Stage(request.param)
