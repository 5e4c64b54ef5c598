#include "frame/summary.hpp"

#include <nlohmann/json.hpp>

#include <type_traits>
#include <variant>

namespace circlet::app {

using json = nlohmann::ordered_json;

summary::summary() : root_(std::make_unique<json>(json::object())) {}

summary::~summary() = default;

json& summary::at(std::string_view key) {
    return (*root_)[json::json_pointer('/' + std::string(key))];
}

void summary::set(std::string_view key, const cell& value) {
    at(key) = std::visit(
        []<class Value>(const Value& held) {
            if constexpr (std::is_same_v<Value, std::monostate>) {
                return json();
            } else {
                return json(held);
            }
        },
        value.value());
}

void summary::set_flag(std::string_view key, bool value) {
    at(key) = value;
}

double& summary::seconds(std::string_view phase) {
    for (auto& [name, taken] : seconds_) {
        if (name == phase) return taken;
    }
    return seconds_.emplace_back(phase, 0.0).second;
}

std::string summary::text() const {
    json whole = *root_;
    for (const auto& [name, taken] : seconds_) whole["seconds"][name] = taken;
    // A path need not be UTF-8.
    return whole.dump(2, ' ', false, json::error_handler_t::replace) + '\n';
}

}  // namespace circlet::app
