"""The game's icon, for the window and the downloads: an infantry counter in a drift of snow."""

import math

import pygame

_RED, _SNOW = (176, 44, 38), (238, 243, 248)


def icon(size: int) -> pygame.Surface:
    side = max(256, 2 * size)  # drawn large, so that shrinking smooths its edges
    unit = side / 64
    picture = pygame.Surface((side, side), pygame.SRCALPHA)
    picture.fill(_RED)
    drift = [(x * unit, (50 + 2.5 * math.sin(x / 9 + 1)) * unit) for x in range(65)]
    pygame.draw.polygon(picture, _SNOW, [*drift, (side, side), (0, side)])
    box = pygame.draw.rect(picture, "white", [part * unit for part in (12, 12, 40, 28)], round(3 * unit))
    box.inflate_ip(-3 * unit, -3 * unit)
    pygame.draw.line(picture, "white", box.topleft, box.bottomright, round(3 * unit))
    pygame.draw.line(picture, "white", box.bottomleft, box.topright, round(3 * unit))

    outline, corner = [part * unit for part in (2, 2, 60, 60)], round(10 * unit)
    pygame.draw.rect(picture, _RED, outline, round(2 * unit), corner)
    shape = pygame.Surface((side, side), pygame.SRCALPHA)
    shape.fill((255, 255, 255, 0))
    pygame.draw.rect(shape, "white", outline, border_radius=corner)
    picture.blit(shape, special_flags=pygame.BLEND_RGBA_MULT)
    return pygame.transform.smoothscale(picture, (size, size))
