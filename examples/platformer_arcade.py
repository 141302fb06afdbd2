"""A platformer with arcade sprites. Arrows run, space jumps, down and space drops through."""

import arcade
from PIL import Image, ImageDraw

import abut

WIDTH, HEIGHT, TILE = 800, 416, 32
LEVEL = r"""
#......................................#
#......................................#
#......................................#
#......................................#
#..........o.o.........................#
#.........-----........................#
#..............................oo......#
#.......---...................----.....#
#................oo....................#
#.....---......./##\...............---.#
#.P.......o..../####\..o.......S.....o.#
########################...#############
########################...#############
""".strip().splitlines()
OUTLINES = {  # of the tiles' pictures, in which y grows downward
    "#": [(0, 0), (TILE, 0), (TILE, TILE), (0, TILE)],
    "-": [(0, 0), (TILE, 0), (TILE, 7), (0, 7)],
    "/": [(0, TILE), (TILE, TILE), (TILE, 0)],
    "\\": [(0, TILE), (TILE, TILE), (0, 0)],
}


def tile(letter):
    image = Image.new("RGBA", (TILE, TILE))
    ImageDraw.Draw(image).polygon(OUTLINES[letter], "peru" if letter == "-" else "sienna")
    return arcade.Texture(image)


def creature(color, height):
    """Draw a picture that faces right. Use arcade.load_texture for your own."""
    image = Image.new("RGBA", (24, height))
    pen = ImageDraw.Draw(image)
    pen.rounded_rectangle((0, 0, 23, height - 6), 7, color)
    for x in (4, 14):
        pen.rectangle((x, height - 8, x + 5, height), color)
    for x in (11, 18):
        pen.rectangle((x, 6, x + 2, 10), "black")
    return arcade.Texture(image)


class Game(arcade.Window):
    def __init__(self):
        super().__init__(WIDTH, HEIGHT, "Platformer")
        self.background_color = arcade.color.SKY_BLUE
        self.camera = arcade.Camera2D()
        self.sprites = arcade.SpriteList()
        self.label = arcade.Text("", 44, HEIGHT - 32, arcade.color.BLACK, 18)
        self.held = set()
        self.coins = 0

        self.world = world = abut.World(y_up=True)  # as in arcade, y grows upward
        world.rules.block("hero", by="ground")
        world.rules.block("slime", by="ground")
        world.on_begin("hero", "coin")(self.collect)
        world.on_begin("hero", "slime")(self.meet_slime)
        world.on_begin("hero", "pit")(self.respawn)
        world.on_step(self.move_slimes)
        world.add(abut.Tiles(LEVEL, TILE, legend={"P": None, "S": None, "o": None}), "ground")
        world.add(abut.Box(0, -110, len(LEVEL[0]) * TILE, 10), "pit")

        tiles = {letter: tile(letter) for letter in OUTLINES}
        for row, line in enumerate(reversed(LEVEL)):
            for column, letter in enumerate(line):
                x, y = (column + 0.5) * TILE, row * TILE
                if letter in tiles:
                    self.sprites.append(arcade.Sprite(tiles[letter], 1, x, y + TILE / 2))
                elif letter == "o":
                    self.add(arcade.SpriteCircle(8, arcade.color.GOLD), "coin", x, y + 8)
                elif letter == "S":
                    slime = self.add(arcade.Sprite(creature("limegreen", 20)), "slime", x, y)
                    slime.gravity = 1200
                    slime.owner.scale_x = -1  # the way that it faces, and walks
                elif letter == "P":
                    body = self.add(arcade.Sprite(creature("tomato", 30)), "hero", x, y)
                    self.hero = abut.Platformer(body, run_speed=220, jump_height=80)
                    self.start = body.center

    def add(self, sprite, group, x, bottom):
        """Show a sprite, and give it a body that it follows."""
        sprite.center_x, sprite.bottom = x, bottom
        self.sprites.append(sprite)
        return self.world.add(sprite, group, sprite=sprite)

    def collect(self, contact):
        contact.other.remove()  # which kills its sprite too
        self.coins += 1

    def meet_slime(self, contact):
        if contact.normal[1] > 0:  # landed on top of it
            contact.other.remove()
            contact.body.vy = 350
        else:
            self.respawn(contact)

    def respawn(self, contact):
        contact.body.center = self.start
        contact.body.velocity = (0, 0)

    def move_slimes(self, dt):
        for body in self.world.bodies("slime"):
            sprite = body.owner
            ahead = body.right + 1 if sprite.scale_x > 0 else body.left - 1
            floor_ahead = self.world.query_point(ahead, body.bottom - 1, groups="ground")
            if body.on_wall == sprite.scale_x or not floor_ahead:
                sprite.scale_x = -sprite.scale_x
            body.vx = 60 * sprite.scale_x

    def on_key_press(self, key, modifiers):
        self.held.add(key)
        self.steer()

    def on_key_release(self, key, modifiers):
        self.held.discard(key)
        self.steer()

    def steer(self):
        self.hero.input(
            move=(arcade.key.RIGHT in self.held) - (arcade.key.LEFT in self.held),
            jump=arcade.key.SPACE in self.held,
            down=arcade.key.DOWN in self.held,
        )

    def on_update(self, delta_time):
        self.world.advance(delta_time)
        sprite = self.hero.body.owner
        sprite.scale_x = self.hero.facing
        x = max(WIDTH / 2, min(sprite.center_x, len(LEVEL[0]) * TILE - WIDTH / 2))
        self.camera.position = (round(x), HEIGHT / 2)
        self.label.text = f"Coins: {self.coins}"

    def on_draw(self):
        self.clear()
        with self.camera.activate():
            self.sprites.draw(pixelated=True)
        self.label.draw()


game = Game()
arcade.run()
