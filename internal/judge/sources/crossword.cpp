// Fewest candidates first, counted afresh, and of equal slots the last.
#include <iostream>
#include <map>
#include <string>
#include <vector>

std::vector<std::vector<char *>> slots;
std::map<size_t, std::map<std::string, int>> unused; // by length

std::vector<std::string> candidates(const std::vector<char *> &slot) {
    std::vector<std::string> found;
    for (auto &entry : unused[slot.size()]) {
        size_t i = 0;
        while (i < slot.size() && (*slot[i] == '.' || *slot[i] == entry.first[i])) i++;
        if (i == slot.size() && entry.second > 0) found.push_back(entry.first);
    }
    return found;
}

bool search() {
    if (slots.empty()) return true;
    size_t best = 0, fewest = -1;
    for (size_t s = slots.size(); s-- > 0 && fewest > 1;) {
        size_t count = candidates(slots[s]).size();
        if (count < fewest) best = s, fewest = count;
    }
    auto slot = slots[best];
    slots.erase(slots.begin() + best);
    std::string before;
    for (char *cell : slot) before += *cell;
    for (auto &word : candidates(slot)) {
        for (size_t i = 0; i < slot.size(); i++) *slot[i] = word[i];
        unused[word.size()][word]--;
        if (search()) return true;
        unused[word.size()][word]++;
        for (size_t i = 0; i < slot.size(); i++) *slot[i] = before[i];
    }
    slots.insert(slots.begin() + best, slot);
    return false;
}

int main() {
    for (int rows, cols, count; std::cin >> rows >> cols >> count;) {
        std::vector<std::string> grid(rows);
        for (auto &row : grid) std::cin >> row;
        unused.clear();
        for (std::string word; count-- && std::cin >> word;) unused[word.size()][word]++;
        auto open = [&](int r, int c) { return r >= 0 && c >= 0 && r < rows && c < cols && grid[r][c] == '.'; };
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++)
                for (int down = 0, right = 1; down < 2; down++, right--) {
                    std::vector<char *> slot;
                    for (int y = r, x = c; open(y, x); y += down, x += right) slot.push_back(&grid[y][x]);
                    if (slot.size() >= 2 && !open(r - down, c - right)) slots.push_back(slot);
                }
        search();
        for (auto &row : grid) std::cout << row << '\n';
        std::cout << '\n';
    }
}
