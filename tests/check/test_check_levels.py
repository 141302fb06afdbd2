import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest

import abut
from abut.check import _check_levels

STATUSES = ["reached", "error", "exhausted", "error", "reached"]


@pytest.fixture
def paths(save, tmp_path):
    return [
        save("####\n#PG#\n####", "open.txt"),
        save("P?G", "broken.txt"),
        save("#####\n#P#G#\n#####", "shut.txt"),
        tmp_path / "absent.txt",
        save("####\n#GP#\n####", "mirrored.txt"),
    ]


def check(paths, executor=None):
    return abut.check_levels(iter(paths), executor=executor, budget=500, solid=None, run_speed=99)


def processes(count):
    return ProcessPoolExecutor(count, multiprocessing.get_context("spawn"))


def test_bad_levels_lose_no_other_result(paths):
    results = check(paths)
    assert [result.path for result in results] == list(map(str, paths))
    assert [result.status for result in results] == STATUSES
    assert "broken.txt: line 1, column 2" in results[1].message
    assert results[0].hero["run_speed"] == 99


@pytest.mark.parametrize("pool", [ThreadPoolExecutor, processes])
def test_a_pool_gives_the_same_results_and_is_left_running(paths, pool):
    with pool(2) as executor:
        assert check(paths, executor) == check(paths)
        assert executor.submit(abs, -1).result() == 1


def test_a_dask_cluster_gives_the_same_results(paths, tmp_path):
    distributed = pytest.importorskip("distributed")
    with (
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            local_directory=str(tmp_path),
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert check(paths, client.get_executor()) == check(paths)


def test_an_unforeseen_failure_loses_no_other_result(paths, monkeypatch):
    def check_level(path, **roles):
        if path == paths[0]:
            raise MemoryError("none left")
        return abut.check_level(path, **roles)

    monkeypatch.setattr(_check_levels, "check_level", check_level)
    first, last = abut.check_levels([paths[0], paths[-1]])
    assert first.status == "error" and "open.txt: MemoryError: none left" in first.message
    assert last.reached


def test_a_pool_whose_worker_died_gives_errors_and_does_not_raise(paths):
    with processes(1) as executor:
        executor.submit(os._exit, 1).exception()
        assert {result.status for result in check(paths, executor)} == {"error"}


def test_a_mistake_in_the_call_raises_at_once(paths):
    with pytest.raises(TypeError, match="list of paths"):
        abut.check_levels("open.txt")
    with pytest.raises(TypeError, match="'jump_hight' is not an option"):
        abut.check_levels(paths, jump_hight=3)
    with pytest.raises(TypeError, match="executor must be an Executor"):
        abut.check_levels(paths, executor=4)
