import itertools


def tile(n: int, hole: tuple) -> list:
    grid = [[0] * n for _ in range(n)]
    numbers = itertools.count(1)

    def cover(top: int, left: int, side: int, taken: tuple) -> None:
        if side == 1:
            return
        half, number = side // 2, next(numbers)
        for down, right in itertools.product((0, 1), repeat=2):
            r, c = taken
            if ((r - top) // half, (c - left) // half) != (down, right):
                r, c = top + half - 1 + down, left + half - 1 + right
                grid[r][c] = number
            cover(top + down * half, left + right * half, half, (r, c))

    cover(0, 0, n, hole)
    return grid


for case in range(1, int(input()) + 1):
    side = int(input())
    print(f"CASE:{case}")
    for row in tile(side, tuple(map(int, input().split()))):
        print("\t".join(map(str, row)))
