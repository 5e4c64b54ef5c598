#pragma once

#include <optional>

#include "io/read/input_files.hpp"
#include "model/cascade_collector.hpp"

namespace circlet::detail {

struct cascade_reading {
    cascade_collector cascades;
    /// Whether the times are dates, once there is any time.
    std::optional<bool> dated;
};

/// Reads a table of cascades or NetInf's format. False if the file turns out to be of another kind
/// that lay in the same folder.
bool read_cascade_file(input_file& file, cascade_reading& reading);

}  // namespace circlet::detail
