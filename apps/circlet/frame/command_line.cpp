#include "frame/command_line.hpp"

#include <fmt/core.h>

#include <algorithm>

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>
#include <boost/program_options/value_semantic.hpp>

#include <circlet/error.hpp>

#include "frame/wording.hpp"

namespace circlet::app {
namespace {

namespace po = boost::program_options;

std::vector<po::option> split_words(const std::vector<option>& options,
                                    const std::vector<std::string>& words) {
    po::options_description description;
    for (const option& each : options) {
        const std::string names = each.letter == 0 ? std::string(each.name)
                                                   : fmt::format("{},{}", each.name, each.letter);
        if (each.value.empty()) {
            description.add_options()(names.c_str(), "");
        } else {
            description.add_options()(names.c_str(), po::value<std::string>());
        }
    }
    // An abbreviation that works today would break a script when an option is added.
    constexpr int style =
        po::command_line_style::unix_style ^ po::command_line_style::allow_guessing;
    try {
        return po::command_line_parser(words)
            .options(description)
            .style(style)
            .allow_unregistered()
            .run()
            .options;
    } catch (const po::error& failure) {
        throw option_error(failure.what());
    }
}

std::vector<std::string_view> option_names(const command& owner) {
    std::vector<std::string_view> names;
    for (const option& each : owner.all_options()) names.push_back(each.name);
    return names;
}

/// The option closest to `name`, or else one whose help mentions it, as `--algorithm` for
/// `--leiden`.
std::optional<std::string_view> option_meant(const command& chosen, std::string_view name) {
    std::optional<std::string_view> meant = closest(name, option_names(chosen));
    if (meant || name.size() < 3) return meant;
    for (const option& each : chosen.all_options()) {
        if (each.help.find(name) != std::string_view::npos) meant = each.name;
    }
    return meant;
}

[[noreturn]] void refuse_unknown(const command& chosen, std::string_view word,
                                 std::span<const command> commands) {
    const std::string_view typed = word.substr(0, word.find('='));
    const std::string_view name =
        typed.substr(std::min(typed.find_first_not_of('-'), typed.size()));
    std::vector<std::string_view> owners;
    for (const command& each : commands) {
        if (std::ranges::count(option_names(each), name) != 0) owners.push_back(each.name);
    }
    std::string advice = fmt::format("see circlet {} --help", chosen.name);
    if (!owners.empty() && std::ranges::count(owners, chosen.name) == 0) {
        advice = fmt::format("it belongs to {}", listed(owners, "and"));
    } else if (const auto meant = option_meant(chosen, name)) {
        advice = fmt::format("did you mean --{}?", *meant);
    }
    throw option_error(fmt::format("{} has no option {}; {}", chosen.name, typed, advice));
}

void add_option(command_line& line, const option& known, const std::vector<std::string>& given) {
    const auto [entry, is_new] = line.values.try_emplace(std::string(known.name));
    for (const std::string& value : given) {
        if (value.empty() || value.starts_with("--")) {
            throw option_error(
                fmt::format("--{0} needs a value: --{0} {1}", known.name, known.value));
        }
        if (!is_new && known.role != option_role::input) {
            throw option_error(fmt::format("--{} is given more than once", known.name));
        }
        entry->second.push_back(value);
    }
}

}  // namespace

std::string_view command_line::typed(std::string_view name) const {
    const auto found = values.find(name);
    if (found == values.end() || found->second.empty()) return {};
    return found->second.front();
}

command_line parse_command_line(const command& chosen, const std::vector<std::string>& words,
                                std::span<const command> commands) {
    const std::vector<option> options = chosen.all_options();
    command_line line;
    for (const po::option& word : split_words(options, words)) {
        const auto known = std::ranges::find(options, word.string_key, &option::name);
        if (word.position_key >= 0) {
            if (word.value.front().empty()) throw option_error("an input has an empty name");
            line.operands.push_back(word.value.front());
        } else if (known != options.end()) {
            add_option(line, *known, word.value);
        } else {
            refuse_unknown(chosen, word.original_tokens.front(), commands);
        }
    }
    return line;
}

}  // namespace circlet::app
