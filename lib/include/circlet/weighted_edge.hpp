#pragma once

#include <circlet/partition.hpp>

namespace circlet {

/// An edge between two members, with `source <= target`.
struct weighted_edge {
    index_type source;
    index_type target;
    double weight;
};

}  // namespace circlet
