// Stands above a user's C++ function: what LeetCode supplies, and how arguments and answers are converted.
#include <bits/stdc++.h>

const char *dpv_next();
void dpv_answer(const char *text);

namespace dpv {

using Row = std::vector<int>;

// The arguments in their order. A table is its two sizes and then its rows.
struct Case {
    std::istringstream rest;
    size_t columns = 0;

    explicit Case(const char *text) : rest(text) {}

    void fill(std::string &row) { rest >> row; }

    template <class Cell>
    void fill(std::vector<Cell> &row) {
        row.resize(columns);
        for (size_t column = 0; column < row.size(); ++column) {
            Cell cell;
            rest >> cell;
            row[column] = cell;
        }
    }

    template <class Number>
    std::decay_t<Number> number() {
        long long value;
        rest >> value;
        return value;
    }

    template <class Grid>
    std::decay_t<Grid> grid() {
        size_t count;
        rest >> count >> columns;
        std::decay_t<Grid> rows(count);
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
        dpv::Case given(dpv_next());
        dpv::call(given);
    }
}

#define main dpv_their_main
using namespace std;
