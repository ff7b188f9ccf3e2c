// Keeps the log true. Each container has a shadow: what the log says that it holds. Code that is not rewritten, such
// as memset or sort, is compared round, and a cell is checked against its shadow whenever it is used.
#include <algorithm>

#include "runtime.hpp"

namespace dpv {

size_t last_write;
DPV_LASTING(endings, Endings)

namespace {

constexpr size_t MOST_CHANGED = 500000;  // cells, in one statement
constexpr size_t COST_OF_AN_ENTRY = 8, COST_OF_AN_ITEM = 64;
constexpr size_t FEW_ROWS = 4;
constexpr size_t LONG_FILL = 4096;  // writes of one value

struct Entries : Visitor {
    std::vector<Cell> cells;
    Container &map;

    explicit Entries(Container &map) : map(map) {
        if (map.is_collection()) cells = items_of(map);
        else map.type->parts(map.object, *this);
    }
    void visit(Address value, const Type &) override {
        cells.push_back({&map, key_code(value - map.type->length, *map.type->key), value});
    }
};

struct Change {
    Container *container;
    Code key, value;
};

size_t &widest(Container &container) {
    size_t depth = 0;
    for (Container *above = container.parent; above; above = above->parent) ++depth;
    return container.root().widest[std::min<size_t>(depth, 5)];
}

Code shadow_of(const Cell &cell) {
    Container &container = *cell.container;
    if (!container.is_map()) return size_t(cell.key) < container.shadow.size() ? container.shadow[cell.key] : GONE;
    auto found = container.entries.find(cell.key);
    return found == container.entries.end() ? GONE : found->second.value;
}

template <class Function>
void each_known(Container &container, Function function) {
    function(container);
    if (!container.has_rows()) return;
    auto visit = [&](Code code) {
        if (Container *row = numbered(code); row && row->is_alive) each_known(*row, function);
    };
    for (size_t place = 0; place < container.shadow.size(); ++place) visit(container.shadow[place]);
    for (auto &[key, entry] : container.entries) visit(entry.value);
}

void find_changes(Container &container, std::vector<Change> &found);

void check(const Cell &cell, Code before, Code now, std::vector<Change> &found) {
    if (now != before) found.push_back({cell.container, cell.key, now});
    Container *row = cell.container->has_rows() ? numbered(now) : nullptr;
    if (row) find_changes(*row, found);
}

// It brings the shadow up to date.
void find_changes(Container &container, std::vector<Change> &found) {
    container.root().spent += container.shadow.size() +
                              container.entries.size() * (container.is_collection() ? COST_OF_AN_ITEM : COST_OF_AN_ENTRY);
    if (container.is_map()) {
        std::vector<Cell> cells = Entries(container).cells;
        std::vector<Code> values;
        for (Cell &cell : cells) values.push_back(held(cell));
        auto before = container.entries;
        forget_entries(container);
        for (size_t at = 0; at < cells.size(); ++at) {
            auto old = before.extract(cells[at].key);
            if (old) weigh(-12);
            set_shadow(cells[at], values[at]);
            check(cells[at], old ? old.mapped().value : GONE, values[at], found);
        }
        for (auto &[key, entry] : before) found.push_back({&container, key, GONE});
        return;
    }
    refresh(container);
    size_t known = container.shadow.size(), stop = std::min(known, container.count);
    if (container.type->kind != Kind::Array && container.root().is_small | (container.watchers > 0))
        stop = container.count;
    for (size_t place = 0; place < stop; ++place) {
        Cell cell{&container, Code(place)};
        Code before = shadow_of(cell), now = held(cell);
        if (now != before) set_shadow(cell, now);
        check(cell, before, now, found);
    }
    for (size_t place = stop; place < known; ++place) found.push_back({&container, Code(place), GONE});
    container.shadow.resize(stop);
}

// A loop that fills a huge table would fill the log too, so what it leaves becomes how the table starts.
bool is_filling(Container &root, Code value) {
    if (root.is_small || root.is_read || (root.is_used && root.fills.empty())) return false;
    if (!root.fills.empty() && value != root.filler) {
        root.fills.clear();
        return false;
    }
    if (root.is_filling) return true;
    root.filler = value;
    root.fills.push_back(words);
    if (root.fills.size() < LONG_FILL) return false;
    root.fills.pop_back();
    for (size_t at : root.fills) events[at] = events[at + 1] = events[at + 2] = NOWHERE;
    root.is_filling = true;
    each_known(root, [](Container &each) {
        if (!each.has_rows()) each.initial.clear(), each.shadow.clear(), widest(each) = 0;
    });
    return true;
}

// Keeps only the last of the turns of a filling loop, if they are alike.
void drop_repeated_turn() {
    static size_t mark;
    size_t size = words - mark;
    bool repeats = mark <= words && size <= 12 && size <= mark && last_write <= mark - size;
    for (size_t at = mark; repeats && at < words; at += 3) repeats = events[at] == events[at - size];
    if (repeats) std::copy(events + mark, events + words, events + mark - size), words = mark;
    mark = words;
}

}  // namespace

void put_change(int site, Container &container, Code key, Code value) {
    put(CAST, nullptr, key, site), put(site, &container, key, value);
    last_write = words;
}

void give_up(int site, Container &container) {
    each_known(container, [&](Container &each) {
        if (!each.is_lost) put(LOST, &each, 0, site);
        each.is_lost = true;
        if (each.is_map()) forget_entries(each);
    });
}

void set_shadow(const Cell &cell, Code value) {
    Container &container = *cell.container;
    if (container.is_map()) return remember(container, cell.key, value, cell.address);
    if (size_t(cell.key) >= container.shadow.size()) container.shadow.resize(cell.key + 1, GONE);
    container.shadow[cell.key] = value;
}

Code held(const Cell &cell) {
    Container &container = *cell.container;
    if (container.type->bit) return NO + container.type->bit(container.object, cell.key);
    if (container.is_collection()) return container.type->nth ? key_code(cell.address, *container.type->key) : YES;
    Address address = container.is_map() ? cell.address : container.address(cell.key);
    if (container.has_rows()) return CONTAINER + row_at(container, address, shadow_of(cell))->number;
    return code(address, *container.type->item, container.is_blank);
}

void extend(Container &list, size_t count) {
    count = std::min(count, list.count);
    if (list.is_map() || count <= list.shadow.size()) return;
    weigh(count - list.shadow.size());
    for (size_t place = list.shadow.size(); place < count; ++place) {
        Code value = held({&list, Code(place)});
        list.shadow.push_back(value);
        if (Container *row = list.has_rows() ? numbered(value) : nullptr) row->is_blurred |= list.is_blurred;
        Code first = list.tail.initial == UNKNOWN ? value : list.tail.initial;
        if (list.initial.size() == place) list.initial.push_back(list.is_blurred && !list.has_rows() ? GONE : first);
    }
    widest(list) = std::max(widest(list), count);
}

// What it holds now is what it began with.
void start_afresh(Container &container) {
    refresh(container);
    if (container.is_map()) {
        std::vector<Cell> cells = Entries(container).cells;
        container.keys.clear(), container.initial.clear();
        for (Cell &cell : cells) container.keys.push_back(cell.key), container.initial.push_back(held(cell));
        forget_entries(container);
        for (size_t at = 0; at < cells.size(); ++at) set_shadow(cells[at], container.initial[at]);
    } else {
        size_t known = container.has_rows() ? std::min(container.shadow.size(), container.count) : 0;
        container.shadow.resize(known);
        for (size_t place = 0; place < known; ++place) container.shadow[place] = held({&container, Code(place)});
        container.initial = container.shadow;
    }
    if (container.has_rows()) {
        for (Code code : std::vector<Code>(container.initial)) {
            if (Container *row = numbered(code); !row->is_used) start_afresh(*row);
        }
    }
    if (container.root().is_small || container.root().is_map()) extend(container, container.count);
}

// What a cell holds. If the log says otherwise, it is put right.
Code look(const Cell &cell) {
    Container &container = *cell.container;
    extend(container, cell.key + 1);
    Code before = shadow_of(cell), now = held(cell);
    if (now == before) return now;
    set_shadow(cell, now);
    if (container.is_map() && !container.is_collection() && before == GONE) {  // operator[] has just made it.
        if (!container.has_rows()) return now;
        if (!container.is_used) {
            container.keys.push_back(cell.key), container.initial.push_back(now);
            return now;
        }
    }
    if (!container.root().is_used && !container.is_map()) container.initial[cell.key] = now;
    else if (!container.is_lost) put_change(unseen_site, container, cell.key, now);
    return now;
}

// `before` is what the cell held.
void write(int site, const Cell &cell, Code before, Code value) {
    Container &container = *cell.container, &root = container.root();
    if (!container.is_map() && !container.has_rows() && root.type->kind != Kind::Map && is_filling(root, value)) {
        return drop_repeated_turn();
    }
    if (root.is_filling && size_t(cell.key) >= container.shadow.size()) {
        extend(container, cell.key + 1);
        container.initial[cell.key] = before;
    }
    root.is_filling = false;
    root.is_used = container.is_used = true;
    step();
    set_shadow(cell, value);
    put(site, &container, cell.key, value);
    last_write = words;
}

// Before it is handed to code that is not rewritten.
void watch(Container &container) {
    Container &root = container.root();
    ++container.watchers;
    if (!root.is_used || root.is_small || container.is_lost) return;
    root.is_filling = false, root.fills.clear();
    each_known(container, [&](Container &each) {
        if (each.type->kind != Kind::Array) return extend(each, each.count);
        if (each.has_rows() && each.count <= FEW_ROWS) extend(each, each.count);  // They may take turns.
        root.spent += (each.count - each.shadow.size()) * each.type->item->size / 16 * !each.is_blurred;
        each.is_blurred |= root.spent > MOST_COMPARED / 2 && each.shadow.size() < each.count;
        if (!each.is_blurred) watch_tail(each);
    });
}

void compare(int site, Container &container) {
    Container &root = container.root();
    if (!root.is_used) {
        if (!container.parent) container.is_small = is_small(container.object, *container.type);
        return start_afresh(container);
    }
    if (container.is_lost || root.spent > MOST_COMPARED) return give_up(site, container);
    std::vector<Change> found;
    find_changes(container, found);
    if (found.size() > MOST_CHANGED) give_up(site, container), found.clear();
    for (Change &change : found)
        change.container->is_used = true, put_change(site, *change.container, change.key, change.value);
    if (!container.watchers || root.is_small) return;
    each_known(container, [&](Container &each) {
        if (each.type->kind == Kind::Array && !each.is_blurred) compare_tail(site, each);
    });
}

void compare(int site, const Cell &cell, bool even_if_same) {
    Code before = shadow_of(cell), now = held(cell);
    if (now == before && !even_if_same) return;
    set_shadow(cell, now);
    if (cell.container->has_rows() && !cell.container->root().is_used && !cell.container->is_map()) {
        cell.container->initial[cell.key] = now;
        return;
    }
    cell.container->is_used = cell.container->root().is_used = true;
    put_change(site, *cell.container, cell.key, now);
}

// After push_back or pop_back, which leave the other cells alone.
void compare_end(int site, Container &list) {
    refresh(list);
    list.is_used = list.root().is_used = list.root().is_read = true;
    for (; list.shadow.size() > list.count; list.shadow.pop_back())
        put_change(site + 1, list, list.shadow.size() - 1, GONE);
    while (list.shadow.size() < list.count) {
        Cell cell{&list, Code(list.shadow.size())};
        write(site, cell, GONE, held(cell));
    }
}

// The last look at a container. The part that was used is made a rectangle, and what has changed unseen is noted.
void settle(Container &container, bool with_rows) {
    extend(container, widest(container));
    if (container.has_rows()) {
        if (with_rows) {
            each_known(container, [&](Container &each) {
                if (&each != &container && (each.type->kind != Kind::Vector || each.data)) settle(each, false);
            });
        }
        return;
    }
    settle_tail(container);
    if (!container.is_used) return;
    std::vector<Code> keys, values;
    bool differs = false;
    if (container.is_map()) {
        for (Cell &cell : Entries(container).cells) {
            keys.push_back(cell.key), values.push_back(held(cell));
            differs |= values.back() != shadow_of(cell);
        }
        differs |= values.size() != container.entries.size();
    } else {
        if (container.type->bit) refresh(container);
        for (size_t place = 0; place < std::min(container.shadow.size(), container.count); ++place) {
            values.push_back(held({&container, Code(place)}));
        }
        differs = values != container.shadow;
    }
    if (!differs) return;
    container.is_used = false, container.tail.last = UNKNOWN;  // It is noted once, and at this length.
    Endings &all = endings();
    all.numbers.push_back(container.number), all.sizes.push_back(values.size());
    if (container.type->nature != Nature::Heap) all.keys.insert(all.keys.end(), keys.begin(), keys.end());
    all.contents.insert(all.contents.end(), values.begin(), values.end());
}

}  // namespace dpv
