#pragma once

#include <circlet/network.hpp>

namespace circlet {

struct mix_options {
    /// The circles' share of the total weight, from 0 to 1.
    double share = 0.2;
    /// 0: one for each core.
    unsigned threads = 0;
};

/// Both layers as one graph, each scaled to its share of the total weight. A member has the same
/// index in both, and either may have more members than the other; `read_graph` numbers ties so.
/// Ties tell twins apart, so a pass over the rows costs every edge that the circles induce.
[[nodiscard]] network mix_networks(const network& circles, const network& ties,
                                   const mix_options& options = {});

}  // namespace circlet
