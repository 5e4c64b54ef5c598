#include "frame/command.hpp"

namespace circlet::app {
namespace {

std::string_view format_help(product writes) {
    switch (writes) {
        case product::table_or_graph:
            return "tsv, csv, json or graphml (default: by the extension of -o, or else tsv)";
        case product::table_or_figure:
            return "tsv, csv, json or svg (default: by the extension of -o, or else tsv)";
        case product::table_graph_or_figure:
            return "tsv, csv, json, graphml or svg (default: by the extension of -o, or else tsv)";
        case product::page:
            return "html, or svg for the map alone (default: by the extension of -o, or else html)";
        default:
            return "tsv, csv or json (default: by the extension of -o, or else tsv)";
    }
}

option_group output_options(product writes) {
    option_group group{
        "Output",
        {{"output", "FILE", "write here instead of to standard output", option_role::output, 'o'}}};
    group.options.push_back({"output-format", "NAME", format_help(writes), option_role::own});
    group.options.push_back(
        {"summary", "FILE", "write the options, figures and times as JSON", option_role::output});
    group.options.push_back(
        {"quiet", "", "print only errors to standard error", option_role::own, 'q'});
    return group;
}

option_group running_options() {
    return {"Running",
            {{"threads", "N", "the result does not depend on it (default: one for each core)"},
             {"max-memory", "SIZE",
              "such as 256M or 2G; the result does not depend on it (default: a safe share of "
              "what the process may use)"},
             {"help", "", "show this page", option_role::own, 'h'},
             {"version", "", "show the version", option_role::own}}};
}

}  // namespace

option_group option_group::with(const option& replacement) const {
    option_group changed = *this;
    for (option& each : changed.options) {
        if (each.name == replacement.name) each = replacement;
    }
    return changed;
}

std::vector<std::string_view> formats_of(product writes) {
    if (writes == product::page) return {"html", "svg"};
    std::vector<std::string_view> formats{"tsv", "csv", "json"};
    const bool both = writes == product::table_graph_or_figure;
    if (both || writes == product::table_or_graph) formats.emplace_back("graphml");
    if (both || writes == product::table_or_figure) formats.emplace_back("svg");
    return formats;
}

std::vector<option_group> command::all_groups() const {
    std::vector<option_group> all = groups;
    all.push_back(output_options(writes));
    all.push_back(running_options());
    return all;
}

std::vector<option> command::all_options() const {
    std::vector<option> all;
    for (const option_group& group : all_groups()) {
        all.insert(all.end(), group.options.begin(), group.options.end());
    }
    return all;
}

}  // namespace circlet::app
