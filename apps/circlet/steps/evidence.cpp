#include "steps/evidence.hpp"

#include <fmt/core.h>

#include <utility>

#include <circlet/mix_networks.hpp>

#include "frame/wording.hpp"

namespace circlet::app {
namespace {

cascade_options ask_cascade_weights(const job& work, std::optional<double> theta) {
    const arguments& args = work.args();
    args.refuse({"egos", "max-circle-size", "max-pair-work"},
                "is for circles, and has no effect with --cascades");
    cascade_options options{.theta = theta ? *theta : args.number("theta", 0.0),
                            .weight = args.choice<cascade_weight>(
                                "weight", {{"rank", cascade_weight::rank},
                                           {"decay", cascade_weight::decay},
                                           {"consecutive", cascade_weight::consecutive}}),
                            .threads = work.threads()};
    options.window = args.count("window", options.window, 1, max_id_count);
    if (options.weight == cascade_weight::rank) {
        args.refuse({"tau"}, "has no effect without --weight decay or --weight consecutive");
    }
    options.tau = args.duration("tau");
    return options;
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

circle_set load_circles(job& work, const evidence_request& request) {
    return request.input.read(work, [&](const input_paths& paths, const read_options& options) {
        circle_set circles = read_circles(paths, options);
        if (!request.drop_egos) return circles;
        if (circles.owners().empty()) work.warn("no circle has an owner, so no ego was dropped");
        circle_set others = circles.without_owners();
        work.record().set("egos_dropped", circles.member_count() - others.member_count());
        return others;
    });
}

named_graph load_ties(job& work, const source& ties, const name_table& members,
                      const name_table& dropped) {
    named_graph graph = ties.read(work, [&](const input_paths& paths, const read_options& options) {
        return read_compact_graph(paths, members, dropped, options);
    });
    const std::size_t added = graph.names.size() - members.size();
    work.record().set("ties/members", graph.listed_vertices);
    work.record().set("ties/added_members", added);
    work.record().set("ties/repeats", graph.repeat_count);
    work.say(fmt::format("Read the ties of {}, {} of them known only by their ties.",
                         counted(graph.listed_vertices, "member"), grouped(added)));
    if (added == graph.listed_vertices) {
        work.warn("nobody in --graph is in the other input; do the two use the same ids?");
    }
    return graph;
}

}  // namespace

const name_table& evidence::members() const {
    if (ties && ties->names.size() == graph.member_count()) return ties->names;
    return circles ? circles->members() : cascades.value().members();
}

option_group circle_options() {
    return {"Circles",
            {format_option,
             columns_option,
             {"egos", "RULE", "keep or drop the members who own circles (default: keep)"},
             {"theta", "X", "an edge needs a weight strictly above this (default: 0)"},
             {"weight", "NAME",
              "jaccard, cosine, overlap, count or newman (default: jaccard); for cascades, rank, "
              "decay or consecutive (default: rank)"},
             {"max-circle-size", "N", "leave out larger circles, though not their members"},
             {"max-pair-work", "X",
              "refuse circles that hold more pairs of unlike members; 0 lifts the limit"}}};
}

option_group cascade_input_options() {
    return {"Cascades",
            {{"cascades", "FILE", "read who adopted what, and when, instead of circles",
              option_role::input},
             {"tau", "X",
              "the time over which a weight decays; for dates, such as 12h or 180d (default: from "
              "the data)"},
             {"window", "N", "pair adopters up to this many places apart (default: 64)"}}};
}

option_group mixing_options() {
    option_group group = graph_options("mix these ties with the circles");
    group.options.push_back({"mix", "A", "the circles' share of the weight (default: 0.2)"});
    return group;
}

induce_options ask_circle_weights(const job& work, std::optional<double> theta) {
    const arguments& args = work.args();
    return {.theta = theta ? *theta : args.number("theta", 0.0),
            .weight = args.choice<circle_weight>("weight", {{"jaccard", circle_weight::jaccard},
                                                            {"cosine", circle_weight::cosine},
                                                            {"overlap", circle_weight::overlap},
                                                            {"count", circle_weight::count},
                                                            {"newman", circle_weight::newman}}),
            .max_circle_size = args.count("max-circle-size", 0),
            .max_pair_work = args.number("max-pair-work", induce_options().max_pair_work),
            .threads = work.threads()};
}

bool ask_drop_egos(const job& work, bool by_default) {
    if (by_default) return work.args().choice<bool>("egos", {{"drop", true}, {"keep", false}});
    return work.args().choice<bool>("egos", {{"keep", false}, {"drop", true}});
}

evidence_request ask_evidence(const job& work, std::vector<std::string> circles,
                              std::optional<double> theta) {
    const arguments& args = work.args();
    evidence_request request;
    if (args.has("cascades")) {
        if (!circles.empty()) {
            throw option_error(fmt::format(
                "{} would be read as circles, which cannot be combined with --cascades; give "
                "--cascades before each file of cascades",
                circles.front()));
        }
        request.input = ask_source(work, args.paths("cascades"));
        request.cascade_weights = ask_cascade_weights(work, theta);
    } else {
        if (circles.empty()) {
            throw option_error(
                "no circles were given; name a file, a folder, or - for standard input");
        }
        args.refuse({"tau", "window"}, "has no effect without --cascades");
        request.input = ask_source(work, std::move(circles));
        request.drop_egos = ask_drop_egos(work);
        request.circle_weights = ask_circle_weights(work, theta);
    }
    request.ties = ask_graph(work);
    return request;
}

evidence_request ask_mixed_evidence(const job& work) {
    evidence_request request = ask_evidence(work, work.args().operands());
    if (request.ties.paths.empty()) {
        work.args().refuse({"mix"}, "has no effect without --graph");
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

evidence load_evidence(job& work, const evidence_request& request) {
    evidence loaded{request, {}, {}, {}, compact_graph()};
    if (request.cascade_weights) {
        const cascade_set& cascades =
            loaded.cascades.emplace(request.input.read(work, read_cascades));
        describe_cascades(work, cascades, *request.cascade_weights);
        const job::phase inducing = work.begin("induce");
        loaded.graph = induce_network(cascades, *request.cascade_weights);
    } else {
        const circle_set& circles = loaded.circles.emplace(load_circles(work, request));
        describe_circles(work, circles, request.circle_weights);
        const job::phase inducing = work.begin("induce");
        loaded.graph = induce_network(circles, request.circle_weights);
    }
    if (!request.ties.paths.empty()) {
        const name_table egos =
            request.drop_egos && loaded.circles ? loaded.circles->owners() : name_table();
        named_graph& ties =
            loaded.ties.emplace(load_ties(work, request.ties, loaded.members(), egos));
        if (request.mix) {
            const job::phase inducing = work.begin("induce");
            // A copy, since a view would not survive the evidence being moved.
            loaded.graph = mix_networks(loaded.graph, compact_graph(ties.graph),
                                        {.share = *request.mix, .threads = work.threads()});
            work.record().set("members", loaded.graph.member_count());
        }
    }
    loaded.graph = work.host().distribute(loaded.graph);
    return loaded;
}

}  // namespace circlet::app
