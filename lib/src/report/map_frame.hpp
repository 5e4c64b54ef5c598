#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/weighted_edge.hpp>

#include "report/layout.hpp"
#include "report/maps.hpp"

namespace circlet::detail {

/// Up to this many, there is room for longer and larger labels.
inline constexpr std::size_t few_communities = 8;

/// What both maps are drawn on: a labelled disc for each of the largest communities, and one for
/// the members who are alone.
class map_frame {
public:
    /// `cover` is the share of the picture for the discs. With `hollow`, no label goes inside one.
    map_frame(const roster& shown, const map_format& format, double cover, bool hollow);

    struct island {
        disc area;
        /// `no_index` for the members who are alone.
        index_type rank;
        std::vector<index_type> members;
        std::vector<std::string> name;
    };

    [[nodiscard]] std::span<const island> islands() const noexcept { return islands_; }
    /// Between neighbours, by their places among the islands.
    [[nodiscard]] std::span<const weighted_edge> links() const noexcept { return links_; }

    [[nodiscard]] static std::string_view colour(const island& place);
    /// Where the page opens its community.
    [[nodiscard]] std::string address(const island& place) const;
    /// The disc and its label, which with `content` inside lead to the community on the page.
    [[nodiscard]] markup draw(const island& place, const markup& content = {}) const;
    /// The whole picture. Below it go `notes`, and a word on any communities that are left out.
    [[nodiscard]] markup finish(std::string_view title, const markup& content,
                                std::vector<std::string> notes) const;

private:
    void choose_islands();
    void link_neighbours();
    [[nodiscard]] std::string size_text(const island& place) const;
    [[nodiscard]] point label_size(const island& place) const;
    [[nodiscard]] markup draw_label(const island& place) const;

    const roster& shown_;
    map_format format_;
    layout_options layout_;
    std::vector<island> islands_;
    std::vector<weighted_edge> links_;
};

/// Lines between `places`, whose width grows with their weight up to `widest`.
[[nodiscard]] markup draw_edges(std::span<const weighted_edge> edges, std::span<const point> places,
                                double widest, double opacity);

[[nodiscard]] markup draw_dot(point at, double radius, const markup& content = {});

/// Gives text a white edge, so that it can be read over lines.
[[nodiscard]] markup with_halo(const markup& labels);

}  // namespace circlet::detail
