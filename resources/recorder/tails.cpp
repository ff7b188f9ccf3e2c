// The tail of a large list is the cells that are not known yet. It nearly always holds one value throughout, so that
// value is all that is kept of it, each time that it is filled and when the list ends. Once the run is over, it is
// plain how far the program went, and so many cells are written out.
//
// So each pass over `int dp[2][100005]` shows its whole row, though only the last pass reached the fifth cell.
#include <algorithm>
#include <map>

#include "runtime.hpp"

namespace dpv {

DPV_LASTING(refills, std::vector<Refill>)

namespace {

constexpr size_t MOST_WRITTEN_OUT = 2000000;  // cells

unsigned long long checksum(const Container &array) {
    unsigned long long sum = 0, word;
    Address at = array.address(array.shadow.size()), stop = array.address(array.count);
    for (; at + sizeof word <= stop; at += sizeof word)
        memcpy(&word, at, sizeof word), sum = sum * 3 + word + (word >> 32);
    for (; at < stop; ++at) sum = sum * 3 + *at;
    return sum;
}

// UNKNOWN unless all its cells are alike.
Code tail_value(Container &list) {
    size_t first = list.shadow.size();
    if (list.has_rows() || !list.data || first >= list.count || first != list.initial.size()) return UNKNOWN;
    size_t size = list.address(list.count) - list.address(first + 1);
    return memcmp(list.address(first), list.address(first + 1), size) ? UNKNOWN : held({&list, Code(first)});
}

}  // namespace

void watch_tail(Container &array) { array.tail.checksum = checksum(array), array.tail.watched = tail_value(array); }

void compare_tail(int site, Container &array) {
    if (array.tail.checksum == checksum(array)) return;
    Code now = tail_value(array);
    array.is_blurred = now == UNKNOWN || array.tail.watched == UNKNOWN;
    if (array.is_blurred) return;
    if (array.tail.initial == UNKNOWN) array.tail.initial = array.tail.watched;
    refills().push_back({words, site, &array, array.shadow.size(), now});
    weigh(sizeof(Refill) / sizeof(Code));
    last_write = words;
}

void settle_tail(Container &list) {
    list.tail.last = list.is_blurred ? UNKNOWN : tail_value(list);
}

// Lists of one type and length may be passes of one table, so each is made as long as the longest.
void write_out_tails() {
    std::map<std::pair<const Type *, size_t>, size_t> longest;
    auto reach = [&](Container &list) -> size_t & { return longest[{list.type->item, list.count}]; };
    for (Container *each : containers()) reach(*each) = std::max(reach(*each), each->initial.size());
    size_t cells = 0;
    for (Container *each : containers()) {
        if (each->tail.last != UNKNOWN && (cells += reach(*each) - each->initial.size()) <= MOST_WRITTEN_OUT)
            each->initial.resize(reach(*each), each->tail.initial == UNKNOWN ? each->tail.last : each->tail.initial);
    }
    cells = 0;
    for (Refill &each : refills()) cells += each.array->initial.size() - std::min(each.first, each.array->initial.size());
    if (cells <= MOST_WRITTEN_OUT) return;
    for (Refill &each : refills()) {  // They are too many to log, so what those cells held is left unknown.
        auto &initial = each.array->initial;
        if (each.first < initial.size() && initial[each.first] != GONE)
            std::fill(initial.begin() + each.first, initial.end(), GONE);
    }
    refills().clear();
}

}  // namespace dpv
