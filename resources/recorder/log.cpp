// Values as integers, the events, and the files that they end in.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>

#include "runtime.hpp"

volatile int dpv_busy;

namespace dpv {

bool live = true, missed;
Code *events;
size_t words;

namespace {

constexpr size_t MOST_STEPS = 2000000, MOST_WORDS = 40000000;
constexpr size_t LONGEST_TEXT = 4096, LONGEST_KEY = 1000;

// Each distinct value has a number. It is kept as its bytes.
struct Pool {
    std::unordered_map<std::string, Code> numbers;
    std::vector<const std::string *> values;

    Code number(const void *bytes, size_t size) {
        auto [found, is_new] = numbers.try_emplace(std::string((Address)bytes, size), values.size());
        if (is_new) values.push_back(&found->first), weigh(12 + size / 8);
        return found->second;
    }
};

struct Values {
    Pool floats, strings, tuples, bigs, others, objects;
    std::vector<Code> given, returned, nodes;
};

DPV_LASTING(values, Values)
size_t room, steps, weight;

Code other(const std::string &text) { return OTHER + values().others.number(text.data(), text.size()); }

Code big(bool is_negative, unsigned long long high, unsigned long long low) {
    char digits[40];
    int size = snprintf(digits, sizeof digits, "%s%llx%016llx", is_negative ? "-" : "", high, low);
    return BIG + values().bigs.number(digits, size);
}

Code integer(Address object, size_t size, bool is_signed) {
    Code value;
    switch (size) {
        case 1: return is_signed ? (Code)as<signed char>(object) : as<unsigned char>(object);
        case 2: return is_signed ? (Code)as<short>(object) : as<unsigned short>(object);
        case 4: return is_signed ? (Code)as<int>(object) : as<unsigned>(object);
        default: value = as<Code>(object);
    }
    Code high = size > 8 ? as<Code>(object + 8) : is_signed && value < 0 ? -1 : 0;
    bool is_negative = is_signed && high < 0;
    if (is_integer(value) && (value < 0 ? is_negative && high == -1 : high == 0)) return value;
    return is_negative ? big(true, ~(unsigned long long)high + !value, 0ULL - value) : big(false, high, value);
}

Code real(Address object, size_t size) {
    double value = size == sizeof(float) ? as<float>(object) : size == 8 ? as<double>(object) : as<long double>(object);
    // 0.1f is shown as 0.1: by the fewest digits that stand for the same float.
    for (int digits = 6; size == sizeof(float) && digits < 10; ++digits) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, value);
        if (strtof(text, nullptr) != as<float>(object)) continue;
        value = atof(text);
        break;
    }
    return FLOAT + values().floats.number(&value, sizeof value);
}

Code text(Address letters, size_t count) {
    if (count > LONGEST_TEXT) return other("<string of " + std::to_string(count) + ">");
    return STRING + values().strings.number(letters, count);
}

Code pointer(Address target, const Type &type) {
    if (!target) return NONE;
    if (Cell cell = pointed_at(target, type); cell && cell.key == 0) return CONTAINER + cell.container->number;
    return other("<object " + std::to_string(values().objects.number(&target, sizeof target) + 1) + ">");
}

struct Parts : Visitor {
    std::vector<Code> codes;
    bool may_be_blank = false;

    void visit(Address part, const Type &type) override {
        codes.push_back(is_container(type) ? key_code(part, type) : code(part, type, may_be_blank));
    }
};

// Notes a tree that the entry is given. No other is followed, since its pointers may dangle or be uninitialised.
struct Branches : Visitor {
    std::vector<std::pair<Address, const Type *>> waiting;

    void wait_for(Address object, const Type &type) {
        if (type.kind == Kind::Pointer && type.item->branches && as<Address>(object))
            waiting.push_back({as<Address>(object), type.item});
    }

    void visit(Address part, const Type &type) override {
        values().nodes.push_back(code(part, type));
        wait_for(part, type);
    }

    void note(Address object, const Type &type) {
        for (wait_for(object, type); !waiting.empty();) {
            auto [node, its_type] = waiting.back();
            waiting.pop_back();
            values().nodes.push_back(pointer(node, *its_type));
            its_type->branches(node, *this);
        }
    }
};

std::string as_list(const std::vector<Code> &codes) {
    std::string text;
    for (Code each : codes) text += (text.empty() ? "" : ",") + std::to_string(each);
    return "[" + text + "]";
}

}  // namespace

bool is_poison(Address object, size_t size) {
    return std::all_of(object, object + size, [](unsigned char byte) { return byte == POISON; });
}

Code tuple_code(const std::vector<Code> &parts) {
    return TUPLE + values().tuples.number(parts.data(), parts.size() * sizeof(Code));
}

Code code(Address object, const Type &type, bool may_be_blank) {
    if (may_be_blank && !is_container(type) && is_poison(object, type.size)) return UNKNOWN;
    switch (type.kind) {
        case Kind::Signed:
        case Kind::Unsigned: return integer(object, type.size, type.kind == Kind::Signed);
        case Kind::Bool: return *object ? YES : NO;
        // A char that is no letter is being used as a small number.
        case Kind::Char: return *object >= ' ' && *object <= '~' ? CHAR + *object : (signed char)*object;
        case Kind::Float: return real(object, type.size);
        case Kind::Text: return text(type.data(object), type.count(object));
        case Kind::Pointer: return pointer(as<Address>(object), *type.item);
        case Kind::Record: {
            Parts parts;
            parts.may_be_blank = may_be_blank;
            type.parts(object, parts);
            return type.is_number ? parts.codes[0] : tuple_code(parts.codes);
        }
        default: break;
    }
    if (Container *container = is_container(type) ? container_at(object, type) : nullptr) {
        return CONTAINER + container->number;
    }
    return other(type.kind == Kind::Opaque && type.count ? "<set of " + std::to_string(type.count(object)) + ">" : "…");
}

// A list that is a map's key, or part of a record, is a value.
Code key_code(Address object, const Type &type) {
    if (!is_container(type)) return code(object, type);
    size_t count = type.count ? type.count(object) : type.length;
    if (type.kind == Kind::Map || count > LONGEST_KEY) return other("…");
    Address data = type.data ? type.data(object) : object;
    std::vector<Code> parts;
    for (size_t place = 0; place < count; ++place) {
        parts.push_back(type.bit ? NO + type.bit(object, place) : key_code(data + place * type.item->size, *type.item));
    }
    return tuple_code(parts);
}

void put(int site, const Container *container, Code key, Code value) {
    if (!live) return;
    if (words == room) {
        size_t wanted = room ? room + room / 3 / 2 * 3 : 3 << 14;
        auto *larger = (Code *)realloc(events, wanted * sizeof(Code));
        if (!larger) {
            live = false;
            return;
        }
        events = larger, room = wanted;
    }
    events[words] = site + (container ? container->number << SITE_BITS : 0);
    events[words + 1] = key, events[words + 2] = value;
    words += 3;
}

void step() { live &= ++steps <= MOST_STEPS; }
void weigh(size_t more) { weight += more; }

void act(const Hook &hook, Address object, const Type *type) {
    if (dpv_busy || (!live && hook.action != answer)) return;
    Busy busy;
    hook.action(hook, object, type);
    if (words + weight > MOST_WORDS) live = false;
}

void argument(const Hook &, Address object, const Type *type) {
    values().given.push_back(code(object, *type));
    Branches().note(object, *type);
    if (Container *container = numbered(values().given.back())) container->is_used = true;
}

void answer(const Hook &, Address object, const Type *type) {
    if (live || !is_container(*type)) values().returned = {code(object, *type)};
}

namespace {

class Files {
public:
    explicit Files(const std::string &folder) : folder(folder), arrays(fopen((folder + "/log.bin").c_str(), "wb")) {}
    explicit operator bool() const { return arrays; }

    // The arrays must come in the schema's order. One may come in pieces.
    template <class Item>
    void add(const char *name, const Item *items, size_t count) {
        if (lengths.empty() || strcmp(lengths.back().first, name)) lengths.push_back({name, 0});
        if (count) lengths.back().second += fwrite(items, sizeof(Item), count, arrays);
    }
    void add(const char *name, const std::vector<Code> &items) { add(name, items.data(), items.size()); }

    void fact(const char *name, const std::string &json) { facts += std::string("\"") + name + "\":" + json + ","; }

    void fact(const char *name, const Pool &pool) {
        std::string json;
        for (const std::string *value : pool.values) json += (json.empty() ? "" : ",") + quoted(*value);
        fact(name, "[" + json + "]");
    }

    void close() {
        if (ferror(arrays) | fclose(arrays)) return;
        std::string json;
        for (auto [name, length] : lengths)
            json += (json.empty() ? "" : ",") + quoted(name) + ":" + std::to_string(length);
        std::string draft = folder + "/run.draft";
        FILE *file = fopen(draft.c_str(), "wb");
        if (!file) return;
        fprintf(file, "{%s\"lengths\":{%s}}", facts.c_str(), json.c_str());
        if (!fclose(file)) rename(draft.c_str(), (folder + "/run.json").c_str());
    }

private:
    // The length of the UTF-8 character that begins a text, or 0: a substring may cut one in half.
    static size_t character(const unsigned char *at) {
        size_t size = *at < 0x80 ? 1 : *at < 0xC2 ? 0 : *at < 0xE0 ? 2 : *at < 0xF0 ? 3 : *at < 0xF5 ? 4 : 0;
        for (size_t next = 1; next < size; ++next) {
            if ((at[next] & 0xC0) != 0x80) return 0;
        }
        bool is_unused = size > 2 && (at[1] < (*at == 0xE0   ? 0xA0
                                               : *at == 0xF0 ? 0x90
                                                             : 0) ||
                                      at[1] > (*at == 0xED   ? 0x9F
                                               : *at == 0xF4 ? 0x8F
                                                             : 0xFF));
        return is_unused ? 0 : size;
    }

    static std::string quoted(const std::string &text) {
        std::string json = "\"";
        for (size_t at = 0, size; at < text.size(); at += std::max<size_t>(size, 1)) {
            unsigned char first = text[at];
            size = character((const unsigned char *)text.c_str() + at);
            char escape[8];
            snprintf(escape, sizeof escape, "\\u%04x", size ? first : 0xFFFD);
            json += size && first >= ' ' && first != '"' && first != '\\' ? text.substr(at, size) : escape;
        }
        return json + "\"";
    }

    std::string folder, facts;
    FILE *arrays;
    std::vector<std::pair<const char *, size_t>> lengths;
};

void add_containers(Files &files) {
    std::vector<char> kinds{0};
    std::vector<Code> starts{0}, sizes{0}, key_starts{0};
    Code keys = 0;
    std::string longer;
    for (Container *each : containers()) {
        if (each->type->kind == Kind::Array && each->count > each->initial.size()) {
            longer +=
                (longer.empty() ? "[" : ",[") + std::to_string(each->number) + "," + std::to_string(each->count) + "]";
        }
        kinds.push_back(each->type->nature == Nature::Plain ? each->is_map() : char(each->type->nature));
        starts.push_back(starts.back() + sizes.back());
        sizes.push_back(each->initial.size());
        key_starts.push_back(keys);
        keys += each->keys.size();
    }
    files.fact("longer", "[" + longer + "]");
    files.add("kinds", kinds.data(), kinds.size());
    files.add("starts", starts), files.add("sizes", sizes), files.add("key_starts", key_starts);
    for (Container *each : containers()) files.add("contents", each->initial);
    for (Container *each : containers()) files.add("keys", each->keys);
    files.add("ended", endings().numbers), files.add("ended_sizes", endings().sizes);
    files.add("ended_contents", endings().contents), files.add("ended_keys", endings().keys);
}

void add_events(Files &files) {
    size_t written = 0;
    for (auto [at, site, array, first, value] : refills()) {
        files.add("events", events + written, at - written), written = at;
        for (Code key = first; size_t(key) < array->initial.size() && array->initial[key] != GONE; ++key)
            files.add("events", {CAST, key, site, site + (array->number << SITE_BITS), key, value});
    }
    files.add("events", events + written, words - written);
    files.add("events", {END, 0, 0});
}

void write_log(Files &files, bool is_complete) {
    Values &all = values();
    add_events(files);
    for (auto *value : all.floats.values) files.add("floats", (const double *)value->data(), 1);
    for (auto *value : all.tuples.values) files.add("tuple_sizes", {Code(value->size() / sizeof(Code))});
    for (auto *value : all.tuples.values)
        files.add("tuple_parts", (const Code *)value->data(), value->size() / sizeof(Code));
    add_containers(files);
    files.fact("strings", all.strings), files.fact("bigs", all.bigs), files.fact("others", all.others);
    files.fact("complete", is_complete ? "true" : "false");
    files.fact("missed", missed ? "true" : "false");
    files.fact("given", as_list(all.given)), files.fact("nodes", as_list(all.nodes));
    if (!all.returned.empty()) files.fact("returned", std::to_string(all.returned[0]));
    files.close();
}

}  // namespace
}  // namespace dpv

void dpv_finish() {
    using namespace dpv;
    static bool is_finished;
    const char *folder = getenv("DPV_LOG");
    if (is_finished || !folder) return;
    is_finished = true;
    bool is_complete = live, is_interrupted = dpv_busy && !missed;
    Busy busy;
    for (size_t at = 0; live && !is_interrupted && at < containers().size(); ++at) {
        Container &each = *containers()[at];
        if (each.is_alive && each.root().is_guarded) settle(each, false);
    }
    live = false;
    write_out_tails();
    if (Files files{folder}) write_log(files, is_complete);
}
