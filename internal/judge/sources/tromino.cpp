// This one finds each cell's number alone, by walking down to it.
#include <iostream>

int piece(int side, int holeRow, int holeCol, int row, int col) {
    if (row == holeRow && col == holeCol) return 0;
    int half = side / 2, down = row / half, right = col / half;
    if (holeRow / half != down || holeCol / half != right) {
        holeRow = half - 1 + down;
        holeCol = half - 1 + right;
    }
    int skipped = (2 * down + right) * (half * half - 1) / 3;
    int inside = piece(half, holeRow % half, holeCol % half, row % half, col % half);
    return inside == 0 ? 1 : 1 + skipped + inside;
}

int main() {
    int cases, n, row, col;
    std::cin >> cases;
    for (int i = 1; i <= cases && std::cin >> n >> row >> col; i++) {
        std::cout << "CASE:" << i << '\n';
        for (int r = 0; r < n; r++)
            for (int c = 0; c < n; c++) std::cout << piece(n, row, col, r, c) << (c + 1 < n ? '\t' : '\n');
    }
}
