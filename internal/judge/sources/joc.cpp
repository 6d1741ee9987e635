#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int main() {
    int rows, cols, starts;
    std::cin >> rows >> cols;
    std::vector<std::string> grid(rows);
    for (auto &row : grid) std::cin >> row;

    // Four times the lead, plus 1 for the last move and else minus 1.
    const int none = -1000000;
    std::vector<std::vector<int>> value(rows, std::vector<int>(cols));
    auto gain = [&](int r, int c) {
        if (r >= rows || c >= cols || grid[r][c] == '#') return none;
        char cell = grid[r][c];
        return 4 * (cell == 'C' ? 1 : cell == 'S' ? 3 : cell == 'B' ? 5 : 0) - value[r][c];
    };
    for (int r = rows - 1; r >= 0; r--)
        for (int c = cols - 1; c >= 0; c--) {
            int best = std::max({gain(r + 1, c), gain(r, c + 1), gain(r + 1, c + 1)});
            value[r][c] = best == none ? -1 : best;
        }
    std::cin >> starts;
    for (int r, c; starts-- && std::cin >> r >> c;) std::cout << (value[r - 1][c - 1] > 0 ? "ANA\n" : "ION\n");
}
