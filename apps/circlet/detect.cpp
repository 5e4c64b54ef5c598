#include <fmt/format.h>

#include <array>

#include <circlet/cascade_checks.hpp>
#include <circlet/explain.hpp>

#include "commands.hpp"
#include "frame/job.hpp"
#include "frame/wording.hpp"
#include "steps/chance.hpp"
#include "steps/clustering.hpp"
#include "steps/evidence.hpp"
#include "steps/member_table.hpp"

namespace circlet::app {
namespace {

/// "choir (100% against 4%); alto (62% against 0%)".
std::string trait_list(std::span<const trait> traits) {
    std::vector<std::string> parts;
    for (const trait& each : traits) {
        parts.push_back(fmt::format("{} ({:.0f}% against {:.0f}%)", each.label, 100 * each.inside,
                                    100 * each.outside));
    }
    return fmt::to_string(fmt::join(parts, "; "));
}

void write_explanations(job& work, const evidence& given, const clustering& found) {
    const job::phase explaining = work.begin("explain");
    const partition& communities = found.result.communities();
    const explain_options options{.threads = work.threads()};
    const std::vector<explanation> explanations =
        given.circles
            ? explain_communities(*given.circles, given.graph, communities, options)
            : explain_communities(given.cascades.value(), given.graph, communities, options);

    table_layout layout{
        "communities",
        {"community", "size", given.circles ? "circles" : "cascades", "words", "central"}};
    if (!found.stability.empty()) layout.columns.emplace_back("stability");
    table_writer table = work.table(layout, "explain");
    for (const explanation& each : explanations) {
        std::vector<std::string_view> central;
        for (const index_type member : each.central) central.push_back(given.members()[member]);
        const std::array texts{trait_list(each.circles), trait_list(each.words),
                               fmt::to_string(fmt::join(central, "; "))};
        std::vector<cell> row{each.community, each.size, texts[0], texts[1], texts[2]};
        if (!found.stability.empty()) row.emplace_back(found.stability[each.central.front()]);
        table.write_row(row);
    }
    table.finish();
}

void check_cohorts(job& work, const cascade_set& cascades, const partition& communities) {
    const job::phase scoring = work.begin("score");
    const cohort_match match =
        cohort_agreement(cascades, std::span(communities).first(cascades.member_count()));
    work.record().set("cohorts/ami", match.ami);
    work.record().set("cohorts/bins", match.bins);
    work.say(fmt::format("Agreement with {} of activity date: AMI {:.3f}.",
                         counted(match.bins, "bin"), match.ami));
    if (match.suspicious()) {
        work.warn("these communities may be cohorts: people who were active at the same time");
    }
}

void detect(job& work) {
    const evidence_request wanted = ask_mixed_evidence(work);
    clustering_request search = ask_clustering(work);
    const member_columns columns = ask_member_columns(work, search);
    if (wanted.mix) {
        work.args().refuse({"chance"}, "cannot be combined with --graph: ties are not shuffled");
    }
    const bool with_chance = work.args().flag("chance") || (wanted.cascade_weights && !wanted.mix);

    const evidence given = load_evidence(work, wanted);
    const clustering found = run_clustering(work, search, given);
    if (with_chance) check_chance(work, given, found.options);
    if (given.cascades) check_cohorts(work, *given.cascades, found.result.communities());
    if (work.args().has("explain")) write_explanations(work, given, found);
    write_members(work, columns, found, given.graph, given.members());
}

}  // namespace

command detect_command() {
    const option_group meaning{
        "Meaning",
        {{"explain", "FILE", "write a table of what sets each community apart",
          option_role::output},
         {"chance", "",
          "test the result against shuffled circles; cascades always get this test"}}};
    return {.name = "detect",
            .purpose = "Find communities from circles or cascades",
            .operands = "CIRCLES...",
            .examples =
                "circlet detect datasets/town\n"
                "circlet detect datasets/clubs.csv -o communities.csv --explain why.csv\n"
                "circlet detect --cascades datasets/rumours.csv",
            .writes = product::table_or_graph,
            .groups = {circle_options(), cascade_input_options(), mixing_options(),
                       clustering_options(), member_column_options(), meaning},
            .run = detect};
}

}  // namespace circlet::app
