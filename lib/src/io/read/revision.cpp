#include "io/read/revision.hpp"

#include <utility>

#include "io/read/id_review.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// Adds the revised `ids` to `revised`, and gives the index of each there, or `no_index`.
buffer<index_type> add_revised(const name_table& ids, const id_review& review,
                               name_index& revised) {
    buffer<index_type> places(ids.size());
    for (std::size_t id = 0; id < ids.size(); ++id) {
        const std::string_view text = review.revised(ids[id]);
        places[id] = text.empty() ? no_index : revised.add_checked(text);
    }
    return places;
}

}  // namespace

revision::revision(const input_paths& paths, const read_options& options, const workers& pool)
    : options_(options), pool_(pool) {
    if (paths.begin() == paths.end()) throw option_error("no input is given");
    place_ = *paths.begin() == "-" ? "standard input" : paths.begin()->native();
    if (const auto others = paths.end() - paths.begin() - 1; others > 0)
        place_ += fmt::format(" and {} more", others);
}

circle_set revision::finish(circle_collector circles, std::string_view group) const {
    const id_review members(circles.members(), options_, pool_);
    id_review names(circles.names(), options_, pool_);
    circle_set read = std::move(circles).finish(pool_);
    names.keep_variants_within_owners(read);
    names.mention(place_, group);
    members.mention(place_, "member");
    if (!members.changes_any() && !names.changes_any()) return read;

    circle_collector revised;
    const buffer<index_type> places = add_revised(read.members(), members, revised.members());
    revised.owners().add_all(read.owners());
    for (std::size_t circle = 0; circle < read.circle_count(); ++circle) {
        const std::string_view name = names.revised(read.name_of(circle));
        if (name.empty() && !read.name_of(circle).empty()) continue;
        revised.add_copy(read, circle, name, [&](index_type member) { return places[member]; });
    }
    return std::move(revised).finish(pool_);
}

cascade_set revision::finish(cascade_collector cascades, bool dated) const {
    const id_review members(cascades.members(), options_, pool_);
    const id_review names(cascades.names(), options_, pool_);
    cascade_set read = std::move(cascades).finish(dated, pool_);
    names.mention(place_, "cascade");
    members.mention(place_, "member");
    if (!members.changes_any() && !names.changes_any()) return read;

    cascade_collector revised;
    const buffer<index_type> places = add_revised(read.members(), members, revised.members());
    for (std::size_t cascade = 0; cascade < read.cascade_count(); ++cascade) {
        const std::string_view name = names.revised(read.name_of(cascade));
        if (name.empty() && !read.name_of(cascade).empty()) continue;
        const index_type copy =
            revised.add_cascade(name.empty() ? no_index : revised.names().add_checked(name));
        const std::span<const index_type> adopters = read.adopters_of(cascade);
        for (std::size_t at = 0; at < adopters.size(); ++at) {
            if (places[adopters[at]] != no_index)
                revised.add_adoption(copy, places[adopters[at]], read.times_of(cascade)[at]);
        }
    }
    return std::move(revised).finish(dated, pool_);
}

void revision::revise(graph_collector& graph) const {
    const id_review review(graph.vertices(), options_, pool_);
    review.mention(place_, "member");
    if (!review.changes_any()) return;
    name_index revised;
    const buffer<index_type> places = add_revised(graph.vertices().names(), review, revised);
    graph.rename(std::move(revised), places);
}

void revision::require_some(std::size_t count, std::string_view contents) const {
    if (count == 0)
        throw located_error(place_, fmt::format("it is empty: there are no {} in it", contents));
}

}  // namespace circlet::detail
