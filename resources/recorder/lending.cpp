// The hooks round code that is not rewritten. What it is handed is compared with its shadow when the statement ends.
#include "runtime.hpp"

namespace dpv {
namespace {

struct Touched {
    int site;
    bool is_input;
    Cell cell;
    Container *container;
    Address object;
};

DPV_LASTING(lent, std::vector<Touched>)

}  // namespace

// Something that is handed to code that is not rewritten. `more` is 1 if it is read into, as by `cin`.
void touch(const Hook &hook, Address object, const Type *type) {
    Container *container = container_of(object, type);
    Cell cell = type ? cell_at(object, type->size) : Cell();
    if (Address pointer = container ? nullptr : pointer_in(object, type)) container = cell_at(pointer, 1).container;
    if (cell) look(cell);
    // memset and fill may run on into the next row.
    while (container && container->type->kind == Kind::Array && container->parent &&
           container->parent->type->kind == Kind::Array) {
        container = container->parent;
    }
    auto &touched = lent();
    if (container && !touched.empty() && touched.back().container == container && touched.back().site == hook.site)
        container = nullptr;
    if (container && container->type->nature != Nature::Plain) container->root().is_used = true;  // It is no fill.
    if (container) watch(*container);
    if (container || cell)
        touched.push_back({hook.site, hook.more != 0, cell, container, container ? container->object : nullptr});
}

// A container that is about to be swapped, or overwritten with a copy of another.
void renew(const Hook &hook, Address object, const Type *type) {
    Container *container = container_of(object, type);
    bool is_own = container && !container->parent && container->type->kind != Kind::Vector;
    if (is_own) renewed(*container);
    if (is_own || !container || container->parent) touch(hook, object, type);
}

Watch::Watch() : first(-1) {
    if (dpv_busy || !live) return;
    Busy busy;
    first = lent().size();
}

Watch::~Watch() {
    if (first == size_t(-1) || !live) return;
    Busy busy;
    auto &touched = lent();
    for (size_t at = first; at < touched.size(); ++at) {
        auto [site, is_input, cell, container, object] = touched[at];
        if (cell && (cell.container->is_map() || size_t(cell.key) < cell.container->count))
            compare(site, cell, is_input && !container);
        if (!container) continue;
        // A vector may have been given another's buffer.
        Container *now = container->is_alive && container->type->kind == Kind::Vector
                             ? container_at(object, *container->type)
                             : container;
        if (now->is_alive) compare(site, *now);
        --container->watchers;
    }
    touched.resize(first);
}

}  // namespace dpv
