"""Runs a script, and draws where it went on the floor where it ends.

    acdream route dungeon_entrance dungeon_pit_bottom --out way.txt
    python3 draw_map.py demo way.txt way.ppm
"""

import sys

import acdream


def main(folder: str, script: str, out: str) -> None:
    world = acdream.World(folder)
    player = acdream.Player(world, record=True)
    player.run(acdream.Script(world, script))
    end = player.state.position

    floors = acdream.Map(world, [end.cell])
    picture = floors.draw(floors.find_floor(end), size=800)
    picture.draw_path(acdream.MapPath(world, player))
    picture.draw_mark(end, color=0xD21F1F)
    picture.write_ppm(out)
    print(f"ended in 0x{end.cell:08X}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit("usage: draw_map.py DATA-FOLDER SCRIPT PICTURE.ppm")
    try:
        main(*sys.argv[1:])
    except acdream.Error as error:
        sys.exit(str(error))
