#include <nlohmann/json.hpp>

#include <list>
#include <type_traits>
#include <utility>
#include <variant>

#include <circlet/job_log.hpp>

namespace circlet {

struct summary::document {
    using json = nlohmann::ordered_json;

    json& at(std::string_view key) { return root[json::json_pointer('/' + std::string(key))]; }

    json root = json::object();
    std::list<std::pair<std::string, double>> seconds{
        {"read", 0}, {"induce", 0}, {"cluster", 0}, {"write", 0}};
};

summary::summary() : document_(std::make_unique<document>()) {}
summary::summary(summary&& other) noexcept = default;
summary& summary::operator=(summary&& other) noexcept = default;
summary::~summary() = default;

void summary::set(std::string_view key, const cell& value) {
    document_->at(key) = std::visit(
        []<class Value>(const Value& held) {
            if constexpr (std::is_same_v<Value, std::monostate>) {
                return document::json();
            } else {
                return document::json(held);
            }
        },
        value.value());
}

void summary::set_flag(std::string_view key, bool value) {
    document_->at(key) = value;
}

double& summary::seconds(std::string_view phase) {
    for (auto& [name, taken] : document_->seconds) {
        if (name == phase) return taken;
    }
    return document_->seconds.emplace_back(phase, 0.0).second;
}

std::string summary::text() const {
    document::json whole = document_->root;
    for (const auto& [name, taken] : document_->seconds) whole["seconds"][name] = taken;
    // A path need not be UTF-8.
    return whole.dump(2, ' ', false, document::json::error_handler_t::replace) + '\n';
}

}  // namespace circlet
