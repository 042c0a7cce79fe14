"""The board on screen: the map, the counters and the marks on them.

    board = BoardView(cache_dir)                # paints the map the first time
    board.camera.viewport = rect
    board.camera.fit(view.config.hexes)        # or scene_of(view): just the counters and objectives

    if board.update(seconds) or changed:        # every frame; keep frames coming while `board.busy`
        board.draw_ground(surface, view)        # or draw_map(surface, light, play_area, bonfires)
        board.marks.tint(surface, reach, colour, "hatch")
        board.draw_counters(surface, view, selected={"1/1/609"}, moving={"2/1/609": along(path, 0.4)})
        board.marks.badge(surface, target, "3:1")

`board.camera`  pan, zoom, fit, centre_on, ensure_visible, to_screen, hex_at, radius
`board.marks`   tint, shade, outline, ring, path, attack, line_of_fire, badge, chip, flag, source, dug_in
without a view  board.draw_pile(surface, CENTRES[hex], Face.printed(counter, reduced), height)
for panels      counter_sprite(unit, pixels), face_sprite(Face.printed(counter), pixels),
                die(value, pixels, colour), emblem(side, pixels)
overlays        overlays.OVERLAYS[name].draw and .legend; overlays.draw_sightline between two hexes
no window       picture(view, size, cache_dir); load_art(cache_dir, progress) paints the map ahead of need

Hexes are the engine's integers. A point of the sheet (`CENTRES[hex]`, `along(path, share)`,
`camera.unproject(mouse)`) is measured in hex radii, as are the sizes and widths of marks.
"""

from redwinter.ui.board.art import load_art, start_painting
from redwinter.ui.board.board_view import BoardView, objective_hexes, picture, scene_of
from redwinter.ui.board.camera import Camera
from redwinter.ui.board.counters import Face, counter_sprite, face_sprite
from redwinter.ui.board.geometry import CENTRES, along
from redwinter.ui.board.markers import SIDE_COLOURS, die, emblem

__all__ = [
    "CENTRES",
    "SIDE_COLOURS",
    "BoardView",
    "Camera",
    "Face",
    "along",
    "counter_sprite",
    "die",
    "emblem",
    "face_sprite",
    "load_art",
    "objective_hexes",
    "picture",
    "scene_of",
    "start_painting",
]
