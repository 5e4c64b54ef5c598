#pragma once

#include <nlohmann/json_fwd.hpp>

#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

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
    /// The time of a phase, which starts at 0. The reference lasts as long as the summary.
    [[nodiscard]] double& seconds(std::string_view phase);

    [[nodiscard]] std::string text() const;

private:
    nlohmann::ordered_json& at(std::string_view key);

    std::unique_ptr<nlohmann::ordered_json> root_;
    std::list<std::pair<std::string, double>> seconds_{
        {"read", 0}, {"induce", 0}, {"cluster", 0}, {"write", 0}};
};

}  // namespace circlet::app
