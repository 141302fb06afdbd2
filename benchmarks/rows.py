"""Every row of the benchmarks, by table, with its target."""

from functools import partial

from benchmarks.races import Race
from benchmarks.studies import Study, chase, cliffs, fast_paths, fixed_costs, rooms, scaling
from benchmarks.studies.cliffs import growth
from benchmarks.units import duration
from benchmarks.workloads.art.games import LevelArt, tiled_map
from benchmarks.workloads.asteroids.games import Asteroids, asteroids
from benchmarks.workloads.crowd.games import Crowd, crowd
from benchmarks.workloads.curtain.games import Curtain, curtain
from benchmarks.workloads.drift import scenes as drift
from benchmarks.workloads.drift.games import Shooter, Swarm
from benchmarks.workloads.jostle import scenes as jostle
from benchmarks.workloads.jostle.games import Crates, Horde, Pool
from benchmarks.workloads.probes.games import AddRemove, BoxQuery, Lidar, Raycast, lidar, probes
from benchmarks.workloads.routes.games import FlowField, Path, maze
from benchmarks.workloads.skirmish.games import Skirmish, skirmish

GAMES = (
    Race("skirmish", Skirmish, skirmish, 100, target=5, bodies_to_check=100),
    Race("crowd", Crowd, crowd, 1000, target=6, bodies_to_check=20),
    Race("horde 500", Horde, jostle.horde, 500, target=5, bodies_to_check=40),
    Race("horde 2,000", Horde, jostle.horde, 2000, target=5, bodies_to_check=40),
    Race("horde 10,000", Horde, jostle.horde, 10_000, target=5, bodies_to_check=40),
    Race("pool", Pool, jostle.pool, 1024, target=2, bodies_to_check=36),
    Race("crates", Crates, jostle.crates, 400, target=2, bodies_to_check=20),
    Race("asteroids", Asteroids, asteroids, 300, target=1, bodies_to_check=60),
    Race("curtain", Curtain, curtain, 50_000, target=1),
    Race("level art", LevelArt, tiled_map, 400 * 400, target=1),
    Race("lidar", Lidar, lidar, 2000, target=6, bodies_to_check=100),
    Race("path", Path, maze, 256 * 256, target=2, bodies_to_check=144),
    Race("flow field", FlowField, maze, 256 * 256, target=3, bodies_to_check=144),
    Race("shooter", Shooter, drift.shooter, 20_000, target=8),
    Race("churn", Shooter, partial(drift.shooter, churn=True), 20_000, target=8),
)

FLIGHT_AND_CALLS = (
    Race("swarm 100", Swarm, drift.swarm, 100, target=5),
    Race("swarm 1,000", Swarm, drift.swarm, 1000, target=10),
    Race("swarm 10,000", Swarm, drift.swarm, 10_000, target=16),
    Race("swarm 100,000", Swarm, drift.swarm, 100_000, 16, target_p95=12, too_slow=("pygame",)),
    Race("clustered 10,000", Swarm, drift.clustered, 10_000),
    Race("long and thin 10,000", Swarm, drift.long_and_thin, 10_000),
    # A k-d tree holds points, so SciPy has to search as far as the largest box reaches.
    Race("mixed sizes 10,000", Swarm, drift.mixed_sizes, 10_000, too_slow=("scipy",)),
    Race("box query", BoxQuery, probes, 10_000, target=4),
    Race("raycast", Raycast, probes, 10_000, target=2),
    Race("add and remove", AddRemove, probes, 10_000, target=4),
)

FIXED_COSTS = (
    Study("import abut", fixed_costs.import_time, 0, show=duration),
    Study("World()", fixed_costs.new_world, 0, limit=4),
    Study("memory of a World()", fixed_costs.world_bytes, 0, limit=32, show="{:.0f} kB".format),
    Study("Polygon()", fixed_costs.new_polygon, 0, limit=10e-6, show=duration),
    Study("all 21 rooms of an LDtk project", rooms.all_rooms, 0, limit=4),
    Study("map from the side", chase.map_time, 10_000, limit=1, show=duration),
    Study("100 steered enemies", chase.step_time, 10_000, limit=2e-3, show=duration),
)

CLIFFS = (
    Study("tile edits with 10,000 at rest", growth(cliffs.TileEdits, 1000, 10_000), 10_000, 2),
    Study("terrain of 10,000 points", growth(cliffs.TerrainWalkers, 1000, 10_000), 100, 2),
    Study("250 groups", growth(cliffs.ManyGroups, 25, 250), 5000, 2),
    Study("rollback of 1,600,000 cells", growth(cliffs.EditAndRollBack, 160_000, 1_600_000), 2, 2),
    Study("time of that rollback", cliffs.rollback_time, 2, limit=2e-3, show=duration),
    Study("2,000 children", growth(cliffs.Children, 200, 2000), 2_000_000, 15),
    Study("touching polygons of 300 points", growth(cliffs.TouchingPolygons, 30, 300), 2, 15),
    Study("1,000 on one spot", cliffs.one_spot, 500_000, limit=50e-3, show=duration),
    Study("pit of 300 balls", cliffs.ball_pit, 10_000, limit=1 / 60, show=duration),
    Study("check with a solid 100,000 away", cliffs.stray_solid, 100_000, limit=2),
)

SCALING = (
    Study("swarm 1,000,000", scaling.million, 1_000_000, limit=20),
    Study("memory a body", scaling.bytes_per_body, 1_000_000, 450, show="{:.0f} bytes".format),
    Study("100 movers among 100,000 still", scaling.still, 100_000, limit=3),
    Study(
        "100 movers among 100,000 still that touch", partial(scaling.still, one_group=True), 100_000
    ),
    Study("swarm 10,000 with outliers", scaling.outliers, 10_000, limit=3),
    Study("swarm 10,000 in metres", scaling.metres, 10_000, limit=1.5),
    Study("teleport and query among 10,000", scaling.teleports, 10_000, limit=3),
    Study("memory after a million adds and removes", scaling.memory_growth, 1_000_000, limit=1.1),
    Study("snapshot and restore", scaling.rollback, 1000, limit=1),
    Study("two worlds on two threads", scaling.threads, 100_000),
    Study("swarm 10,000 steered in every step", scaling.steered, 10_000),
    Study("slowest step of swarm 100,000", scaling.slowest_step, 100_000, 1 / 60, show=duration),
    Study(
        "largest swarm at 60 steps a second", scaling.largest_swarm, 300, show="{:,} boxes".format
    ),
)

_RACES = {race.name: race for race in GAMES + FLIGHT_AND_CALLS}
FAST_PATHS = (
    fast_paths.earnings("sleep", "100 movers among 100,000 still", scaling.among_still, 100_000),
    fast_paths.in_race("planning", _RACES["swarm 100,000"]),
    fast_paths.in_race("flight batches", _RACES["curtain"]),
    fast_paths.in_race("fast box", _RACES["crowd"]),
    fast_paths.in_race("box batches", _RACES["crowd"]),
    fast_paths.in_race("free flight", _RACES["pool"]),
    fast_paths.in_race("closed forms", _RACES["swarm 100,000"]),
    fast_paths.in_race("query shortcuts", _RACES["box query"]),
)

TABLES = {
    "What games do": GAMES,
    "Straight flight, and single calls": FLIGHT_AND_CALLS,
    "Fixed costs": FIXED_COSTS,
    "Cost follows the work": CLIFFS,
    "Against itself": SCALING,
    "What the fast paths earn": FAST_PATHS,
}
ROWS: dict[str, Race | Study] = {row.name: row for table in TABLES.values() for row in table}
