#pragma once

#include <string_view>
#include <vector>

namespace circlet::app {

class job;

enum class option_role {
    setting,  ///< is passed to the library, by its name
    own,      ///< is for the command itself
    input,    ///< names a path that is read, and may be given several times
    output,   ///< names a file that is written
};

struct option {
    /// Without the dashes.
    std::string_view name{};
    /// What `--help` calls the value. Empty for an option that takes none.
    std::string_view value{};
    std::string_view help{};
    option_role role = option_role::setting;
    char letter = 0;
};

struct option_group {
    std::string_view title{};
    std::vector<option> options{};

    /// The same, with `replacement` in place of the option of its name.
    [[nodiscard]] option_group with(const option& replacement) const;
};

/// What a command writes to `-o`, which decides the formats that it may be given.
enum class product { table, table_or_graph, table_or_figure, table_graph_or_figure, page };

/// As `--output-format` and the extensions of files name them, the default first.
[[nodiscard]] std::vector<std::string_view> formats_of(product writes);

struct command {
    std::string_view name{};
    /// One line, with no full stop.
    std::string_view purpose{};
    /// What follows the name in the usage line. Each operand is a path that is read.
    std::string_view operands{};
    /// Command lines, one on each line.
    std::string_view examples{};
    product writes = product::table;
    /// Besides those that every command has.
    std::vector<option_group> groups{};
    void (*run)(job&) = nullptr;

    /// `groups`, and then the options that every command has.
    [[nodiscard]] std::vector<option_group> all_groups() const;
    [[nodiscard]] std::vector<option> all_options() const;
};

}  // namespace circlet::app
