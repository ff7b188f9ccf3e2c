// Arguments come as JSON, and each is converted by the type that its parameter declares. An answer goes as JSON.
#pragma once
#include <bits/stdc++.h>

// Ends the case: the value at the start of `rest` is not what this argument's type can hold.
[[noreturn]] void dpv_misfit(int argument, const char *rest);

namespace dpv::judge {

#define DPV_TRAIT(name, expression)     \
    template <class T, class = void>    \
    constexpr bool name = false;        \
    template <class T>                  \
    constexpr bool name<T, std::void_t<decltype(expression)>> = true;

DPV_TRAIT(is_tree, (std::declval<T>()->val, std::declval<T>()->left, std::declval<T>()->right))
DPV_TRAIT(is_linked, (std::declval<T>()->val, std::declval<T>()->next))
DPV_TRAIT(is_range, std::declval<T>().begin())
DPV_TRAIT(is_map, std::declval<typename T::mapped_type>())
DPV_TRAIT(is_tuple, std::tuple_size<T>::value)
DPV_TRAIT(is_residue, std::declval<T>().val())
DPV_TRAIT(is_printable, std::declval<std::ostream &>() << std::declval<T>())
#undef DPV_TRAIT

template <class T>
constexpr bool is_whole = std::numeric_limits<T>::is_integer;

class Arguments {
    const char *at;
    int count = 0;

public:
    explicit Arguments(const char *list) : at(list) {}

    template <class Parameter>
    std::decay_t<Parameter> next_as() {
        ++at, ++count;  // past the bracket or the comma
        return value<std::decay_t<Parameter>>();
    }

private:
    void require(bool fits, const char *start) {
        if (!fits) dpv_misfit(count - 1, start);
    }

    bool takes(const char *word) {
        size_t length = strlen(word);
        return !strncmp(at, word, length) && (at += length);
    }

    // Call it before each item of a list, with the number of items so far.
    bool has_item(size_t before) {
        if (!before) require(takes("["), at);
        return !takes("]") && (takes(",") || true);
    }

    std::string text() {
        std::string letters;
        for (require(takes("\""), at); !takes("\""); ++at) {
            if (!takes("\\")) letters += *at;
            else if (*at == 'u') letters += (char)strtol(std::string(at + 1, 4).c_str(), nullptr, 16), at += 4;
            else letters += "\b\f\n\r\t\"\\"[std::string_view("bfnrt\"\\").find(*at)];
        }
        return letters;
    }

    template <class Whole>
    Whole whole() {
        const char *start = at;
        int sign = takes("-") ? -1 : 1;
        require(isdigit((unsigned char)*at), start);
        Whole number = 0;
        for (; isdigit((unsigned char)*at); ++at) {
            bool overflows = __builtin_mul_overflow(number, 10, &number);
            require(!overflows && !__builtin_add_overflow(number, sign * (*at - '0'), &number), start);
        }
        require(*at == ',' || *at == ']', start);
        return number;
    }

    // A list, or for chars a string too, as in a grid that is given by its rows.
    template <class Item>
    std::vector<Item> items() {
        if constexpr (std::is_same_v<Item, char>) {
            if (*at == '"') {
                std::string letters = text();
                return {letters.begin(), letters.end()};
            }
        }
        std::vector<Item> found;
        while (has_item(found.size())) found.push_back(value<Item>());
        found.shrink_to_fit();  // so that AddressSanitizer sees a step past the end
        return found;
    }

    template <class Node>
    Node *node() {
        auto held = value<decltype(Node::val)>();
        if constexpr (std::is_constructible_v<Node, decltype(held)>) {
            return new Node(held);
        } else {
            Node *made = new Node();
            made->val = held;
            return made;
        }
    }

    // A tree comes a level at a time, with null for no child.
    template <class Node>
    Node *linked() {
        const char *start = at;
        Node *first = nullptr;
        if (takes("null")) return first;
        std::vector<Node **> places = {&first};
        for (size_t index = 0; has_item(index); ++index) {
            if (is_tree<Node *> && takes("null")) {
                if (index < places.size()) *places[index] = nullptr;
                continue;
            }
            require(index < places.size(), start);
            Node *made = *places[index] = node<Node>();
            if constexpr (is_tree<Node *>) places.insert(places.end(), {&made->left, &made->right});
            else places.push_back(&made->next);
        }
        return first;
    }

    template <class T>
    T value() {
        const char *start = at;
        if constexpr (std::is_same_v<T, bool>) {
            bool truth = takes("true") || takes("1");
            require((truth || takes("false") || takes("0")) && (*at == ',' || *at == ']'), start);
            return truth;
        } else if constexpr (std::is_same_v<T, char>) {
            std::string letter = *at == '"' ? text() : std::to_string(whole<int>());
            require(letter.size() == 1, start);
            return letter[0];
        } else if constexpr (is_whole<T>) {
            return whole<T>();
        } else if constexpr (std::is_floating_point_v<T>) {
            T number = (T)strtold(start, const_cast<char **>(&at));
            require(at != start, start);
            return std::is_same_v<T, double> ? (T)strtod(start, nullptr) : number;
        } else if constexpr (std::is_same_v<T, std::string>) {
            return text();
        } else if constexpr (std::is_same_v<T, std::string_view>) {
            return *new std::string(text());
        } else if constexpr (is_tree<T> || is_linked<T>) {
            return linked<std::remove_cv_t<std::remove_pointer_t<T>>>();
        } else if constexpr (std::is_pointer_v<T>) {
            using Item = std::remove_cv_t<std::remove_pointer_t<T>>;
            static_assert(!std::is_array_v<Item>, "a parameter with a fixed row length cannot be given an input");
            auto found = items<Item>();
            Item *array = new Item[found.size() + std::is_same_v<Item, char>]();  // A C string ends in a zero.
            std::copy(found.begin(), found.end(), array);
            return array;
        } else if constexpr (is_tuple<T>) {
            T parts{};
            size_t index = 0;
            auto fill = [&](auto &part) {
                require(has_item(index++), start);
                part = value<std::decay_t<decltype(part)>>();
            };
            std::apply([&](auto &...each) { (fill(each), ...); }, parts);
            require(!has_item(index), start);
            return parts;
        } else {
            static_assert(is_range<T> && !is_map<T>, "a parameter has a type that cannot be given an input");
            auto found = items<typename T::value_type>();
            if constexpr (std::is_same_v<T, decltype(found)>) return found;
            else return T(found.begin(), found.end());
        }
    }
};

inline std::string quoted_text(std::string_view letters) {
    std::string text = "\"";
    for (char letter : letters) {
        char escape[8];
        bool is_plain = (unsigned char)letter >= ' ' && letter != '"' && letter != '\\';
        text.append(escape, snprintf(escape, sizeof escape, is_plain ? "%c" : "\\u%04x", letter));
    }
    return text + '"';
}

// With the fewest digits that read back as the same number.
template <class Real>
std::string real_text(Real number) {
    if (!std::isfinite(number)) return number > 0 ? "Infinity" : number < 0 ? "-Infinity" : "NaN";
    char text[40];
    for (int digits = 0; digits < 17; ++digits) {
        snprintf(text, sizeof text, "%.*e", digits, (double)number);
        if ((Real)strtod(text, nullptr) == number) break;
    }
    return text;
}

template <class T>
std::string json(const T &value) {
    std::string text;
    auto add = [&](const std::string &item) { text += (text.empty() ? "" : ",") + item; };
    if constexpr (std::is_same_v<T, std::nullptr_t>) {
        return "null";
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, std::vector<bool>::reference>) {
        return value ? "true" : "false";
    } else if constexpr (std::is_same_v<T, char>) {
        return quoted_text({&value, 1});
    } else if constexpr (is_whole<T>) {
        for (T rest = value; rest || text.empty(); rest /= 10) text.insert(0, 1, '0' + abs((int)(rest % 10)));
        return value < 0 ? "-" + text : text;
    } else if constexpr (std::is_floating_point_v<T>) {
        return real_text(value);
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
        return quoted_text(value);
    } else if constexpr (is_tree<T> || is_linked<T>) {
        if (!value) return "null";
        std::vector<T> nodes = {value};
        for (size_t index = 0; index < nodes.size(); ++index) {
            if (T node = nodes[index]) {
                if constexpr (is_tree<T>) nodes.insert(nodes.end(), {node->left, node->right});
                else nodes.push_back(node->next);
            }
        }
        while (!nodes.back()) nodes.pop_back();
        for (T node : nodes) add(node ? judge::json(node->val) : "null");
        return "[" + text + "]";
    } else if constexpr (is_map<T>) {
        for (auto &[key, item] : value) {
            std::string name = judge::json(key);
            add((name[0] == '"' ? name : quoted_text(name)) + ":" + judge::json(item));
        }
        return "{" + text + "}";
    } else if constexpr (is_range<T>) {
        for (const typename T::value_type &item : value) add(judge::json(item));
        return "[" + text + "]";
    } else if constexpr (is_tuple<T>) {
        std::apply([&](auto &...parts) { (add(judge::json(parts)), ...); }, value);
        return "[" + text + "]";
    } else if constexpr (is_residue<T>) {
        return judge::json(T(value).val());
    } else {
        static_assert(is_printable<T> && !std::is_pointer_v<T>, "the result has a type that cannot be shown");
        std::ostringstream printed;
        printed << value;
        return quoted_text(printed.str());
    }
}

}  // namespace dpv::judge
