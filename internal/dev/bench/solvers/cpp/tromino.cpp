// A plain solution to tromino, as a contestant would write it: the recursion on
// an array, then each row formatted into a buffer. It trusts its input.
#include <charconv>
#include <cstdio>
#include <vector>

static std::vector<int> grid;
static int n, pieces;

static void tile(int top, int left, int side, int takenRow, int takenCol) {
    const int half = side / 2, number = ++pieces;
    for (int down = 0; down < 2; down++) {
        for (int across = 0; across < 2; across++) {
            const int t = top + down * half, l = left + across * half;
            int r = takenRow, c = takenCol;
            if (r < t || r >= t + half || c < l || c >= l + half) {
                r = top + half - 1 + down, c = left + half - 1 + across;
                grid[r * n + c] = number;
            }
            if (half > 1) tile(t, l, half, r, c);
        }
    }
}

int main() {
    static char buffer[1 << 16];
    std::setvbuf(stdout, buffer, _IOFBF, sizeof buffer);

    int cases, row, col;
    if (std::scanf("%d", &cases) != 1) return 1;
    for (int i = 1; i <= cases && std::scanf("%d %d %d", &n, &row, &col) == 3; i++) {
        grid.assign(n * n, 0);
        pieces = 0;
        if (n > 1) tile(0, 0, n, row, col);

        std::printf("CASE:%d\n", i);
        std::vector<char> line(n * 12);
        for (int r = 0; r < n; r++) {
            char *p = line.data();
            for (int c = 0; c < n; c++) {
                p = std::to_chars(p, p + 11, grid[r * n + c]).ptr;
                *p++ = c + 1 < n ? '\t' : '\n';
            }
            std::fwrite(line.data(), 1, p - line.data(), stdout);
        }
    }
}
