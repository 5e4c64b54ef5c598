#include <circlet/report.hpp>

#include <fmt/core.h>

#include <filesystem>

#include <circlet/detail/wording.hpp>
#include <circlet/error.hpp>

#include "report/figures.hpp"
#include "report/findings.hpp"
#include "report/maps.hpp"
#include "report/page.hpp"
#include "score/privacy.hpp"
#include "support/compose.hpp"
#include "support/unicode.hpp"

namespace circlet {
namespace {

disclosure disclosure_of(const report_options& options) {
    if (options.anonymous && options.show_owners) {
        throw option_error(detail::compose("{} cannot be combined with {}", setting{"anonymous"},
                                           setting{"show_owners"}));
    }
    if (options.anonymous) return disclosure::no_ids;
    return options.show_owners ? disclosure::everything : disclosure::no_owners;
}

/// The first input's own name, since the folders above it are private. Empty if it is withheld.
std::string name_inputs(const std::vector<std::string>& inputs, const detail::roster& shown) {
    if (inputs.empty() || !shown.names_members()) return {};
    const std::filesystem::path first =
        (std::filesystem::absolute(inputs.front()) / "").lexically_normal().parent_path();
    std::string name =
        inputs.front() == "-" ? "standard input" : detail::printable(first.filename().string());
    name = name.substr(0, detail::find_invalid_text(name));
    if (detail::withheld_ids(shown.found().given, shown.level()).appear_in(name)) return {};
    if (inputs.size() == 1) return name;
    return fmt::format("{} and {}", name, detail::counted(inputs.size() - 1, "other input"));
}

}  // namespace

std::string report_page(const detection& found, const report_options& options) {
    const detail::roster shown(found, disclosure_of(options));
    if (shown.ranks().empty()) throw input_error("there are no members to report on");
    if (options.ties && detail::is_plain_graph(found.given)) {
        throw option_error("a plain graph has no circles or cascades to compare the ties with");
    }
    if (options.ties && detail::is_two_mode(found)) {
        throw option_error(detail::compose("ties cannot be compared with the result of {}",
                                           setting{"objective", "bipartite"}));
    }
    return detail::page(name_inputs(options.inputs, shown), shown, detail::examine(shown, options))
        .source();
}

std::string report_map(const detection& found, const report_options& options) {
    const detail::roster shown(found, disclosure_of(options));
    return detail::community_map(shown, detail::slide_map).source() + '\n';
}

std::string weight_figure(std::span<const weight_bin> bins) {
    return detail::draw_weights(bins).source();
}

std::string sweep_figure(std::span<const sweep_row> rows) {
    return detail::draw_sweep(rows).source();
}

}  // namespace circlet
