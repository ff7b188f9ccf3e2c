// Stands above a user's C++ function: what LeetCode supplies, and how arguments and answers are converted.
#include <bits/stdc++.h>

const char *dpv_next();
void dpv_answer(const char *text);

namespace dpv {

using Row = std::vector<int>;

// A case is five numbers, or two sizes and any rows.
struct Case {
    std::istringstream rest;
    std::vector<long long> numbers;

    Case(const char *text, int count) : rest(text), numbers(count) {
        for (auto &number : numbers) rest >> number;
    }

    void fill(std::string &row) { rest >> row; }

    template <class Cell>
    void fill(std::vector<Cell> &row) {
        row.resize(numbers[1]);
        for (size_t column = 0; column < row.size(); ++column) {
            Cell cell;
            rest >> cell;
            row[column] = cell;
        }
    }

    template <class Number>
    std::decay_t<Number> number(int index) {
        return numbers[index];
    }

    template <class Grid>
    std::decay_t<Grid> grid() {
        std::decay_t<Grid> rows(numbers[0]);
        for (auto &row : rows) fill(row);
        return rows;
    }
};

template <class Number>
std::string text(const Number &number) {
    std::ostringstream out;
    out << std::setprecision(18) << +number;
    return out.str();
}

template <class First, class Second>
std::string text(const std::pair<First, Second> &pair) {
    return "[" + text(pair.first) + "," + text(pair.second) + "]";
}

template <class Number>
std::string text(const std::vector<Number> &numbers) {
    std::string joined;
    for (auto &number : numbers) joined += (joined.empty() ? "" : ",") + text(number);
    return "[" + joined + "]";
}

template <class Number, size_t size>
std::string text(const std::array<Number, size> &numbers) {
    return text(std::vector<Number>(numbers.begin(), numbers.end()));
}

void call(Case &given);  // It is written below the user's code.

template <class Answer>
void answer(const Answer &value) {
    std::cout.flush();
    dpv_answer(text(value).c_str());
}

}  // namespace dpv

int main() {
    for (;;) {
        dpv::Case given(dpv_next(), DPV_NUMBERS);
        dpv::call(given);
    }
}

#define main dpv_their_main
using namespace std;
