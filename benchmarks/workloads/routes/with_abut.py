"""abut, through its public API."""

import numpy as np

import abut
from benchmarks.workloads.routes import games

TILE = 16


def navigator(walls):
    world = abut.World()
    world.rules.block("enemy", by="wall")
    fenced = np.pad(walls, 1, constant_values=True).astype(int)
    world.add(abut.Tiles(fenced, TILE, origin=(-1.5 * TILE, -1.5 * TILE)), "wall")
    return abut.Navigator(world.add(abut.Box.centered(0, 0, 12, 12), "enemy"))


class Path(games.Path):
    def __init__(self, scene):
        self.navigator = navigator(scene.walls)
        self.goal = (TILE * (len(scene.walls) - 1),) * 2
        self.find()  # the map is made as it is first needed

    def find(self):
        return self.navigator.path((0, 0), self.goal)

    def cells(self, found):
        return np.array(found)[:, ::-1] / TILE


class FlowField(games.FlowField):
    def __init__(self, scene):
        super().__init__(scene)
        self.navigator = navigator(scene.walls)
        self.askers = scene.askers[:, ::-1] * float(TILE)
        self.play(len(scene.goals))  # the map is made as it is first needed

    def spread(self, goal):
        return self.navigator.directions(self.askers, (TILE * goal[1], TILE * goal[0]))
