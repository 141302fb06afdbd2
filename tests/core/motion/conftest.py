import pytest
from support.stage import METRES, PLAIN, SHIFTED, TURNED, Stage


@pytest.fixture(params=[PLAIN, SHIFTED, METRES, *TURNED], ids=lambda view: view.name)
def stage(request):
    """An empty scene with `dt=1`, in several views, and with gravity in every direction."""
    return Stage(request.param)
