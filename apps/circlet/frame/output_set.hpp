#pragma once

#include <iosfwd>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include <circlet/table.hpp>

#include "frame/command.hpp"
#include "frame/command_line.hpp"

namespace circlet::app {

/// Every file that a job writes, by the name of its option. They are checked and opened before the
/// work starts, and replaced together when it is done.
class output_set {
public:
    /// Unless `speaks`, nothing is opened and what is written goes nowhere.
    output_set(const command& chosen, const command_line& line, bool speaks);
    ~output_set();

    /// For `output`, or for another option that was given.
    [[nodiscard]] std::ostream& stream(std::string_view name);
    [[nodiscard]] bool is_terminal(std::string_view name) const;
    [[nodiscard]] table_format format(std::string_view name) const;
    [[nodiscard]] bool wants_graphml() const;
    [[nodiscard]] bool wants_svg() const;

    /// Throws `option_error` if one of the outputs would replace `input`.
    void check_spared(const std::string& input) const;

    void close(std::string_view name);
    void commit();

private:
    struct destination;
    [[nodiscard]] destination& at(std::string_view name) const;

    std::map<std::string_view, std::unique_ptr<destination>> destinations_;
};

}  // namespace circlet::app
