#pragma once

#include <nlohmann/json_fwd.hpp>

#include <memory>
#include <string>
#include <string_view>

#include <circlet/table_writer.hpp>

namespace circlet::app {

/// The JSON object of `--summary`. A key is a path, such as `modularity/circles/induced`; a step
/// that is a number indexes an array, and `-` appends to one. Keys stay in the order first set.
class summary {
public:
    summary();
    ~summary();

    void set(std::string_view key, const cell& value);
    void set_flag(std::string_view key, bool value);
    /// Adds to a number that starts at 0.
    void add(std::string_view key, double amount);

    [[nodiscard]] std::string text() const;

private:
    nlohmann::ordered_json& at(std::string_view key);

    std::unique_ptr<nlohmann::ordered_json> root_;
};

}  // namespace circlet::app
