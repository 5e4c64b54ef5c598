#include "steps/member_table.hpp"

#include <fmt/core.h>

#include <functional>
#include <utility>

#include <circlet/overlap.hpp>

#include "frame/wording.hpp"
#include "steps/edge_output.hpp"

namespace circlet::app {
namespace {

class column_list {
public:
    void add(std::string name, std::function<cell(std::size_t)> value) {
        names_.push_back(std::move(name));
        values_.push_back(std::move(value));
    }

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

    void operator()(std::size_t member, std::span<cell> row) const {
        for (std::size_t column = 0; column < row.size(); ++column) {
            row[column] = values_[column](member);
        }
    }

private:
    std::vector<std::string> names_;
    std::vector<std::function<cell(std::size_t)>> values_;
};

/// For each member, their other communities and the share of each, as "3:0.412 7:0.25".
name_table overlap_cells(job& work, const network& graph, const partition& communities,
                         double min_share) {
    const job::phase finding = work.begin("overlap");
    const std::vector<affiliation> others =
        find_overlap(graph, communities, {.min_share = min_share, .threads = work.threads()});
    name_table cells;
    std::size_t overlapping = 0;
    auto next = others.begin();
    for (std::size_t member = 0; member < communities.size(); ++member) {
        std::string text;
        for (; next != others.end() && next->member == member; ++next) {
            text +=
                fmt::format("{}{}:{:.3g}", text.empty() ? "" : " ", next->community, next->share);
        }
        overlapping += text.empty() ? 0 : 1;
        cells.push_back(text);
    }
    work.record().set("overlapping_members", overlapping);
    work.say(
        fmt::format("Another community holds a real share of {}.", counted(overlapping, "member")));
    return cells;
}

void add_community_columns(column_list& columns, const clustering& found, bool levels) {
    const partition& communities = found.result.communities();
    columns.add("community", [&](std::size_t member) { return communities[member]; });
    for (std::size_t index = 0; levels && index < found.result.levels.size(); ++index) {
        const partition& level = found.result.levels[index];
        columns.add(fmt::format("level_{}", index),
                    [&](std::size_t member) { return level[member]; });
    }
    if (found.firmness.empty()) return;
    columns.add("confidence", [&](std::size_t member) { return found.firmness[member]; });
    columns.add("stability", [&](std::size_t member) { return found.stability[member]; });
}

}  // namespace

option_group member_column_options() {
    return {"Columns",
            {{"levels", "", "a column for each level of the hierarchy, finest first"},
             {"overlap", "", "the other communities that hold a real share of a member's weight"},
             {"min-share", "X", "the least share that --overlap lists (default: 0.2)"}}};
}

member_columns ask_member_columns(const job& work, clustering_request& request) {
    const arguments& args = work.args();
    member_columns wanted{.levels = args.flag("levels")};
    if (request.runs != 0) {
        args.refuse({"levels"},
                    "cannot be combined with --confidence: a consensus has no hierarchy");
    }
    request.options.keep_levels = wanted.levels;
    if (args.flag("overlap")) {
        wanted.overlap = args.number("min-share", overlap_options().min_share,
                                     {above_zero.least, 1, "a number above 0 and at most 1"});
    } else {
        args.refuse({"min-share"}, "has no effect without --overlap");
    }
    return wanted;
}

void write_members(job& work, const member_columns& wanted, const clustering& found,
                   const network& graph, const name_table& members) {
    column_list columns;
    if (!work.wants_graphml())
        columns.add("member", [&](std::size_t member) { return members[member]; });
    add_community_columns(columns, found, wanted.levels);
    if (wanted.overlap) {
        columns.add("overlap", [cells = overlap_cells(work, graph, found.result.communities(),
                                                      *wanted.overlap)](std::size_t member) {
            return cells[member];
        });
    }
    if (const name_table* const labels = wanted.labels) {
        columns.add("label", [labels](std::size_t member) { return (*labels)[member]; });
    }

    const job::phase writing = work.begin("write");
    if (work.wants_graphml()) {
        write_graphml(work, graph, members, columns.names(), columns);
    } else {
        table_writer table = work.table({"members", columns.names()});
        table.write_rows(members.size(), columns);
        table.finish();
    }
}

}  // namespace circlet::app
