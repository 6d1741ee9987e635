#include <stdio.h>

static int grid[64][64], last;

static void cover(int top, int left, int side, int row, int col) {
    if (side == 1) return;
    int half = side / 2, number = ++last;
    for (int q = 0; q < 4; q++) {
        int down = q / 2, right = q % 2, r = row, c = col;
        if ((row - top) / half != down || (col - left) / half != right)
            grid[r = top + half - 1 + down][c = left + half - 1 + right] = number;
        cover(top + down * half, left + right * half, half, r, c);
    }
}

int main(void) {
    int cases, n, row, col;
    if (scanf("%d", &cases) != 1) return 1;
    for (int i = 1; i <= cases && scanf("%d %d %d", &n, &row, &col) == 3; i++) {
        grid[row][col] = last = 0;
        cover(0, 0, n, row, col);
        printf("CASE:%d\n", i);
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) printf("%d%c", grid[r][c], c == n - 1 ? '\n' : '\t');
    }
    return 0;
}
