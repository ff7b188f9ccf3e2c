// Stands above a program that is built with libc++: the names of GCC's library that contest code uses.
#pragma once
#include <numeric>  // It has a __gcd of its own, which refuses signed numbers.

#define __gcd dpv_gcd

namespace std {

template <class Whole>
constexpr Whole __gcd(Whole first, Whole second) {
    return second == 0 ? first : std::__gcd<Whole>(second, first % second);
}

template <class Whole>
constexpr Whole __lg(Whole whole) {
    return 63 - __builtin_clzll(whole);
}

}  // namespace std
