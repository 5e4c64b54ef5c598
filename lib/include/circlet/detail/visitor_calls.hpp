#pragma once

#include <concepts>
#include <type_traits>

#include <boost/range/irange.hpp>

#include <circlet/events.hpp>
#include <circlet/visitor.hpp>

namespace circlet::detail {

/// Detects a visitor's handlers by name: in a class derived from both the visitor and this one, a
/// name that both declare is ambiguous. A handler with wrong parameters is thus a compile error.
struct handler_names {
    int initialize_vertex, start_level, move_vertex, finish_sweep, finish_level, advance,
        finish_vertex;
};
template <class Visitor>
struct name_probe : Visitor, handler_names {};

/// Calls those handlers that a visitor has. `Subject` is their second argument.
template <class Visitor, class Vertex, class Subject>
class visitor_calls {
    using plain_visitor = std::remove_const_t<Visitor>;
    static_assert(std::derived_from<plain_visitor, default_louvain_visitor>,
                  "a visitor must derive from circlet::default_louvain_visitor");

    using level = level_view<Vertex>;
    using probe = std::conditional_t<std::is_final_v<plain_visitor>, handler_names,
                                     name_probe<plain_visitor>>;

    // clang-format off
#define CIRCLET_FIND_HANDLER(name, Event)                                                         \
    static constexpr bool has_##name =                                                            \
        requires(Visitor& visitor, std::add_const_t<Event>& event, const Subject& subject) {      \
            visitor.name(event, subject);                                                         \
        };                                                                                        \
    static_assert(has_##name || requires { &probe::name; },                                       \
                  "the visitor's " #name " must be public and take the event and the graph, each " \
                  "by value or by const reference; on a const visitor it must be const")
    // clang-format on

public:
    CIRCLET_FIND_HANDLER(initialize_vertex, Vertex);
    CIRCLET_FIND_HANDLER(start_level, level);
    CIRCLET_FIND_HANDLER(move_vertex, move_event);
    CIRCLET_FIND_HANDLER(finish_sweep, sweep_event);
    CIRCLET_FIND_HANDLER(finish_level, level);
    CIRCLET_FIND_HANDLER(advance, progress_event);
    CIRCLET_FIND_HANDLER(finish_vertex, Vertex);
#undef CIRCLET_FIND_HANDLER

    visitor_calls(Visitor& visitor, const Subject& subject)
        : visitor_(visitor), subject_(subject) {}

    template <class Vertices>
    void initialize_vertices([[maybe_unused]] const Vertices& all) const {
        if constexpr (has_initialize_vertex) {
            for (const Vertex v : all) visitor_.initialize_vertex(v, subject_);
        }
    }

    template <class Vertices>
    void finish_vertices([[maybe_unused]] const Vertices& all) const {
        if constexpr (has_finish_vertex) {
            for (const Vertex v : all) visitor_.finish_vertex(v, subject_);
        }
    }

    /// The other events, for the compiled code. They refer to this object and to `member_of`.
    [[nodiscard]] event_handlers handlers([[maybe_unused]]
                                          typename level::member_function member_of) const {
        event_handlers erased;
        if constexpr (has_start_level) {
            erased.start_level = [this, member_of](const level_event& event) {
                visitor_.start_level(level(event, member_of), subject_);
            };
        }
        if constexpr (has_move_vertex) {
            erased.move_vertex = [this](const move_event& move) {
                visitor_.move_vertex(move, subject_);
            };
        }
        if constexpr (has_finish_sweep) {
            erased.finish_sweep = [this](const sweep_event& sweep) {
                return decision_of([&] { return visitor_.finish_sweep(sweep, subject_); });
            };
        }
        if constexpr (has_finish_level) {
            erased.finish_level = [this, member_of](const level_event& event) {
                return decision_of(
                    [&] { return visitor_.finish_level(level(event, member_of), subject_); });
            };
        }
        if constexpr (has_advance) {
            erased.advance = [this](const progress_event& progress) {
                return decision_of([&] { return visitor_.advance(progress, subject_); });
            };
        }
        return erased;
    }

private:
    template <class Call>
    static control decision_of(const Call& call) {
        using result = decltype(call());
        if constexpr (std::same_as<result, control>) {
            return call();
        } else {
            static_assert(
                std::is_void_v<result>,
                "finish_sweep, finish_level and advance must return void or circlet::control");
            call();
            return control::proceed;
        }
    }

    Visitor& visitor_;
    const Subject& subject_;
};

template <class Visitor>
concept visitor_type = std::derived_from<std::remove_cvref_t<Visitor>, default_louvain_visitor>;

/// Returns `search(handlers)`, watched by a visitor whose vertices are the indices of members.
template <class Visitor, class Subject, class Search>
auto visit_members(Visitor& visitor, const Subject& subject, std::size_t member_count,
                   const Search& search) {
    const auto members = boost::irange(static_cast<index_type>(member_count));
    const auto member_of = [](index_type member) { return member; };
    const visitor_calls<Visitor, index_type, Subject> calls(visitor, subject);
    calls.initialize_vertices(members);
    auto found = search(calls.handlers(member_of));
    calls.finish_vertices(members);
    return found;
}

}  // namespace circlet::detail
