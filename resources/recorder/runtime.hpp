// What the recorder's own files share. The log is that of visualizer/tracing/schema.py.
#pragma once
#include <cstring>
#include <unordered_map>
#include <vector>

#include "recorder.hpp"

extern "C" volatile int dpv_busy;  // The recorder is at work, so its structures may be half changed.
extern "C" void dpv_finish();
extern "C" void dpv_fail(const char *said, unsigned line);  // The harness ends the run.

namespace dpv {

enum FixedSite { NOWHERE, WRAP, MISS, CAST, LOST, END, LEAVE };
constexpr int SITE_BITS = 24;
constexpr Code TAG = 1LL << 32;
enum : Code {
    SINGLE = -0x5A3C9E17 * TAG,
    FLOAT = SINGLE + TAG,
    STRING = FLOAT + TAG,
    TUPLE = STRING + TAG,
    CONTAINER = TUPLE + TAG,
    BIG = CONTAINER + TAG,
    OTHER = BIG + TAG,
    CHAR = OTHER + 2 * TAG,
    UNCODED = CHAR + TAG,
};
enum : Code { NONE = SINGLE, NO, YES, UNKNOWN, GONE };

constexpr size_t MOST_COMPARED = 50000000;  // cells, for one table

inline bool is_integer(Code code) { return code < SINGLE || code >= UNCODED; }
inline bool is_container(const Type &type) { return type.kind >= Kind::Array; }

struct Busy {
    Busy() { dpv_busy = dpv_busy + 1; }
    ~Busy() { dpv_busy = dpv_busy - 1; }
};

// A function that makes it on first use, and never destroys it: the program's globals may come before and after.
#define DPV_LASTING(name, ...)                 \
    __VA_ARGS__ &name() {                      \
        static auto *made = new __VA_ARGS__(); \
        return *made;                          \
    }

// The cells of a large list that are not known. Each value is UNKNOWN unless they all held it.
struct Tail {
    Code initial = UNKNOWN;  // if they have been filled since
    Code watched = UNKNOWN, last = UNKNOWN;
    unsigned long long checksum = 0;  // while it is watched
};

// A list or a map of the program's. A table of two dimensions is a container of containers.
struct Container {
    struct Entry {
        Code value;
        Address address;
    };

    Code number;
    const Type *type;
    Address object, data = nullptr;  // where it is, and where its items are
    size_t count = 0;
    Container *parent = nullptr;
    // What the log says that it began with, and what the log says that it holds now. Of a large list only the
    // first cells are known, as far as the program has gone, so `long dp[105][100005]` costs only what is used.
    std::vector<Code> initial, shadow;
    std::vector<Code> keys;                   // of a map's `initial`
    std::unordered_map<Code, Entry> entries;  // a map's shadow
    Code front = 0;                           // of a queue: the key of its first item
    size_t widest[6] = {};                    // of a root: the most cells that are known of a container at each depth
    size_t spent = 0;                         // on comparing
    Tail tail;
    int watchers = 0;
    bool is_alive = true;
    bool is_guarded = false;  // Its end will be noticed, so until then it is safe to look at.
    bool is_blank = false;    // It was not initialised, and was filled with POISON.
    bool is_blurred = false;  // Cells that are not known have changed, so what they began with is not known.
    bool is_lost = false;
    // Of a root. Until it is used, a change is only part of how it starts.
    bool is_used = false, is_read = false, is_small = false;
    std::vector<size_t> fills;  // where its writes are in the log, while they are all of `filler`
    Code filler = UNKNOWN;
    bool is_filling = false;

    Container &root() { return parent ? parent->root() : *this; }
    bool is_map() const { return type->kind == Kind::Map; }
    bool is_collection() const { return is_map() && type->nature != Nature::Plain; }
    bool has_rows() const { return is_container(*type->item); }
    Address address(size_t place) const { return data + place * type->item->size; }
};

struct Cell {
    Container *container = nullptr;
    Code key = 0;
    Address address = nullptr;  // of a map's value

    explicit operator bool() const { return container && container->is_alive; }
};

// log.cpp
extern Code *events;
extern size_t words;
extern bool missed;
void put(int site, const Container *container, Code key, Code value);
void step();
void weigh(size_t more);
Code code(Address object, const Type &type, bool may_be_blank = false);
Code key_code(Address object, const Type &type);
Code tuple_code(const std::vector<Code> &parts);
bool is_poison(Address object, size_t size);
constexpr unsigned char POISON = 0xF9;  // No one fills a table with it, and it is never in UTF-8.

// memory.cpp: which container is where
std::vector<Container *> &containers();
Container *numbered(Code code);
Container *container_at(Address object, const Type &type);
Container *array_at(Address object);
Container *container_of(Address object, const Type *type);
Address pointer_in(Address object, const Type *type);
Container *row_at(Container &parent, Address object, Code before);
Cell cell_at(Address object, size_t size);
Cell pointed_at(Address object, const Type &type);
bool is_small(Address object, const Type &type);
void refresh(Container &container);
void remember(Container &map, Code key, Code value, Address address);
void forget(Container &map, Code key);
void forget_entries(Container &map);
Container *renewed(Container &container);
void bury(Address object, size_t size, bool is_intact);

// shadows.cpp: keeping the log true
extern size_t last_write;
void start_afresh(Container &container);
void extend(Container &container, size_t count);
void set_shadow(const Cell &cell, Code value);
Code held(const Cell &cell);
Code look(const Cell &cell);
void write(int site, const Cell &cell, Code before, Code value);
void watch(Container &container);
void compare(int site, Container &container);
void compare(int site, const Cell &cell, bool even_if_same);
void compare_end(int site, Container &list);
void put_change(int site, Container &container, Code key, Code value);
void give_up(int site, Container &container);
void settle(Container &container, bool with_rows);
struct Endings {
    std::vector<Code> numbers, sizes, contents, keys;
};
Endings &endings();

// collections.cpp: a set, a queue or a heap, which has its shadow in `entries`
std::vector<Cell> items_of(Container &collection);
void compare_move(int site, Container &collection, bool is_at_front, Address member);

// tails.cpp: the cells that are not known
struct Refill {
    size_t words;  // where it belongs in the log
    int site;
    Container *array;
    size_t first;
    Code value;
};
std::vector<Refill> &refills();
void watch_tail(Container &array);
void compare_tail(int site, Container &array);
void settle_tail(Container &list);
void write_out_tails();

}  // namespace dpv
