// What each hook does with its operand. The site after that of a write is for what its statement changes in some
// other way, and the one after that is for its overflow.
#include <algorithm>
#include <cstdio>

#include "runtime.hpp"

namespace dpv {
namespace {

constexpr size_t MOST_SPELT_OUT = 8;  // items of a span whose values are kept for the working

// How an assignment treats a container: it is another from then on, or it is changed where it stands.
// REWORKS makes the new value of the old, as `bits = bits | bits << x` does, which for a bitset is an update.
enum { REPLACES = 1, UPDATES = 2, MAY_BE_CELL = 4, REWORKS = 8 };

// What one hook leaves for a later one of the same expression.
struct Slot {
    bool is_held = false, has_key = false, is_pointer = false, is_watched = false, is_variable = false;
    unsigned depth = 0;  // of the call that holds it
    int site = 0;
    Code value = UNKNOWN;
    Cell cell, holder;  // `holder` has the string or the record that `object` is part of
    Address object = nullptr;
    const Type *type = nullptr;
};

struct Work {
    std::vector<Slot> slots;
    std::vector<std::pair<int, Slot>> saved;  // the callers' slots, which a recursion has taken over
    std::vector<std::pair<Code, Code>> last_rows;  // for each site, its last key and row
};

DPV_LASTING(work, Work)
unsigned depth;

Slot &slot(int number) {
    auto &slots = work().slots;
    if (size_t(number) + 2 >= slots.size()) slots.resize(2 * number + 64);
    return slots[number];
}

Slot &claim(int number) {
    Slot &found = slot(number);
    if (found.is_held && found.depth < depth) work().saved.push_back({number, found});
    found = Slot();
    found.is_held = true, found.depth = depth;
    return found;
}

// The slot, or an empty one if this call has not filled it.
Slot &peek(int number) {
    Slot &found = slot(number);
    return found.is_held && found.depth == depth ? found : claim(number);
}

Slot take(int number) {
    Slot &found = peek(number);
    found.is_held = false;
    return found;
}

Code value_of(Address object, const Type *type) {
    if (type) return code(object, *type);
    Container *array = object ? array_at(object) : nullptr;
    return array ? CONTAINER + array->number : object ? UNKNOWN : 0;
}

[[gnu::noinline]] void miss(const Hook &hook, Container *list, Code index, size_t count) {
    if (list) extend(*list, count), put(MISS, list, index, hook.site);
    missed = list;
    char said[80];
    snprintf(said, sizeof said, "Index %lld is out of range for length %llu", index, (unsigned long long)count);
    dpv_fail(said, hook.more);
}

// A cell that nothing has written is given 0, which is what a program that gets away with reading one finds there.
Code use(const Cell &cell) {
    Container &container = *cell.container, &root = container.root();
    Code value = look(cell);
    if (container.has_rows()) return value;
    root.is_used = root.is_read = true, root.is_filling = false;
    if (value == UNKNOWN && container.is_blank) {
        memset((char *)container.address(cell.key), 0, container.type->item->size);
        value = container.shadow[cell.key] = held(cell);
    }
    return value;
}

// Completes a subscript with what it gave, since only that says which entry of a map it was.
Cell arrive(Slot &at, Address object) {
    Container *container = at.cell.container;
    if (container && container->is_collection()) {
        at.cell = object ? cell_at(object, 1) : Cell(), at.has_key = at.cell.container == container;
    } else if (container && container->is_map() && object) {
        at.cell.key = key_code(object - container->type->length, *container->type->key), at.cell.address = object;
        at.has_key = true;
    }
    if (!at.has_key) at.cell = {};
    return at.cell;
}

void start(Slot &at, Address object, const Type *type) {
    at.has_key = at.is_pointer = false, at.object = object, at.type = type;
    at.cell = {container_of(object, type)};
    if (type && type->kind == Kind::Pointer && !is_poison(object, type->size)) {
        at.object = as<Address>(object), at.is_pointer = true;
        at.cell = pointed_at(at.object, *type->item);
    }
}

void descend(Slot &at, int site, Address object, const Type *type) {
    Cell cell = arrive(at, object);
    Code value = cell ? use(cell) : value_of(object, type);
    auto &last_rows = work().last_rows;
    if (size_t(site) >= last_rows.size()) last_rows.resize(2 * site + 64);
    Container *inner = numbered(value);
    if (!inner || last_rows[site] != std::pair(cell.key, value))
        put(site, cell ? cell.container : nullptr, cell.key, value);
    last_rows[site] = {cell.key, value};
    if (cell) at.holder = cell;
    if (!inner || (type && type->kind == Kind::Pointer)) return start(at, object, type);
    if (inner->type->count && inner->type->count(inner->object) != inner->count)
        container_at(inner->object, *inner->type);
    at.cell = {inner}, at.has_key = at.is_pointer = false;
}

void put_read(int site, Slot &at, Address object, const Type *type) {
    Code key = at.has_key ? at.cell.key : UNKNOWN;
    Cell cell = arrive(at, object);
    at.value = cell ? use(cell) : value_of(object, type);
    put(site, cell ? cell.container : nullptr, cell ? cell.key : key, at.value);
}

Code as_number(Code code) {
    return code == YES || code == NO ? code - NO : code >= CHAR && code < UNCODED ? code - CHAR : code;
}

bool is_signed(const Type *type) { return type && type->kind == Kind::Signed && type->size <= sizeof(Code); }

void check_overflow(int site, int sign, Code left, Code right, Code result, const Type *type) {
    if (!is_signed(type) || !is_integer(left) || !is_integer(right) || !is_integer(result)) return;
    Code exact = right;
    bool is_huge = sign == '+'   ? __builtin_add_overflow(left, right, &exact)
                   : sign == '-' ? __builtin_sub_overflow(left, right, &exact)
                                 : sign == '*' && __builtin_mul_overflow(left, right, &exact);
    if (!is_huge && exact == result) return;
    put(site, nullptr, sign == '=' ? tuple_code({right}) : tuple_code({left, right}), 8 * type->size);
}

void put_span(int site, Container &list, size_t first, size_t stop) {
    if (list.is_map()) return put(site, &list, UNKNOWN, UNKNOWN);
    std::vector<Code> values;
    for (size_t place = first; place < stop; ++place) {
        Cell cell{&list, Code(place)};
        Code value = list.is_blank ? look(cell) : use(cell);  // A loop by reference may be about to fill it.
        if (stop - first <= MOST_SPELT_OUT) values.push_back(value);
    }
    put(site, &list, tuple_code({Code(first), Code(stop), 1}),
        stop - first <= MOST_SPELT_OUT ? tuple_code(values) : UNKNOWN);
}

}  // namespace

// A variable, a turn of a loop, or any other value.
void note(const Hook &hook, Address object, const Type *type) {
    put(hook.site, nullptr, hook.more, value_of(object, type));
}

void test(const Hook &hook, Address object, const Type *) { put(hook.site, nullptr, 0, *object ? YES : NO); }

// What one of the program's functions gave. The 1 that a `bool` function returned stays the 1 that it was.
void called(const Hook &hook, Address object, const Type *type) {
    Code value = value_of(object, type),
         returned = words >= 6 && events[words - 3] == LEAVE ? events[words - 4] : UNKNOWN;
    put(hook.site, nullptr, 0, as_number(returned) == as_number(value) ? returned : value);
}

// An operand that may overflow.
void number(const Hook &hook, Address object, const Type *type) {
    bool is_number = type && type->kind >= Kind::Signed && type->kind <= Kind::Float;
    claim(hook.slot).value = !is_number ? UNKNOWN : type->kind == Kind::Float ? FLOAT : as_number(code(object, *type));
}

// An option of a min or a max.
void keep(const Hook &hook, Address object, const Type *type) {
    Code value = type && is_container(*type) ? UNKNOWN : value_of(object, type);
    claim(hook.slot).value = value;
}

// min or max, of `more` operands.
void choose(const Hook &hook, Address object, const Type *type) {
    Code value = value_of(object, type), winner = -1;
    for (int place = hook.more; place--;) {
        if (take(hook.slot + place).value == value) winner = place;
    }
    put(hook.site, nullptr, winner, value);
}

// The result of arithmetic, whose sign is `more`.
void overflow(const Hook &hook, Address object, const Type *type) {
    Code left = take(hook.slot).value, right = take(hook.slot + 1).value;
    if (is_signed(type)) check_overflow(hook.site, hook.more, left, right, code(object, *type), type);
}

// The `dp` of dp[i][j].
void base(const Hook &hook, Address object, const Type *type) {
    Slot made;
    start(made, object, type);
    Slot &at = claim(hook.slot);
    made.is_held = true, made.depth = depth;
    at = made;
}

// An index, on the line `more`.
void key(const Hook &hook, Address object, const Type *type) {
    Slot &at = peek(hook.slot);
    if (at.has_key) descend(at, at.site, nullptr, nullptr);  // `row` cannot be given a variable-length array.
    Container *list = at.cell ? at.cell.container : nullptr;
    if (!type || (list && list->is_map())) return;
    if (type->kind < Kind::Signed || type->kind > Kind::Char) return void(at.cell = {});
    Code index = type->kind == Kind::Bool || type->kind == Kind::Char ? *object
                 : type->size == 8                                    ? as<Code>(object)
                                                                      : code(object, *type);
    at.site = hook.site, at.has_key = true;
    at.cell.key = at.is_pointer ? at.cell.key + index : index;
    if (list && size_t(at.cell.key) >= list->count) {
        // A pointer may run on from one row of an array into the next.
        Cell beyond = at.is_pointer ? pointed_at(list->address(at.cell.key), *list->type->item) : Cell();
        if (!beyond || &beyond.container->root() != &list->root()) return miss(hook, list, at.cell.key, list->count);
        at.cell = beyond;
    }
    if (!list && at.type && at.type->kind == Kind::Text && size_t(index) > at.type->count(at.object)) {
        miss(hook, nullptr, index, at.type->count(at.object));
    }
}

// In place of an index, for dp.back(). `more` is the line.
void back(const Hook &hook, Address, const Type *) {
    Slot &at = peek(hook.slot);
    if (at.has_key) descend(at, at.site, nullptr, nullptr);
    Code last = at.cell ? Code(at.cell.container->count) - 1 : 0;
    if (at.cell) key(hook, (Address)&last, type_of<Code>);
}

// The dp[i] of dp[i][j].
void row(const Hook &hook, Address object, const Type *type) { descend(peek(hook.slot), hook.site, object, type); }

// `more` is 1 in a condition, which has no use for a string's letters.
void read(const Hook &hook, Address object, const Type *type) {
    Slot at = take(hook.slot);
    if (hook.more && !at.cell && !at.holder && at.type && at.type->kind == Kind::Text) return;
    put_read(hook.site, at, object, type);
}

// What a reference, a pointer or an iterator stands for, which may be a cell.
void pointee(const Hook &hook, Address object, const Type *type) {
    Cell cell = type ? cell_at(object, type->size) : Cell();
    Code value = cell ? use(cell) : value_of(object, type);
    put(hook.site, cell ? cell.container : nullptr, cell ? cell.key : UNKNOWN, value);
}

// A container, all of whose items are used.
void whole(const Hook &hook, Address object, const Type *type) {
    Container *container = container_of(object, type);
    if (hook.site)
        container ? put_span(hook.site, *container, 0, container->count) : put(hook.site, nullptr, UNKNOWN, UNKNOWN);
    if (hook.slot) claim(hook.slot).cell = {container};
}

// Either end of a range.
void end(const Hook &hook, Address object, const Type *type) { claim(hook.slot).object = pointer_in(object, type); }

// The least, the greatest or the sum of a range or a whole container. `more` is the site of the span.
void fold(const Hook &hook, Address object, const Type *type) {
    Slot from = take(hook.slot), to = take(hook.slot + 1);
    Cell first = from.object ? cell_at(from.object, 1) : from.cell;
    Code value = value_of(object, type), winner = -1;
    if (first && !first.container->is_map()) {
        Container &list = *first.container;
        size_t stop = from.object ? (to.object - list.data) / list.type->item->size : list.count;
        if (stop <= list.count) put_span(hook.more, list, first.key, stop);
        for (size_t place = stop; stop <= list.count && place-- > size_t(first.key);) {
            if (list.shadow[place] == value) winner = place - first.key;
        }
    }
    put(hook.site, nullptr, winner, value);
}

// A subscript that is about to be assigned. With a site, what it holds is read first, as for `+=`.
void target(const Hook &hook, Address object, const Type *type) {
    Slot &at = peek(hook.slot);
    if (hook.site) put_read(hook.site, at, object, type);
    Cell cell = arrive(at, object);
    at.object = object, at.type = type, at.site = NOWHERE;
    if (cell && !hook.site)
        at.value = cell.container->root().is_filling && !cell.container->has_rows() ? held(cell) : look(cell);
    if (!(hook.more & (REPLACES | UPDATES))) return;
    if (Container *container = type && is_container(*type) ? container_at(object, *type) : nullptr) {
        bool is_bitset = type->nature == Nature::Bits;
        at.is_watched = hook.more & UPDATES || (is_bitset && hook.more & REWORKS);
        container->root().is_used |= at.is_watched && is_bitset;
        Container *made = at.is_watched ? nullptr : renewed(*container);
        if (made && cell) set_shadow(cell, CONTAINER + made->number);
        if (at.is_watched) watch(*container);
    } else if (hook.more & REPLACES && type && !cell && !at.holder &&
               (type->kind == Kind::Record || type->kind == Kind::Opaque)) {
        bury(object, type->size, true);
    }
}

// As `target`, for a reference or the like, which is a cell if its address says so.
void referent(const Hook &hook, Address object, const Type *type) {
    Cell cell = type ? cell_at(object, type->size) : Cell();
    Slot &at = claim(hook.slot);
    if (cell && cell.container->type->item->size > type->size) look(at.holder = cell);
    else at.cell = cell, at.has_key = bool(cell);
    target(hook, object, type);
}

// As `target`, for a variable.
void variable(const Hook &hook, Address object, const Type *type) {
    claim(hook.slot);
    (hook.more & MAY_BE_CELL ? referent : target)({nullptr, NOWHERE, hook.slot, hook.more}, object, type);
    Slot &at = peek(hook.slot);
    at.is_variable = true;
    if (hook.site) put(hook.site, nullptr, 0, at.value = at.cell ? use(at.cell) : value_of(object, type));
}

// After an assignment, whose right side is in the next slot. `more` is its sign: `i` for ++, `d` for --, and `?` for
// chmin's choice, which has the site before. A variable that proves to be a cell is written three sites on.
void stored(const Hook &hook, Address, const Type *) {
    Slot at = take(hook.slot);
    Code given = take(hook.slot + 1).value;
    if (!at.type) return;
    if (Container *container = is_container(*at.type) ? container_at(at.object, *at.type) : nullptr) {
        if (at.is_watched) {  // It was changed where it stands, as a bitset is by `|=`.
            compare(hook.site + 1, *container), --container->watchers;
            return;
        }
        if (at.type->kind != Kind::Vector) start_afresh(*container);
    }
    if (!at.cell && at.holder) return compare(hook.site + 1, at.holder, true);
    Code value = at.cell ? held(at.cell) : code(at.object, *at.type);
    bool is_step = hook.more == 'i' || hook.more == 'd';
    int sign = hook.more == 'i' ? '+' : hook.more == 'd' ? '-' : hook.more;
    if (strchr("=+-*", sign))
        check_overflow(hook.site + 2, sign, sign == '=' ? 0 : at.value, is_step ? 1 : given, value, at.type);
    if (sign == '?') put(hook.site - 1, nullptr, value != at.value, value);
    if (!at.cell) return at.is_variable ? put(hook.site, nullptr, 0, value) : void();
    int site = hook.site + 3 * at.is_variable;
    if (sign == '=' && given != UNKNOWN && given != value && is_integer(value)) put(CAST, nullptr, at.cell.key, site);
    write(site, at.cell, at.value, value);
}

// The value of the entry that `insert` or the like has put in a map. There is none if the key was taken.
void placed(const Hook &hook, Address object, const Type *) {
    Slot at = take(hook.slot);
    if (Cell cell = arrive(at, object)) write(hook.site, cell, GONE, held(cell));
}

// A list that is about to gain or lose its last item, or a collection any one.
void grow(const Hook &hook, Address object, const Type *type) {
    Container *list = container_of(object, type);
    if (list) extend(*list, list->count), ++list->watchers;
    Cell holder = list ? Cell() : cell_at(object, type->size);
    Slot &at = claim(hook.slot);
    at.cell = {list}, at.holder = holder;
}

// What a set's `insert` gave.
void admitted(const Hook &hook, Address object, const Type *type) {
    if (type->kind == Kind::Record && type->data) peek(hook.slot).object = type->data(object);
}

// `more` is 1 if a queue has changed at its front.
void grown(const Hook &hook, Address, const Type *) {
    Slot at = take(hook.slot);
    if (Container *container = at.cell ? at.cell.container : nullptr) {
        if (container->is_collection()) compare_move(hook.site, *container, hook.more, at.object);
        else if (container->is_map()) compare(hook.site + 1, *container);
        else compare_end(hook.site, *container);
        --container->watchers;
    }
    if (at.holder) compare(hook.site + 1, at.holder, false);
}

// The member that a set was asked for, and has.
void found(const Hook &hook, Address object, const Type *type) {
    Slot at = take(hook.slot);
    if (at.cell) put(hook.site, at.cell.container, key_code(object, *type), YES);
}

// A queue or a heap that is asked for its front or its top.
void first(const Hook &hook, Address object, const Type *type) {
    Container *queue = type && type->nth ? container_at(object, *type) : nullptr;
    if (queue && queue->count) put(hook.site, queue, queue->front, use({queue, queue->front, type->nth(object, 0)}));
}

Frame::Frame(int site) : saved(-1) {
    if (dpv_busy || !live) return;
    Busy busy;
    saved = work().saved.size(), ++depth;
    step(), put(site, nullptr, 0, 0);
}

Frame::~Frame() {
    if (saved == size_t(-1) || !live) return;
    Busy busy;
    for (auto &all = work().saved; all.size() > saved; all.pop_back()) slot(all.back().first) = all.back().second;
    --depth;
    put(LEAVE, nullptr, 0, 0);
}

}  // namespace dpv
