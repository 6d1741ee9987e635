// A plain solution to joc, as a contestant would write it: one block read, then
// the table filled backwards. It trusts its input.
#include <algorithm>
#include <climits>
#include <cstdio>
#include <vector>

int main() {
    static char buffer[1 << 16];
    std::setvbuf(stdin, buffer, _IOFBF, sizeof buffer);

    int rows, cols;
    if (std::scanf("%d %d ", &rows, &cols) != 2) return 1;
    const size_t width = cols + 1;
    std::vector<char> board(rows * width);  // each row ends in its line feed
    if (std::fread(board.data(), 1, board.size(), stdin) != board.size()) return 1;

    int points[256] = {};
    points['C'] = 1, points['S'] = 3, points['B'] = 5;

    // A value is 4 * lead + 1 if the mover moves last, else 4 * lead - 1. A gain
    // is what moving onto a cell is worth; two rows of them are enough.
    std::vector<int> gain(width, INT_MIN), below(width, INT_MIN);
    std::vector<char> wins(board.size());
    for (int r = rows - 1; r >= 0; r--) {
        for (int c = cols - 1; c >= 0; c--) {
            unsigned char cell = board[r * width + c];
            int value = std::max({below[c], below[c + 1], gain[c + 1]});
            if (value == INT_MIN) value = -1;
            wins[r * width + c] = value > 0;
            gain[c] = cell == '#' ? INT_MIN : 4 * points[cell] - value;
        }
        gain.swap(below);
    }

    int starts, r, c;
    if (std::scanf("%d", &starts) != 1) return 1;
    while (starts-- > 0 && std::scanf("%d %d", &r, &c) == 2)
        std::puts(wins[(r - 1) * width + c - 1] ? "ANA" : "ION");
}
