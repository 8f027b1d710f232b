"""Print python-billiards' bounces a second on the Sinai table."""

import time
from math import cos, sin

import billiards  # type: ignore[import-not-found]


def main() -> None:
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    walls = [billiards.InfiniteWall(corners[k - 1], corners[k]) for k in range(4)]
    table = billiards.Billiard(obstacles=[*walls, billiards.Disk((0.5, 0.5), 0.25)])
    table.add_ball((0.1, 0.2), (cos(0.5), sin(0.5)))
    start = time.process_time()
    bounces = len(table.evolve(20_000))
    print(bounces / (time.process_time() - start))


if __name__ == "__main__":
    main()
