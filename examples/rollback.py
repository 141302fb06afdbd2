"""Rollback: two machines play one game, and each hears of the other's keys late.

A machine never waits. It guesses that the other player still holds the same keys, and when that
proves wrong it goes back to a snapshot and plays forward again. Here both machines share a window,
and the network is a queue. Red plays with A, D and W, and blue with the arrows.
"""

from collections import deque

import pygame

import abut

LAG = 12  # frames that a message takes
WIDTH, HEIGHT = 400, 300
COLORS = ["tomato", "deepskyblue"]
KEYS = [(pygame.K_a, pygame.K_d, pygame.K_w), (pygame.K_LEFT, pygame.K_RIGHT, pygame.K_UP)]
GROUND = [(0, 280, 400, 20), (0, 0, 8, 280), (392, 0, 8, 280), (140, 220, 120, 10)]
COINS = [(90, 268), (200, 268), (310, 268), (170, 205), (230, 205), (200, 140)]


class Game:
    """The game itself, which knows nothing of the network."""

    def __init__(self):
        self.world = world = abut.World()
        world.rules.block("player", by="ground")
        world.rules.block("player", by="player")
        world.on_begin("player", "coin")(self.collect)
        for rect in GROUND:
            world.add(rect, "ground")
        for x, y in COINS:
            world.add(abut.Circle(x, y, 6), "coin")
        self.heroes = [
            abut.Platformer(world.add((x, 252, 20, 28), "player", owner=player))
            for player, x in enumerate([30, 350])
        ]
        self.scores = [0, 0]

    def collect(self, contact):
        contact.other.remove()
        self.scores[contact.body.owner] += 1

    def step(self, inputs):
        for hero, (move, jump) in zip(self.heroes, inputs, strict=True):
            hero.input(move, jump)
        self.world.step()

    def save(self):
        """A snapshot holds the world. Whatever else the game changes is saved beside it."""
        return self.world.snapshot(), self.scores.copy()

    def load(self, saved):
        self.world.restore(saved[0])
        self.scores = saved[1].copy()


class Machine:
    def __init__(self, player):
        self.player = player
        self.game = Game()
        self.guess = (0, False)  # the other player's latest input
        self.unconfirmed = deque()  # for each frame played on a guess: (saved game, own input)
        self.rollbacks = 0

    def play(self, own):
        self.unconfirmed.append((self.game.save(), own))
        self.game.step([own, self.guess] if self.player == 0 else [self.guess, own])

    def receive(self, theirs):
        """Take the other player's real input for the oldest frame that was played on a guess."""
        if theirs != self.guess:
            self.guess = theirs
            self.rollbacks += 1
            frames, self.unconfirmed = self.unconfirmed, deque()
            self.game.load(frames[0][0])
            for _, own in frames:
                self.play(own)
        self.unconfirmed.popleft()

    def draw(self, view):
        view.fill("gray15")
        for body in self.game.world.bodies("ground"):
            pygame.draw.rect(view, "slategray", body.rect)
        for body in self.game.world.bodies("coin"):
            pygame.draw.circle(view, "gold", body.center, 6)
        for body in self.game.world.bodies("player"):
            pygame.draw.rect(view, COLORS[body.owner], body.rect, border_radius=5)
        red, blue = self.game.scores
        text = f"{red} : {blue}    {self.rollbacks} rollbacks"
        view.blit(font.render(text, True, COLORS[self.player]), (20, 12))


pygame.init()
screen = pygame.display.set_mode((2 * WIDTH, HEIGHT))
font = pygame.font.Font(None, 28)
clock = pygame.time.Clock()
machines = [Machine(0), Machine(1)]
network = deque()

while not any(event.type == pygame.QUIT for event in pygame.event.get()):
    keys = pygame.key.get_pressed()
    inputs = [(keys[right] - keys[left], keys[jump]) for left, right, jump in KEYS]
    for machine in machines:
        machine.play(inputs[machine.player])
    network.append(inputs)
    if len(network) > LAG:
        late = network.popleft()
        for machine in machines:
            machine.receive(late[1 - machine.player])

    for machine in machines:
        machine.draw(screen.subsurface(machine.player * WIDTH, 0, WIDTH, HEIGHT))
    agree = machines[0].game.world.digest() == machines[1].game.world.digest()
    pygame.display.set_caption("The worlds are the same" if agree else "Keys are on their way")
    pygame.display.flip()
    clock.tick(60)

pygame.quit()
