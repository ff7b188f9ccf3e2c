// Stands above a user's C++ function, and calls it for each case.
#include "values.hpp"

const char *dpv_next();
void dpv_answer(const char *text);
void dpv_call(dpv::judge::Arguments &given);  // It is written below the user's code.

namespace dpv::judge {

// For the calling code, since a program may `#define int long long`.
using Int = int;
using Long = long long;
using Real = double;

// `observe` is shown the result before it is sent.
template <class Call, class Observer>
void answer_with(Call call, Observer observe) {
    std::string text = "null";
    if constexpr (std::is_void_v<decltype(call())>) {
        call();
    } else {
        auto result = call();
        observe(result);
        text = judge::json(result);
    }
    std::cout.flush();
    dpv_answer(text.c_str());
}

}  // namespace dpv::judge

int main() {
    for (;;) {
        dpv::judge::Arguments given(dpv_next());
        dpv_call(given);
    }
}

#define main dpv_their_main
