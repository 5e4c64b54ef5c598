#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

#include <circlet/cascade_network.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/named_graph.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// What communities are found from: circles or cascades with the way to weigh them, a graph of
/// ties, or both. Circles and cascades are both *groups* here. It is immutable and cheap to copy.
class evidence {
public:
    evidence(circle_set circles, induce_options weighing = {});
    evidence(cascade_set cascades, cascade_options weighing = {});
    /// Ties alone, with no groups.
    explicit evidence(named_graph ties);

    /// The same groups, mixed with `ties` so that the groups have `share` of the weight. `ties`
    /// holds the members of the groups at the same indices, as `align` arranges.
    [[nodiscard]] evidence mixed_with(named_graph ties, double share) const;
    /// The same members, weighing and ties, with only the groups that are `kept`.
    [[nodiscard]] evidence with_groups(const std::vector<bool>& kept) const;
    /// The same evidence, with its circles weighed in another way.
    [[nodiscard]] evidence weighed_by(induce_options weighing) const;

    /// The graph to cluster. `limits` count where the weighing sets none of its own.
    [[nodiscard]] network induce(const run_limits& limits = {}) const;

    /// The id of each member of that graph: those of the groups, then any known only by their ties.
    [[nodiscard]] const name_table& members() const noexcept;

    [[nodiscard]] std::size_t group_count() const noexcept;
    /// Each once.
    [[nodiscard]] std::span<const index_type> members_of(std::size_t group) const noexcept;
    [[nodiscard]] std::string_view name_of(std::size_t group) const;
    /// Empty where there is no owner, as for any cascade.
    [[nodiscard]] std::string_view owner_of(std::size_t group) const;
    /// "circle" or "cascade".
    [[nodiscard]] std::string_view group_noun() const noexcept {
        return cascades_ ? "cascade" : "circle";
    }

    /// Each is null unless the evidence has that part.
    [[nodiscard]] const circle_set* circles() const noexcept { return circles_.get(); }
    [[nodiscard]] const cascade_set* cascades() const noexcept { return cascades_.get(); }
    [[nodiscard]] const named_graph* ties() const noexcept { return ties_.get(); }

    [[nodiscard]] const induce_options& circle_weighing() const noexcept { return for_circles_; }
    [[nodiscard]] const cascade_options& cascade_weighing() const noexcept { return for_cascades_; }
    /// The groups' share of the weight, where there are ties too.
    [[nodiscard]] double share() const noexcept { return share_; }

private:
    std::shared_ptr<const circle_set> circles_;
    std::shared_ptr<const cascade_set> cascades_;
    std::shared_ptr<const named_graph> ties_;
    induce_options for_circles_;
    cascade_options for_cascades_;
    double share_ = 1.0;
};

/// Evidence of the same shape that means nothing: circles as by `shuffle_circles`, cascades as by
/// `shuffle_times`. Throws `option_error` if it has ties.
[[nodiscard]] evidence shuffle_evidence(const evidence& given, std::uint64_t seed = 0);

}  // namespace circlet
