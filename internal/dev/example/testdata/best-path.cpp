#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int rows, cols;
    std::cin >> rows >> cols;
    std::vector<int> last(cols);
    for (int row = 0; row < rows; row++)
        for (int col = 0, number; col < cols && std::cin >> number; col++) {
            if (col > 0) last[col] = row == 0 ? last[col - 1] : std::max(last[col], last[col - 1]);
            last[col] += number;
        }
    std::cout << last.back() << '\n';
}
