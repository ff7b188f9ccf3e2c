// What a rewritten C++ program calls. `dp[i]` becomes
//
//     (Hook{read, 9, 0}, (Hook{base, 9, 0}, dp)[(Hook{key, 9, 0}, i)])
//
// The comma hands each operand to the recorder and gives it back, so the program's own `[]` and operators still
// do the work and the compiler does all the typing. A template only describes a type: the rest is compiled once.
// Containers are recognised by their members, since including their headers could clash with the program's names.
#pragma once
#include <cstddef>
#include <initializer_list>
#include <type_traits>
#include <utility>

namespace dpv {

using Code = long long;  // a value, as the log has it
using Address = const char *;

// From Array on they are containers. `Bits` is a vector<bool> or a bitset. A `Map` is anything whose cells have keys
// and no one buffer, so also a set, a deque, a queue and a priority queue.
enum class Kind {
    Opaque,
    Signed,
    Unsigned,
    Bool,
    Char,
    Float,
    Text,
    Record,
    Pointer,
    Iterator,
    Array,
    Vector,
    Bits,
    Map
};

enum class Nature : char { Plain, Set = 3, Queue, Heap, Bits };  // as in the log

struct Type;

// Is shown the parts of a record, or the entries of a map.
struct Visitor {
    virtual void visit(Address part, const Type &type) = 0;
    template <class T>
    void operator()(const T &part);
};

struct Type {
    Kind kind = Kind::Opaque;
    Nature nature = Nature::Plain;
    size_t size = 0;
    const Type *item = nullptr, *key = nullptr;  // `key` is also the type of a set's, a queue's or a heap's items
    size_t length = 0;       // of an array; for a map, how far an entry's value is from its key
    bool is_plain = false;   // A declaration leaves it uninitialised.
    bool is_number = false;  // of a record: it stands for its one part, as a modint does
    size_t (*count)(Address) = nullptr;
    Address (*data)(Address) = nullptr;
    bool (*bit)(Address, size_t) = nullptr;
    Address (*nth)(Address, size_t) = nullptr;  // of a queue or a heap
    void (*parts)(Address, Visitor &) = nullptr;
    void (*branches)(Address, Visitor &) = nullptr;  // of a binary tree's node: its value, left and right
};

template <class T>
constexpr Type describe();

template <class T>
struct Described {
    static const Type type;
};

template <class T>
const Type Described<T>::type = describe<T>();

template <class T>
constexpr const Type *type_of = &Described<std::remove_cv_t<std::remove_reference_t<T>>>::type;

template <class T>
void Visitor::operator()(const T &part) {
    visit((Address)__builtin_addressof(part), *type_of<T>);
}

template <class T>
const T &as(Address object) {
    return *(const T *)object;
}

#define DPV_TRAIT(name, ...)         \
    template <class T, class = void> \
    constexpr bool name = false;     \
    template <class T>               \
    constexpr bool name<T, std::void_t<decltype(__VA_ARGS__)>> = true;
#define DPV_IT std::declval<const T &>()
DPV_TRAIT(is_complete, sizeof(T))
DPV_TRAIT(is_text, std::enable_if_t<sizeof(typename T::traits_type::char_type) == 1, int>(), DPV_IT.data())
DPV_TRAIT(is_map, DPV_IT.at(DPV_IT.begin()->first), sizeof(typename T::mapped_type))
DPV_TRAIT(is_bits, std::declval<T &>().flip(), DPV_IT.size())
DPV_TRAIT(is_bit, std::declval<T &>().flip(), bool(DPV_IT))
DPV_TRAIT(is_vector, DPV_IT.capacity(), DPV_IT.data(), sizeof(typename T::allocator_type))
DPV_TRAIT(is_tuple, std::tuple_size<T>::value)
DPV_TRAIT(has_data, DPV_IT.data())
DPV_TRAIT(is_iterator, std::enable_if_t<std::is_pointer_v<std::decay_t<decltype(DPV_IT.base())>>, int>(), *DPV_IT)
DPV_TRAIT(is_insertion, DPV_IT.first->second, bool(DPV_IT.second))
DPV_TRAIT(is_set, sizeof(typename T::key_type), DPV_IT.begin(), DPV_IT.size())
DPV_TRAIT(is_unique_set, std::enable_if_t<std::is_same_v<typename T::key_type, typename T::value_type>, int>(),
          std::declval<T &>().insert(*DPV_IT.begin()).second)
DPV_TRAIT(is_admission, DPV_IT.first.operator->(), bool(DPV_IT.second), sizeof(typename T::first_type::reference))
DPV_TRAIT(is_deque, std::declval<T &>().pop_front(), DPV_IT[0], sizeof(typename T::allocator_type))
DPV_TRAIT(is_queue, DPV_IT.front(), std::declval<const typename T::container_type &>()[0])
DPV_TRAIT(is_heap, DPV_IT.top(), sizeof(typename T::value_compare), std::declval<const typename T::container_type &>()[0])
DPV_TRAIT(has_capacity, DPV_IT.capacity())
DPV_TRAIT(has_fields, DPV_IT.dpv_fields(std::declval<Visitor &>()))  // The rewriter adds it to small structs.
DPV_TRAIT(has_val, DPV_IT.val() % T::mod())
DPV_TRAIT(is_node, +DPV_IT.val, DPV_IT.left->left, DPV_IT.right->right)
DPV_TRAIT(is_number, T::dpv_is_number)
#undef DPV_IT
#undef DPV_TRAIT

template <class T, size_t... places>
void show_tuple(const T &tuple, Visitor &visitor, std::index_sequence<places...>) {
    using std::get;
    (visitor(get<places>(tuple)), ...);
}

// What a queue or a priority queue keeps its items in, which only a subclass may name.
template <class T>
struct Opened : T {
    static auto &items(Address at) { return as<T>(at).*&Opened::c; }
};

template <class T>
constexpr void describe_collection(Type &type) {
    using Item = typename T::value_type;
    constexpr Kind kind = describe<Item>().kind;
    // Members that cannot be told apart would be one, and the rows of a deque are changed where they stand.
    if constexpr (is_unique_set<T> ? kind != Kind::Opaque && kind != Kind::Iterator && kind != Kind::Map
                                   : !is_deque<T> || kind < Kind::Array) {
        type.kind = Kind::Map, type.key = type_of<Item>, type.item = type_of<bool>;
        type.nature = is_unique_set<T> ? Nature::Set : is_heap<T> ? Nature::Heap : Nature::Queue;
        if constexpr (is_unique_set<T>) {
            type.parts = [](Address at, Visitor &visitor) {
                for (auto &member : as<T>(at)) visitor(member);
            };
        } else if constexpr (is_deque<T>) {
            type.nth = [](Address at, size_t place) { return (Address)__builtin_addressof(as<T>(at)[place]); };
        } else {
            type.nth = [](Address at, size_t place) {
                return (Address)__builtin_addressof(Opened<T>::items(at)[place]);
            };
        }
    }
    type.count = [](Address at) -> size_t { return as<T>(at).size(); };
}

template <class T>
constexpr void describe_class(Type &type) {
    if constexpr (is_node<T>) {
        type.branches = [](Address at, Visitor &visitor) {
            visitor(+as<T>(at).val), visitor(as<T>(at).left), visitor(as<T>(at).right);
        };
    }
    if constexpr (has_val<T>) {
        type.kind = Kind::Record, type.is_number = true;
        type.parts = [](Address at, Visitor &visitor) { visitor(as<T>(at).val()); };
    } else if constexpr (has_fields<T>) {
        type.kind = Kind::Record, type.is_number = is_number<T>;
        type.parts = [](Address at, Visitor &visitor) { as<T>(at).dpv_fields(visitor); };
    } else if constexpr (is_text<T>) {
        type.kind = Kind::Text;
        type.count = [](Address at) -> size_t { return as<T>(at).size(); };
        type.data = [](Address at) { return (Address)as<T>(at).data(); };
    } else if constexpr (is_vector<T>) {
        type.kind = Kind::Vector, type.item = type_of<typename T::value_type>;
        type.count = [](Address at) -> size_t { return as<T>(at).size(); };
        type.data = [](Address at) { return (Address)as<T>(at).data(); };
    } else if constexpr (is_bits<T>) {
        type.kind = Kind::Bits, type.item = type_of<bool>;
        type.nature = has_capacity<T> ? Nature::Plain : Nature::Bits;
        type.count = [](Address at) -> size_t { return as<T>(at).size(); };
        type.bit = [](Address at, size_t place) -> bool { return as<T>(at)[place]; };
    } else if constexpr (is_bit<T>) {
        type.kind = Kind::Record, type.is_number = true;
        type.parts = [](Address at, Visitor &visitor) { visitor(bool(as<T>(at))); };
    } else if constexpr (is_map<T>) {
        using Key = typename T::key_type;
        using Value = typename T::mapped_type;
        type.kind = Kind::Map, type.key = type_of<Key>, type.item = type_of<Value>;
        type.length = (sizeof(Key) + alignof(Value) - 1) / alignof(Value) * alignof(Value);
        type.parts = [](Address at, Visitor &visitor) {
            for (auto &entry : as<T>(at)) visitor(entry.second);
        };
    } else if constexpr (is_tuple<T> && has_data<T>) {
        type.kind = Kind::Array, type.item = type_of<typename T::value_type>, type.length = std::tuple_size<T>::value;
    } else if constexpr (is_tuple<T>) {
        type.kind = Kind::Record;
        type.parts = [](Address at, Visitor &visitor) {
            show_tuple(as<T>(at), visitor, std::make_index_sequence<std::tuple_size<T>::value>());
        };
        if constexpr (is_admission<T>) type.data = [](Address at) { return (Address)as<T>(at).first.operator->(); };
    } else if constexpr (is_iterator<T>) {
        type.kind = Kind::Iterator;
        type.data = [](Address at) { return (Address)as<T>(at).base(); };
    } else if constexpr (is_unique_set<T> || is_deque<T> || is_queue<T> || is_heap<T>) {
        describe_collection<T>(type);
    } else if constexpr (is_set<T>) {
        type.count = [](Address at) -> size_t { return as<T>(at).size(); };
    }
}

template <class T>
constexpr Type describe() {
    Type type;
    if constexpr (is_complete<T> && std::is_object_v<T>) {
        type.size = sizeof(T), type.is_plain = std::is_trivial_v<T>;
        if constexpr (std::is_same_v<T, bool>) type.kind = Kind::Bool;
        else if constexpr (std::is_same_v<T, char>) type.kind = Kind::Char;
        else if constexpr (std::is_integral_v<T>) type.kind = T(-1) < T(0) ? Kind::Signed : Kind::Unsigned;
        else if constexpr (std::is_enum_v<T>) type.kind = Kind::Signed;
        else if constexpr (std::is_floating_point_v<T>) type.kind = Kind::Float;
        else if constexpr (std::is_null_pointer_v<T>) type.kind = Kind::Pointer, type.item = type_of<void>;
        else if constexpr (std::is_pointer_v<T>)
            type.kind = Kind::Pointer, type.item = type_of<std::remove_pointer_t<T>>;
        else if constexpr (std::is_class_v<T>) describe_class<T>(type);
        else if constexpr (std::is_array_v<T>)
            type.kind = Kind::Array, type.item = type_of<std::remove_extent_t<T>>, type.length = std::extent_v<T>;
    }
    return type;
}

struct Hook;
// `object` is the operand. It has no type if it is a variable-length array, which no template can take.
using Action = void(const Hook &hook, Address object, const Type *type);
// hooks.cpp and lending.cpp say what each does.
Action note, called, test, number, keep, choose, overflow, base, key, back, row, read, pointee, whole, end, fold;
Action target, referent, variable, stored, placed, touch, renew, grow, grown, admitted, found, first;

extern bool live;  // until the log is full
void act(const Hook &hook, Address object, const Type *type);

struct Hook {
    Action *action;
    int site = 0;
    int slot = 0;  // where the hooks of one expression leave things for each other
    int more = 0;

    // These are for a name, which can be written twice: `(Hook{…}(x), x)`.
    template <class T>
    void operator()(const T &operand) const {
        if (live) act(*this, (Address)__builtin_addressof(operand), type_of<T>);
    }
    void operator()(const volatile void *array) const { act(*this, (Address)array, nullptr); }
    void operator()() const { act(*this, nullptr, nullptr); }

    // For what a map's `insert` gives. `more` is 1 if it stores even where the key is taken.
    template <class T>
    T inserted(T result) const {
        if constexpr (is_insertion<T>) {
            if (result.second || more) (*this)(result.first->second);
            else (*this)();
        }
        return result;
    }

    // Stands for a set that is asked for a member, so that one in braces gets its type. Anything else is itself.
    template <class T>
    decltype(auto) asking(T &&container) const;
};

template <class Set>
struct Asked {
    Hook hook;
    Set &set;

    template <class Key = typename Set::key_type>
    auto find(const Key &key) const {
        auto at = set.find(key);
        if (at != set.end()) Hook{base, hook.site, hook.slot}(set), hook(*at);
        return at;
    }
    template <class Key = typename Set::key_type>
    bool contains(const Key &key) const {
        return find(key) != set.end();
    }
    template <class Key = typename Set::key_type>
    size_t count(const Key &key) const {
        return contains(key);
    }
};

template <class T>
decltype(auto) Hook::asking(T &&container) const {
    using Set = std::remove_reference_t<T>;
    if constexpr (is_unique_set<std::remove_cv_t<Set>>) return Asked<Set>{*this, container};
    else return static_cast<T &&>(container);
}

template <class T>
T operator,(const Hook &hook, T &&operand) {
    if (live) act(hook, (Address)__builtin_addressof(operand), type_of<T>);
    return static_cast<T &&>(operand);
}

// A constant is taken by value, since it may have no address, or not be captured. Braces get their type so too.
template <class T>
T copy(T value) {
    return value;
}

// One call of a function.
struct Frame {
    explicit Frame(int site);
    ~Frame();
    size_t saved;
};

// At the end of its statement, logs what has changed in all that was touched since it was made.
struct Watch {
    Watch();
    ~Watch();
    size_t first;
};

// Is declared after a variable, so that a later one at the same address is known to be another.
struct Life {
    enum Start { initialised, blank };

    template <class T>
    Life(int site, Start start, const T &variable) {
        begin(site, start, (Address)__builtin_addressof(variable), type_of<T>, {});
    }
    // For a raw array: its first cell, and the sizes in bytes of a row and of the whole, from the inside out.
    template <class T>
    Life(int site, Start start, const T &first, std::initializer_list<size_t> sizes) {
        begin(site, start, (Address)__builtin_addressof(first), type_of<T>, sizes);
    }
    ~Life();

private:
    void begin(int site, Start start, Address variable, const Type *type, std::initializer_list<size_t> sizes);
    Address object;
    size_t size;
};

Action argument, answer;

template <class T>
void given(const T &value) {
    Hook{argument}(value);
}

template <class T>
void returned(const T &value) {
    act(Hook{answer}, (Address)__builtin_addressof(value), type_of<T>);
}

// The rewritten program defines it: the site of a change that only comes to light when the cell is next used.
extern const int unseen_site;

}  // namespace dpv
