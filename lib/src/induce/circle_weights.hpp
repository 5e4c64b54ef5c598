#pragma once

// How a pair is weighed. A measure says what each shared circle adds, and turns the sum into a
// weight, given how many circles each of the two is in. Each is symmetric to the last bit.

#include <algorithm>
#include <cmath>

#include <circlet/partition.hpp>

namespace circlet::detail {

struct counts_circles {
    using sum_type = index_type;
    static sum_type amount(index_type /*circle_size*/) noexcept { return 1; }
};

struct jaccard_weight : counts_circles {
    static double weigh(double shared, double a, double b) noexcept {
        return shared / (a + b - shared);
    }
};

struct cosine_weight : counts_circles {
    static double weigh(double shared, double a, double b) noexcept {
        return shared / std::sqrt(a * b);
    }
};

struct overlap_weight : counts_circles {
    static double weigh(double shared, double a, double b) noexcept {
        return shared / std::min(a, b);
    }
};

struct count_weight : counts_circles {
    static double weigh(double shared, double /*a*/, double /*b*/) noexcept { return shared; }
};

/// Newman (2001), for collaboration networks.
struct newman_weight : count_weight {
    using sum_type = double;
    static sum_type amount(index_type circle_size) noexcept {
        return 1.0 / std::max<index_type>(circle_size - 1, 1);
    }
};

}  // namespace circlet::detail
