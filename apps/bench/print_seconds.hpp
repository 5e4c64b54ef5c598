#pragma once

#include <chrono>
#include <iostream>

/// The result outlives the timing, so that freeing it is not counted.
template <class Call>
void print_seconds(const Call& call) {
    const auto start = std::chrono::steady_clock::now();
    [[maybe_unused]] const auto result = call();
    std::cout << std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}
