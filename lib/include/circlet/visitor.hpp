#pragma once

#include <functional>
#include <utility>

#include <circlet/events.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// The base of a visitor, for Louvain and Leiden alike. Give the derived class any of these:
///
///     initialize_vertex(vertex, g)     for each vertex, before the search
///     start_level(level_view, g)
///     move_vertex(move_event, g)
///     finish_sweep(sweep_event, g)     may return control::stop
///     finish_level(level_view, g)      may return control::stop
///     advance(progress_event, g)       may return control::stop
///     finish_vertex(vertex, g)         for each vertex, once the community map is written
///
/// Handlers run on the calling thread, in the same order for any number of threads. One that is
/// left out costs nothing, and one that cannot be called as above does not compile. The visitor is
/// not copied, so it may keep its findings in its own members.
struct default_louvain_visitor {};

/// A level of the hierarchy, as seen from the caller's vertices. It lasts until the handler
/// returns.
template <class Vertex>
class level_view : public level_event {
public:
    using member_function = std::function<index_type(const Vertex&)>;

    level_view(const level_event& event, member_function member_of)
        : level_event(event), member_of_(std::move(member_of)) {}

    /// The node of this level that holds `v`, as a `move_event` names it.
    [[nodiscard]] index_type node_of(const Vertex& v) const { return nodes[member_of_(v)]; }

    /// The current community of `v`. The result numbers the communities differently.
    [[nodiscard]] index_type community_of(const Vertex& v) const { return communities[node_of(v)]; }

private:
    member_function member_of_;
};

}  // namespace circlet
