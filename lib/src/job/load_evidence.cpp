#include "job/load_evidence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

#include <circlet/error.hpp>
#include <circlet/mix_networks.hpp>

#include "induce/measures.hpp"
#include "job/forecast.hpp"

namespace circlet::detail::jobs {
namespace {

cascade_options ask_cascade_weights(const job& work, std::optional<double> theta) {
    const arguments& args = work.args();
    args.refuse({"egos", "max_circle_size", "exact"},
                compose("is for circles, and has no effect with {}", setting{"cascades"}));
    cascade_options options{.theta = theta ? *theta : args.number("theta", 0.0),
                            .weight = args.choice<cascade_weight>(
                                "weight", {{"rank", cascade_weight::rank},
                                           {"decay", cascade_weight::decay},
                                           {"consecutive", cascade_weight::consecutive}})};
    options.window = args.count("window", options.window, 1, max_id_count);
    if (options.weight == cascade_weight::rank) {
        args.refuse({"tau"}, compose("has no effect without {} or {}", setting{"weight", "decay"},
                                     setting{"weight", "consecutive"}));
    }
    if (args.has("max_pair_work")) options.max_pair_work = args.number("max_pair_work", 0.0);
    options.tau = args.duration("tau");
    return work.limited(options);
}

std::string repeats_note(std::size_t repeat_count, std::string_view noun) {
    if (repeat_count == 0) return {};
    return fmt::format("; {} counted once", counted(repeat_count, noun));
}

void describe_cascades(job& work, const cascade_set& cascades, const cascade_options& weights) {
    summary& record = work.record();
    record.set("members", cascades.member_count());
    record.set("cascades", cascades.cascade_count());
    record.set("adoptions", cascades.adoption_count());
    record.set("repeats", cascades.repeat_count());
    work.say(fmt::format("Read {} in {}{}.", counted(cascades.member_count(), "member"),
                         counted(cascades.cascade_count(), "cascade"),
                         repeats_note(cascades.repeat_count(), "repeated adoption")));
    if (weights.weight == cascade_weight::rank || weights.tau != 0) return;
    const double tau = default_tau(cascades);
    record.set("options/tau", tau);
    work.say(fmt::format("Tau is {:.6g}{}: nine in ten gaps between adoptions are within it.", tau,
                         cascades.dated() ? " seconds" : ""));
}

circle_set without_egos(job& work, const circle_set& circles) {
    const job::phase reading = work.begin("read");
    if (circles.owners().empty()) work.warn("no circle has an owner, so no ego was dropped");
    circle_set others = circles.without_owners();
    work.record().set("egos_dropped", circles.member_count() - others.member_count());
    return others;
}

evidence load_circles_or_cascades(job& work, const evidence_request& request) {
    if (request.cascade_weights) {
        cascade_set cascades = load_cascades(work, request.input);
        describe_cascades(work, cascades, *request.cascade_weights);
        return {std::move(cascades), *request.cascade_weights};
    }
    circle_set circles = load_circles(work, request.input);
    if (request.drop_egos) circles = without_egos(work, circles);
    describe_circles(work, circles, request.circle_weights);
    return {std::move(circles), request.circle_weights};
}

named_graph load_ties(job& work, const source& ties, const name_table& members,
                      const name_table& dropped) {
    named_graph graph = load_aligned_graph(work, ties, members, dropped);
    const std::size_t added = graph.names.size() - members.size();
    work.record().set("ties/members", graph.listed_vertices);
    work.record().set("ties/added_members", added);
    work.record().set("ties/repeats", graph.repeat_count);
    work.say(fmt::format("Read the ties of {}, {} of them known only by their ties.",
                         counted(graph.listed_vertices, "member"), grouped(added)));
    if (added == graph.listed_vertices) {
        work.warn(compose("nobody in {} is in the other input; do the two use the same ids?",
                          setting{"graph"}));
    }
    return graph;
}

circle_weight ask_measure(const arguments& args) {
    std::array<std::string_view, similarity_measures.size()> names;
    std::ranges::transform(similarity_measures, names.begin(), &similarity_measure::name);
    return static_cast<circle_weight>(args.choose("weight", names));
}

}  // namespace

induce_options ask_circle_weights(const job& work, std::optional<double> theta) {
    const arguments& args = work.args();
    // A job that can choose has asked for that already, and starts from the default.
    const bool is_automatic = args.typed("weight") == "auto";
    if (is_automatic && !args.was_asked("weight")) {
        args.refuse(
            {"weight"},
            "auto is only for detect and report; run detect, and give the weight that it chooses");
    }
    const induce_options options{
        .theta = theta ? *theta : args.number("theta", 0.0),
        .weight = is_automatic ? circle_weight::jaccard : ask_measure(args),
        .max_circle_size = args.count("max_circle_size", 0),
        .max_pair_work = args.number("max_pair_work", induce_options().max_pair_work),
        .exact = args.flag("exact")};
    return work.limited(options);
}

bool ask_drop_egos(const job& work, bool by_default) {
    if (by_default) return work.args().choice<bool>("egos", {{"drop", true}, {"keep", false}});
    return work.args().choice<bool>("egos", {{"keep", false}, {"drop", true}});
}

source ask_circle_source(const job& work, std::string_view name) {
    if (!work.args().has(name)) {
        throw option_error("no circles were given; name a file, a folder, or - for standard input");
    }
    return ask_source(work, name);
}

evidence_request ask_evidence(const job& work, std::string_view circles,
                              std::optional<double> theta) {
    const arguments& args = work.args();
    evidence_request request;
    if (args.has("cascades")) {
        if (args.has(circles)) {
            throw option_error(
                compose("{0} would be read as circles, which cannot be combined with {1}; give {1} "
                        "for each file of cascades",
                        source{args.input(circles)}.title(), setting{"cascades"}));
        }
        request.input = ask_source(work, "cascades");
        request.cascade_weights = ask_cascade_weights(work, theta);
    } else {
        request.input = ask_circle_source(work, circles);
        args.refuse_without({"tau", "window"}, {"cascades"});
        request.drop_egos = ask_drop_egos(work);
        request.circle_weights = ask_circle_weights(work, theta);
    }
    request.ties = ask_graph(work);
    return request;
}

evidence_request ask_mixed_evidence(const job& work) {
    evidence_request request = ask_evidence(work);
    if (!request.ties.given()) {
        work.args().refuse_without({"mix"}, {"graph"});
    } else {
        request.mix = work.args().number("mix", mix_options().share, zero_to_one);
    }
    return request;
}

void describe_circles(job& work, const circle_set& circles, const induce_options& weights) {
    summary& record = work.record();
    record.set("members", circles.member_count());
    record.set("circles", circles.circle_count());
    record.set("memberships", circles.membership_count());
    record.set("repeats", circles.repeat_count());
    const std::size_t empty = circles.empty_circle_count();
    record.set("empty_circles", empty);
    work.say(fmt::format("Read {} in {}{}{}.", counted(circles.member_count(), "member"),
                         counted(circles.circle_count(), "circle"),
                         empty == 0 ? "" : fmt::format(" ({} empty)", grouped(empty)),
                         repeats_note(circles.repeat_count(), "repeated membership")));
    if (weights.max_circle_size == 0) return;
    std::size_t left_out = 0;
    for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
        left_out += circles.members_of(circle).size() > weights.max_circle_size ? 1 : 0;
    }
    record.set("circles_left_out", left_out);
    work.say(fmt::format("Left out {} of more than {}.", counted(left_out, "circle"),
                         counted(weights.max_circle_size, "member")));
}

loaded_evidence load_evidence(job& work, const evidence_request& request) {
    loaded_evidence loaded{load_circles_or_cascades(work, request), compact_graph()};
    if (request.ties.given()) {
        const name_table egos = request.drop_egos ? loaded.given.circles()->owners() : name_table();
        loaded.ties = load_ties(work, request.ties, loaded.given.members(), egos);
        if (request.mix) {
            loaded.given = loaded.given.mixed_with(*loaded.ties, *request.mix);
            work.record().set("members", loaded.given.members().size());
        }
    }
    loaded.graph = work.timed("induce", [&] { return loaded.given.induce(work.limits()); });
    if (request.makes_passes) loaded.graph = announce_passes(work, loaded.graph);
    if (work.request().distribute) loaded.graph = work.request().distribute(loaded.graph);
    return loaded;
}

}  // namespace circlet::detail::jobs
