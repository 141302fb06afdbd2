"""abut, through its public API, with the turning swept as it always is."""

import abut
from benchmarks.workloads.asteroids import games
from benchmarks.workloads.common import DT


class Asteroids(games.Asteroids):
    def __init__(self, scene):
        super().__init__(scene)
        self.world = world = abut.World(DT)
        world.rules.detect("rock", "rock")
        self.rocks = []
        for row, centre in enumerate(scene.centres):
            shape = abut.Polygon(games.points_of(centre + scene.outlines[row]))
            pivot = centre.real, centre.imag
            self.rocks.append(world.add(shape, "rock", spin=scene.spins[row], pivot=pivot))
            self.steer(row, (scene.velocities[row].real, scene.velocities[row].imag))

    def steer(self, row, velocity):
        self.rocks[row].velocity = velocity

    def step(self):
        return self.world.step().begin.ids

    def rows(self, pairs):
        return pairs.tolist()
