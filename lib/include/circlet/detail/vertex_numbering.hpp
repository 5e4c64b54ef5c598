#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <circlet/partition.hpp>

namespace circlet {

struct cluster_options;

namespace detail {

/// The compiled code numbers its members 0, 1, 2 and so on, but the indices of a caller's graph may
/// have gaps, as those of a `filtered_graph` do. Members are the vertices in order of index.
class vertex_numbering {
public:
    /// Throws `input_error` unless `indices` are distinct and below `bound`.
    vertex_numbering(std::span<const std::size_t> indices, std::size_t bound);

    [[nodiscard]] std::size_t member_count() const noexcept { return member_count_; }
    [[nodiscard]] bool has_gaps() const noexcept { return !members_.empty(); }

    [[nodiscard]] index_type member_of(std::size_t index) const noexcept {
        return has_gaps() ? members_[index] : static_cast<index_type>(index);
    }

    /// The same options, with each vector by member instead of by vertex index.
    [[nodiscard]] cluster_options by_member(cluster_options by_index) const;
    [[nodiscard]] partition by_member(partition by_index) const;

    /// The inverse, with `no_index` in the gaps.
    [[nodiscard]] partition by_index(partition by_member) const;

private:
    template <class T>
    void close_gaps(std::vector<T>& values, const char* name) const;

    std::size_t member_count_;
    /// By vertex index. Empty when there is no gap.
    std::vector<index_type> members_;
};

}  // namespace detail
}  // namespace circlet
