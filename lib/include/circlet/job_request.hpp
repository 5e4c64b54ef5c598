#pragma once

#include <concepts>
#include <filesystem>
#include <functional>
#include <map>
#include <stop_token>
#include <string>
#include <utility>
#include <variant>

#include <circlet/network.hpp>
#include <circlet/read.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// Nothing, paths to read, or data in memory. A partition may be given as a `circle_set` of its
/// communities.
using job_input = std::variant<std::monostate, input_paths, circle_set, cascade_set, named_graph,
                               named_partition>;

/// The value of a setting, held as it would be typed: `0.2`, `"auto"`, `"2G"`, `"0,0.1,0.2"`. A
/// switch is `true`; `false` is the same as leaving the setting out.
class setting_value {
public:
    setting_value(std::string text) : text_(std::move(text)) {}
    setting_value(const char* text) : text_(text) {}
    setting_value(bool on) : text_(on ? "true" : "") {}
    template <std::integral Number>
    setting_value(Number number) : text_(std::to_string(number)) {}
    setting_value(double number);

    [[nodiscard]] const std::string& text() const noexcept { return text_; }

private:
    std::string text_;
};

/// What a job is to do. Inputs and settings have the names of the command's options, with `_` for
/// `-`. One that is unknown or would have no effect is an `option_error`, before anything is read.
struct job_request {
    /// What the command takes as its operands.
    job_input input{};
    /// `cascades`, `graph`, `initial`, `fixed`, `circles` and `truth`.
    std::map<std::string, job_input, std::less<>> other_inputs{};
    /// All other options but those of output. `threads` and `max_memory` are among them.
    std::map<std::string, setting_value, std::less<>> settings{};
    /// A request to stop makes the job throw `cancelled`.
    std::stop_token stop{};
    /// Is told of each file on disk that gave data, once it is read. It may throw.
    std::function<void(const std::filesystem::path&)> used{};
    /// Applied to the network that the evidence induces, as `mpi::ranks::distribute` can be.
    std::function<network(const network&)> distribute{};
};

/// The settings `threads` and `max_memory`, and the stop token.
[[nodiscard]] run_limits limits_of(const job_request& request);

/// For a job, such as "report", that ran out of its `max_memory`: throws a `memory_error` that
/// names a limit which is enough for a small program. That is an upper estimate, from one more pass
/// over the inputs, so for a pipe or for data in memory there is none. `missing_bytes` is what the
/// refused step lacked, if that is known.
[[noreturn]] void refuse_for_memory(std::string_view job, const job_request& request,
                                    std::size_t missing_bytes = 0);

}  // namespace circlet
