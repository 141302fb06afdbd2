"""A Gymnasium environment: drive to the goal by lidar. It needs `pip install gymnasium`.

Run it to check the environment, and to see how many steps it takes a second.
"""

import time

import gymnasium as gym
import numpy as np
from gymnasium.utils.env_checker import check_env

import abut

ROOM = """
################
#......#.......#
#......#...##..#
#..##......##..#
#..##..#.......#
#......####..###
#..............#
#....#....#....#
################
""".strip().splitlines()
TILE, SPEED, RANGE, RAYS, MOST_STEPS = 32, 240, 250, 64, 600
SIZE = np.array([len(ROOM[0]), len(ROOM)]) * TILE
ANGLES = np.linspace(0, 2 * np.pi, RAYS, endpoint=False)
BEAMS = RANGE * np.column_stack([np.cos(ANGLES), np.sin(ANGLES)])


class LidarEnv(gym.Env):
    """An action is a velocity. It observes how far each ray gets, then where the goal lies."""

    def __init__(self):
        self.action_space = gym.spaces.Box(-1, 1, (2,), np.float32)
        self.observation_space = gym.spaces.Box(-1, 1, (RAYS + 2,), np.float32)
        self.world = abut.World()
        self.world.rules.block("robot", by="wall")
        self.world.rules.detect("robot", "goal")
        self.world.add(abut.Tiles(ROOM, TILE), "wall")
        self.robot = self.world.add(abut.Circle(48, 48, 10), "robot")
        self.goal = self.world.add(abut.Circle(80, 48, 10), "goal")
        self.start = self.world.snapshot()

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        self.world.restore(self.start)  # the Body objects go on working
        self.steps = 0
        for body in self.robot, self.goal:
            body.center = self.np_random.uniform(TILE, SIZE - TILE)
            body.center = self.world.free_spot(body.shape, within=np.inf, ignore=body)
        return self._observe(), {}

    def step(self, action):
        self.robot.velocity = SPEED * np.clip(action, -1, 1)
        self.world.step()
        self.steps += 1
        arrived = any(contact.other is self.goal for contact in self.robot.contacts)
        reward = 1.0 if arrived else -1 / MOST_STEPS
        return self._observe(), reward, arrived, self.steps >= MOST_STEPS, {}

    def _observe(self):
        eye = np.array(self.robot.center)
        times, _, _ = self.world.bulk.raycast(eye, eye + BEAMS, groups="wall")
        return np.concatenate([times, (self.goal.center - eye) / SIZE], dtype=np.float32)


def main(steps=20_000):
    env = LidarEnv()
    check_env(env, skip_render_check=True)
    env.reset(seed=0)
    actions = np.random.default_rng(0).uniform(-1, 1, (steps, 2))
    began = time.perf_counter()
    for action in actions:
        _, _, terminated, truncated, _ = env.step(action)
        if terminated or truncated:
            env.reset()
    print(f"{steps / (time.perf_counter() - began):,.0f} steps a second, with {RAYS} rays each")


if __name__ == "__main__":
    main()
