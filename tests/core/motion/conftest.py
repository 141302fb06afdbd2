import pytest
from support.stage import METRES, PLAIN, SHIFTED, Stage


@pytest.fixture(params=[PLAIN, SHIFTED, METRES], ids=lambda view: view.name)
def stage(request):
    """An empty scene with `dt=1`, in three views. The last turns it in every way at once."""
    return Stage(request.param)
