// A set, a queue or a heap. One push or pop is logged without comparing the whole.
#include "runtime.hpp"

namespace dpv {
namespace {

struct Members : Visitor {
    std::vector<Code> keys;

    void visit(Address member, const Type &type) override { keys.push_back(key_code(member, type)); }
};

Cell nth(Container &queue, size_t place) {
    return {&queue, queue.front + Code(place), queue.type->nth(queue.object, place)};
}

Code logged(Container &heap, size_t place) {
    auto found = heap.entries.find(place);
    return found == heap.entries.end() ? GONE : found->second.value;
}

void change(int site, const Cell &cell, Code value) {
    set_shadow(cell, value), put_change(site, *cell.container, cell.key, value);
}

// The item has risen from the last place, and each that it passed has come down by one.
void push_onto_heap(int site, Container &heap) {
    size_t place = heap.count - 1;
    for (size_t above = heap.count - 1; above; above = (above - 1) / 2) {
        if (held(nth(heap, (above - 1) / 2)) != logged(heap, (above - 1) / 2)) place = (above - 1) / 2;
    }
    for (size_t below = heap.count - 1; below != place; below = (below - 1) / 2) {
        if (Cell cell = nth(heap, below); held(cell) != logged(heap, below)) change(site + 1, cell, held(cell));
    }
    Cell rest = nth(heap, place);
    put(CAST, nullptr, rest.key, site + 1), write(site, rest, GONE, held(rest));
}

// The items on one path from the top have moved up, so the path goes on only where a child had the new value.
void pop_from_heap(int site, Container &heap, size_t place) {
    if (place >= heap.count) return;
    ++heap.root().spent;
    Cell cell = nth(heap, place);
    Code value = held(cell);
    if (value != logged(heap, place)) change(site, cell, value);
    for (size_t child : {2 * place + 1, 2 * place + 2}) {
        if (logged(heap, child) == value) pop_from_heap(site, heap, child);
    }
}

}  // namespace

std::vector<Cell> items_of(Container &collection) {
    std::vector<Cell> cells;
    if (collection.type->nth) {
        size_t count = collection.type->count(collection.object);
        for (size_t place = 0; place < count; ++place) cells.push_back(nth(collection, place));
        return cells;
    }
    Members members;
    collection.type->parts(collection.object, members);
    for (Code key : members.keys) cells.push_back({&collection, key});
    return cells;
}

// `site` is for what went in, and the next for any other change. `member` is what a set's `insert` pointed to.
void compare_move(int site, Container &collection, bool is_at_front, Address member) {
    refresh(collection);
    if (collection.is_lost || collection.root().spent > MOST_COMPARED) return give_up(site + 1, collection);
    collection.is_used = collection.root().is_used = collection.root().is_read = true;
    Nature nature = collection.type->nature;
    Code gained = Code(collection.count) - Code(collection.entries.size());
    if (nature == Nature::Set && member) {
        write(site, {&collection, key_code(member, *collection.type->key)}, GONE, YES);
    } else if (nature == Nature::Set || (gained != 1 && gained != -1)) {
        compare(site + 1, collection);
    } else if (gained == 1 && nature == Nature::Heap) {
        push_onto_heap(site, collection);
    } else if (gained == 1) {
        collection.front -= is_at_front;
        Cell cell = nth(collection, is_at_front ? 0 : collection.count - 1);
        write(site, cell, GONE, held(cell));
    } else {
        is_at_front &= nature == Nature::Queue;
        Code key = collection.front + (is_at_front ? 0 : collection.count);
        collection.front += is_at_front;
        if (nature == Nature::Heap) pop_from_heap(site + 1, collection, 0);
        step(), forget(collection, key), put_change(site + 1, collection, key, GONE);
    }
}

}  // namespace dpv
