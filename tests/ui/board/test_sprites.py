from pygame import Surface

from redwinter.ui.board.sprites import FrameBudget, Sprites


def test_the_oldest_of_many_large_sprites_are_forgotten():
    sprites, drawn = Sprites(FrameBudget()), []

    def draw(number, size):
        drawn.append(number)
        return Surface((size, size), depth=8)

    for number in (*range(20), 19, 0):
        sprites.get(1000, draw, number)
    assert drawn == [*range(20), 0]
