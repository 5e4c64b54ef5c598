#pragma once

#include <string>
#include <string_view>

#include <circlet/read.hpp>

#include "model/cascade_collector.hpp"
#include "model/circle_collector.hpp"
#include "model/graph_collector.hpp"

namespace circlet::detail {

/// The last step of reading, in any format. It refuses inputs that held nothing, and subjects the
/// ids to an `id_review`.
class revision {
public:
    revision(const input_paths& paths, const read_options& options, const workers& pool);

    /// `group` is what messages call a circle.
    [[nodiscard]] circle_set finish(circle_collector circles, std::string_view group) const;
    [[nodiscard]] cascade_set finish(cascade_collector cascades, bool dated) const;
    void revise(graph_collector& graph) const;

    /// Throws `input_error` if `count` is 0. `contents` is a plural, as in "members".
    void require_some(std::size_t count, std::string_view contents) const;

private:
    /// What messages call the inputs.
    std::string place_;
    const read_options& options_;
    const workers& pool_;
};

}  // namespace circlet::detail
