// Who is in a triangle inside their community. Triangles are never counted, and no row is stored.
//
// Twins settle most members at once. For the rest, an edge is searched only while one of its ends
// is still in doubt, and from its dearer end by reading the cheaper row (Chiba and Nishizeki 1985),
// so a hub's row is read once. A search settles all three corners of each triangle that it meets,
// so on a dense graph few searches are made.

#include "score/triangles.hpp"

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <utility>

#include "model/each_class.hpp"
#include "score/inner_arcs.hpp"

namespace circlet::detail {
namespace {

enum class corner : std::uint8_t { impossible, in_doubt, found };

/// Threads only ever turn `in_doubt` into `found`, so the outcome does not depend on their timing.
class corners {
public:
    corners(const class_shares& shares, std::span<const member_degree> degrees)
        : states_(degrees.size()), community_in_doubt_(shares.community_count(), false) {
        for (index_type part = 0; part < degrees.size(); ++part) {
            if (degrees[part].inner_neighbours < 2) continue;
            set(part, degrees[part].meets_twins ? corner::found : corner::in_doubt);
            if (!degrees[part].meets_twins)
                community_in_doubt_[shares.all()[part].community] = true;
        }
    }

    [[nodiscard]] corner operator[](index_type part) const noexcept {
        return states_[part].load(std::memory_order_relaxed);
    }

    /// Writing only what changes keeps the cache lines shared between threads.
    void mark_found(index_type part) noexcept {
        if ((*this)[part] != corner::found) set(part, corner::found);
    }

    [[nodiscard]] bool worth_searching(index_type from, index_type to) const noexcept {
        return std::min((*this)[from], (*this)[to]) == corner::in_doubt;
    }

    /// Whether any of these shares is in a community where somebody was in doubt at the start.
    [[nodiscard]] bool can_matter(std::span<const share> parts) const {
        return std::any_of(parts.begin(), parts.end(),
                           [&](share part) { return community_in_doubt_[part.community]; });
    }

private:
    void set(index_type part, corner state) noexcept {
        states_[part].store(state, std::memory_order_relaxed);
    }

    std::vector<std::atomic<corner>> states_;
    std::vector<bool> community_in_doubt_;
};

class triangle_search {
public:
    triangle_search(const row_source& rows, const class_shares& shares, corners& known)
        : rows_(rows),
          shares_(shares),
          known_(known),
          reader_(rows, shares),
          reached_from_(shares.all().size(), no_index) {}

    /// Searches the edges from a class to cheaper ones.
    void search_around(index_type twin_class) {
        if (!known_.can_matter(shares_[twin_class])) return;
        arcs_.clear();
        reader_.read(twin_class, [&](const inner_arc& arc) {
            arcs_.push_back(arc);
            reached_from_[arc.to] = arc.from;
        });

        const auto own_cost = cost(twin_class);
        index_type searched = no_index;
        for (const inner_arc& arc : arcs_) {
            if (arc.to_class == searched || !known_.worth_searching(arc.from, arc.to) ||
                cost(arc.to_class) > own_cost) {
                continue;
            }
            close_triangles(arc.to_class);
            searched = arc.to_class;
        }
        for (const inner_arc& arc : arcs_) reached_from_[arc.to] = no_index;
    }

private:
    [[nodiscard]] std::pair<std::uint64_t, index_type> cost(index_type twin_class) const {
        return {rows_.work(twin_class) + shares_[twin_class].size(), twin_class};
    }

    /// The ends of an inner arc share a community, so one share reached both, if any did.
    void close_triangles(index_type neighbour) {
        reader_.read(neighbour, [&](const inner_arc& arc) {
            if (reached_from_[arc.to] == no_index || reached_from_[arc.from] == no_index) return;
            for (const index_type part : {reached_from_[arc.to], arc.from, arc.to}) {
                known_.mark_found(part);
            }
        });
    }

    const row_source& rows_;
    const class_shares& shares_;
    corners& known_;
    inner_arc_reader reader_;
    std::vector<inner_arc> arcs_;
    buffer<index_type> reached_from_;
};

}  // namespace

std::vector<bool> find_triangles(const row_source& rows, const class_shares& shares,
                                 std::span<const member_degree> degrees, const workers& pool) {
    corners known(shares, degrees);
    for_each_class(
        rows, pool, [&] { return triangle_search(rows, shares, known); },
        [](index_type twin_class, triangle_search& search) { search.search_around(twin_class); });

    std::vector<bool> found(degrees.size());
    for (index_type part = 0; part < found.size(); ++part) {
        found[part] = known[part] == corner::found;
    }
    return found;
}

}  // namespace circlet::detail
