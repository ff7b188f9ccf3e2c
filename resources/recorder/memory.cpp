// Which container is at an address. An address is used again once it is free, so each container's end is noticed:
// a variable's by its Life, and that of anything on the heap by `delete`.
//
// A vector is known by its buffer, so it stays the same container when it is moved or swapped. A row of an array
// is found by going down from the whole. Anything else is known by where it stands.
#include <cstdlib>
#include <map>
#include <new>

#include "runtime.hpp"

namespace dpv {

DPV_LASTING(containers, std::vector<Container *>)

namespace {

constexpr size_t LARGE_BLOCK = 4096;  // bytes. Such a block may be an object with a table in it
constexpr size_t MOST_IN_A_SMALL_TABLE = 20000;

struct Block {
    size_t size;
    bool is_array;
};

struct Memory {
    std::map<Address, Container *> items;    // by `data`: vectors, and arrays that are in no list
    std::map<Address, Container *> objects;  // by `object`: all but arrays
    std::map<Address, Block> blocks;
    std::unordered_map<Address, Cell> entries;
    std::map<std::pair<const Type *, size_t>, Type> arrays;
};

DPV_LASTING(memory, Memory)

const Type *array_of(const Type *item, size_t size) {
    Type &type = memory().arrays[{item, size}];
    type.kind = Kind::Array, type.item = item, type.is_plain = item->is_plain;
    type.size = size, type.length = item->size ? size / item->size : 0;
    return &type;
}

void unlist(std::map<Address, Container *> &index, Address address, const Container &container) {
    if (auto found = index.find(address); found != index.end() && found->second == &container) index.erase(found);
}

template <class Function>
void each_row(Container &container, Function function) {
    if (!container.has_rows()) return;
    auto visit = [&](Code code, Address address) {
        if (Container *row = numbered(code); row && row->is_alive && row->parent == &container) function(*row, address);
    };
    for (size_t place = 0; place < container.shadow.size(); ++place)
        visit(container.shadow[place], container.address(place));
    for (auto &[key, entry] : container.entries) visit(entry.value, entry.address);
}

void kill(Container &container) {
    container.is_alive = false;
    each_row(container, [](Container &row, Address) {
        if (row.type->kind != Kind::Vector || !row.data) kill(row);  // A buffer ends when it is freed.
    });
    unlist(memory().items, container.data, container), unlist(memory().objects, container.object, container);
    forget_entries(container);
    std::vector<Code>().swap(container.shadow);
    std::vector<size_t>().swap(container.fills);
}

void move_to(Container &container, Address object) {
    if (container.object == object) return;
    unlist(memory().objects, container.object, container);
    container.object = object;
    if (container.type->kind != Kind::Array) {
        memory().objects[object] = &container;
        return;
    }
    container.data = object;
    each_row(container, move_to);
}

// Whatever was thought to be in these bytes has gone.
void list_items(Container &container, size_t size) {
    auto &items = memory().items;
    for (auto at = items.lower_bound(container.data); at != items.end() && at->first < container.data + size;) {
        kill(*at->second);
        at = items.lower_bound(container.data);
    }
    items[container.data] = &container;
}

// Roughly, taking every row to be like the first.
size_t cells_in(Address object, const Type &type) {
    if (!is_container(type) || type.kind == Kind::Map) return 1;
    size_t count = type.count ? type.count(object) : type.length;
    return count && !type.bit ? count * cells_in(type.data ? type.data(object) : object, *type.item) : count;
}

const std::pair<const Address, Block> *block_round(Address object) {
    auto found = memory().blocks.upper_bound(object);
    if (found == memory().blocks.begin()) return nullptr;
    --found;
    return object < found->first + found->second.size ? &*found : nullptr;
}

Container &make(Address object, const Type &type, Container *parent, bool is_blank) {
    Container &made = *new Container{Code(containers().size() + 1), &type, object};
    containers().push_back(&made);
    weigh(sizeof made / sizeof(Code));
    made.parent = parent, made.is_blank = is_blank;
    made.is_small = is_small(object, type);
    made.is_guarded = block_round(object);
    if (type.kind == Kind::Array) {
        made.data = object, made.count = type.length;
        if (!parent || parent->is_map()) list_items(made, type.size);
    } else {
        memory().objects[object] = &made;
    }
    start_afresh(made);
    return made;
}

Container *list_round(Address object) {
    auto found = memory().items.upper_bound(object);
    if (found == memory().items.begin()) return nullptr;
    Container *list = (--found)->second;
    return object < list->address(list->count) ? list : nullptr;
}

Container *vector_at(Address object, const Type &type) {
    auto found = memory().items.find(type.data(object));
    if (found != memory().items.end() && found->second->type == &type) return found->second;
    found = memory().objects.find(object);
    return found != memory().objects.end() && found->second->type == &type && !found->second->data ? found->second
                                                                                                   : nullptr;
}

Container *known_at(Address object, const Type &type) {
    if (type.kind == Kind::Vector) return vector_at(object, type);
    auto found = memory().objects.find(object);
    return found != memory().objects.end() && found->second->type == &type ? found->second : nullptr;
}

void freed(Address block) {
    if (dpv_busy || !live || !block) return;
    Busy busy;
    if (auto found = memory().items.find(block);
        found != memory().items.end() && found->second->type->kind == Kind::Vector) {
        Container &vector = *found->second;
        if (vector.watchers) {  // It is growing, and its new buffer will be found.
            memory().items.erase(found);
            memory().blocks.erase(block);
            vector.data = nullptr;
        } else {
            if (vector.type->item->is_plain && vector.type->item->kind != Kind::Pointer) settle(vector, true);
            kill(vector);
        }
    }
    if (auto found = memory().blocks.find(block); found != memory().blocks.end()) {
        auto [at, size] = std::pair(found->first, found->second.size);
        memory().blocks.erase(found);
        for (auto each = memory().items.lower_bound(at); each != memory().items.end() && each->first < at + size;) {
            if (each->second->type->is_plain) settle(*each->second, true);
            kill(*each->second);
            each = memory().items.lower_bound(at);
        }
        bury(at, size, false);
    }
}

void *allocate(size_t size, bool is_array) {
    void *block = malloc(size ? size : 1);
    if (!block) throw std::bad_alloc();
    if (!dpv_busy && live && (is_array || size >= LARGE_BLOCK)) {
        Busy busy;
        memory().blocks[(Address)block] = {size, is_array};
        if (is_array) memset(block, POISON, size);
    }
    return block;
}

}  // namespace

Container *numbered(Code code) {
    return code > CONTAINER && code < CONTAINER + TAG ? containers()[code - CONTAINER - 1] : nullptr;
}

bool is_small(Address object, const Type &type) { return cells_in(object, type) <= MOST_IN_A_SMALL_TABLE; }

// Notes where a list's items are now, and how many.
void refresh(Container &list) {
    if (!list.type->count) return;
    list.count = list.type->count(list.object);
    Address data = list.type->data ? list.type->data(list.object) : nullptr;
    if (data == list.data) return;
    unlist(memory().items, list.data, list);
    list.data = data;
    if (data) list_items(list, list.count * list.type->item->size);
    each_row(list, move_to);
}

Container *container_at(Address object, const Type &type) {
    if (type.kind == Kind::Array) {
        Container *list = list_round(object);
        if (!list) return type.length ? &make(object, type, nullptr, false) : nullptr;
        for (; list; list = numbered(look({list, Code((object - list->data) / list->type->item->size)}))) {
            if (list->data == object && list->type->kind == Kind::Array && list->type->size == type.size &&
                list->type->item->kind == type.item->kind && list->type->item->size == type.item->size) {
                return list;
            }
            if (list->type->item->kind != Kind::Array) break;
        }
        return nullptr;  // It is a field of a record in a list.
    }
    Container *known = known_at(object, type);
    if (!known) return &make(object, type, nullptr, false);
    move_to(*known, object);
    size_t count = known->count;
    refresh(*known);
    if (known->count != count && !known->watchers) compare(unseen_site, *known);
    return known;
}

Container *array_at(Address object) {
    Container *list = list_round(object);
    return list && list->data == object ? list : nullptr;
}

Container *container_of(Address object, const Type *type) {
    return !type ? array_at(object) : is_container(*type) ? container_at(object, *type) : nullptr;
}

Address pointer_in(Address object, const Type *type) {
    if (!type || type->kind == Kind::Array) return object;
    return type->kind == Kind::Pointer    ? as<Address>(object)
           : type->kind == Kind::Iterator ? type->data(object)
                                          : nullptr;
}

// The container that is an item of another. `before` is the code of the one that was last seen there.
Container *row_at(Container &parent, Address object, Code before) {
    const Type &type = *parent.type->item;
    Container *row = numbered(before);
    bool is_same = row && row->is_alive && row->object == object;
    if (is_same && type.kind == Kind::Vector) is_same = row->data == type.data(object) || (!row->data && row->watchers);
    if (!is_same) row = type.kind == Kind::Array ? nullptr : known_at(object, type);
    if (!row) return &make(object, type, &parent, parent.is_blank);
    if (row->parent != &parent) parent.root().is_used |= row->root().is_used, row->parent = &parent;
    move_to(*row, object);
    return row;
}

// The cell that is these bytes, or has them as a field.
Cell cell_at(Address object, size_t size) {
    if (auto found = memory().entries.find(object); found != memory().entries.end()) {
        if (found->second.container->type->item->kind != Kind::Array) return found->second;
    }
    for (Container *list = list_round(object); list;) {
        Cell cell{list, Code((object - list->data) / list->type->item->size)};
        if (list->type->item->kind != Kind::Array || list->type->item->size <= size) {
            return list->type->item->size >= size ? cell : Cell();
        }
        list = numbered(look(cell));
    }
    return {};
}

// The cell that a pointer to this type points at. What `new[]` made is an array from when it is first met so.
Cell pointed_at(Address object, const Type &type) {
    if (!type.size) return {};
    if (auto *block = list_round(object) ? nullptr : block_round(object)) {
        auto [start, about] = *block;
        if (about.is_array && start == object && about.size % type.size == 0) {
            make(start, *array_of(&type, about.size), nullptr, type.is_plain);
        }
    }
    Cell cell = cell_at(object, type.size);
    return cell && !cell.container->is_map() && cell.container->type->item->size == type.size ? cell : Cell();
}

void remember(Container &map, Code key, Code value, Address address) {
    auto [entry, is_new] = map.entries.insert_or_assign(key, Container::Entry{value, address});
    if (is_new) weigh(12);
    if (!map.is_collection() || map.type->nature == Nature::Queue) memory().entries[address] = {&map, key, address};
}

void forget(Container &map, Code key) {
    auto entry = map.entries.extract(key);
    if (!entry) return;
    weigh(-12);
    auto found = memory().entries.find(entry.mapped().address);
    if (found != memory().entries.end() && found->second.container == &map) memory().entries.erase(found);
}

void forget_entries(Container &map) {
    for (auto &[key, entry] : map.entries) {
        auto found = memory().entries.find(entry.address);
        if (found != memory().entries.end() && found->second.container == &map) memory().entries.erase(found);
    }
    decltype(map.entries)().swap(map.entries);
}

// Ends a container that is about to be given a whole new value, and returns the one that takes its place.
Container *renewed(Container &old) {
    settle(old, true);
    each_row(old, [](Container &row, Address) {
        if (row.type->kind == Kind::Vector) kill(row);
    });
    kill(old);
    if (old.type->kind == Kind::Vector) return nullptr;  // It may be given another's buffer.
    Container &made = make(old.object, *old.type, old.parent, old.is_blank);
    made.is_guarded |= old.is_guarded;
    return &made;
}

// Ends the containers that stand in these bytes.
void bury(Address object, size_t size, bool is_intact) {
    for (auto *index : {&memory().objects, &memory().items}) {
        for (auto at = index->lower_bound(object); at != index->end() && at->first < object + size;) {
            Container &each = *at->second;
            index->erase(at);
            // A vector's buffer may have been moved to another.
            bool is_here = each.type->kind != Kind::Vector || !each.data ||
                           (is_intact && each.data == each.type->data(each.object));
            if (is_here && is_intact && each.is_guarded) settle(each, true);
            if (is_here) kill(each);
            else each.object = nullptr, each.is_guarded = false;
            at = index->lower_bound(object);
        }
    }
}

void Life::begin(int site, Start start, Address variable, const Type *type, std::initializer_list<size_t> sizes) {
    object = variable, size = 0;
    if (dpv_busy || !live) return;
    Busy busy;
    for (size_t each : sizes) type = array_of(type, each);
    if (type->kind == Kind::Opaque || type->kind == Kind::Record || is_container(*type)) size = type->size;
    // A constructor that was recorded has met the object's members already.
    if (is_container(*type)) bury(object, size, false);
    if (type->kind == Kind::Array && size) {
        bool is_blank = start == blank && type->is_plain;
        if (is_blank) memset((char *)object, POISON, size);
        make(object, *type, nullptr, is_blank);
    }
    Code value = code(object, *type);
    if (Container *made = is_container(*type) ? numbered(value) : nullptr) made->is_guarded = true;
    put(site, nullptr, 0, value);
}

Life::~Life() {
    if (dpv_busy || !live || !size) return;
    Busy busy;
    bury(object, size, true);
}

}  // namespace dpv

// They are weak, so that a program may have its own.
__attribute__((weak)) void *operator new(size_t size) { return dpv::allocate(size, false); }
__attribute__((weak)) void *operator new[](size_t size) { return dpv::allocate(size, true); }
__attribute__((weak)) void operator delete(void *block) noexcept { dpv::freed((dpv::Address)block), free(block); }
__attribute__((weak)) void operator delete[](void *block) noexcept { operator delete(block); }
__attribute__((weak)) void operator delete(void *block, size_t) noexcept { operator delete(block); }
__attribute__((weak)) void operator delete[](void *block, size_t) noexcept { operator delete(block); }
