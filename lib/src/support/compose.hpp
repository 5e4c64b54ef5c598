#pragma once

#include <fmt/format.h>

#include <concepts>
#include <type_traits>

#include <circlet/message.hpp>

namespace circlet::detail {

/// Stands in a format for a setting or a message. Formatting it moves the words so far from
/// `pending` to `whole`, and then adds `part` to `whole` with its settings intact.
struct message_part {
    message part;
    fmt::memory_buffer* pending;
    message* whole;
};

template <class T>
concept holds_settings = std::same_as<T, setting> || std::same_as<T, message>;

template <class T>
using format_argument = std::conditional_t<holds_settings<T>, message_part, const T&>;

template <class... Arguments>
using message_format = fmt::format_string<format_argument<Arguments>...>;

/// `fmt::format` for a `message`: any argument may be a `setting` or another message.
///
///     compose("line {} is odd; give {} or {}", 7, setting{"format", "groups"}, setting{"columns"})
template <class... Arguments>
[[nodiscard]] message compose(message_format<Arguments...> format, const Arguments&... arguments) {
    message whole;
    fmt::memory_buffer pending;
    [[maybe_unused]] const auto wrap = [&]<class T>(const T& argument) -> format_argument<T> {
        if constexpr (holds_settings<T>) {
            return {argument, &pending, &whole};
        } else {
            return argument;
        }
    };
    fmt::format_to(fmt::appender(pending), format, wrap(arguments)...);
    return whole += fmt::to_string(pending);
}

}  // namespace circlet::detail

template <>
struct fmt::formatter<circlet::detail::message_part> {
    static constexpr auto parse(format_parse_context& context) { return context.begin(); }

    static auto format(const circlet::detail::message_part& each, format_context& context) {
        *each.whole += fmt::to_string(*each.pending);
        *each.whole += each.part;
        each.pending->clear();
        return context.out();
    }
};
