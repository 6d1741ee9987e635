// Accepts the right rows, with or without spaces between their cells.
#include <fstream>
#include <iostream>
#include <string>

static std::string withoutSpaces(std::istream& in) {
    std::string text;
    for (char c; in.get(c);)
        if (c != ' ' && c != '\r') text += c;
    while (!text.empty() && text.back() == '\n') text.pop_back();
    return text;
}

int main(int, char** args) {
    std::ifstream answer(args[2]);
    return withoutSpaces(answer) == withoutSpaces(std::cin) ? 42 : 43;
}
