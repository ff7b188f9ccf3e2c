// Stands in for C++23's `this auto&& self` on an older compiler: it hands a lambda itself, as its first argument.
template <class Lambda>
struct DpvRecursive {
    mutable Lambda body;

    template <class... Arguments>
    decltype(auto) operator()(Arguments &&...arguments) const {
        return body(*this, static_cast<Arguments &&>(arguments)...);
    }
};

template <class Lambda>
DpvRecursive<Lambda> dpv_recursive(Lambda body) {
    return {body};
}
