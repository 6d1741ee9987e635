import sys

POINTS = {"C": 1, "S": 3, "B": 5, ".": 0}

words = iter(sys.stdin.read().split())
rows, cols = int(next(words)), int(next(words))
grid = [next(words) for _ in range(rows)]
value: dict = {}  # the lead of each open cell, and whether its mover moves last
for r in reversed(range(rows)):
    for c in reversed(range(cols)):
        if grid[r][c] != "#":
            moves = [to for to in ((r + 1, c), (r, c + 1), (r + 1, c + 1)) if to in value]
            worths = [(POINTS[grid[y][x]] - value[y, x][0], not value[y, x][1]) for y, x in moves]
            value[r, c] = max(worths, default=(0, False))
for _ in range(int(next(words))):
    start = int(next(words)) - 1, int(next(words)) - 1
    print("ANA" if value[start] > (0, False) else "ION")
