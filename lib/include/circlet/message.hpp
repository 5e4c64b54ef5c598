#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace circlet {

/// An option that a message names, such as the one that would mend an error.
struct setting {
    /// In lower case with underscores, as `max_size`.
    std::string name{};
    /// Empty where the message names no value.
    std::string value{};
};

/// One line for the user: an error, a warning or a note. The settings in it are kept apart from
/// its words, so that each front end can spell them its own way, as `--max-size 3` or `max_size=3`.
/// Join the parts with `+`.
class message {
public:
    message() = default;
    message(std::string words) : text_(std::move(words)) {}
    message(std::string_view words) : text_(words) {}
    message(const char* words) : text_(words) {}
    message(setting named);

    /// With each setting spelt as in C++: `max_size = 3`.
    [[nodiscard]] const std::string& text() const noexcept { return text_; }
    /// With each setting spelt by `spell`.
    [[nodiscard]] std::string text(const std::function<std::string(const setting&)>& spell) const;
    /// In the order of the text. Where there are several, they are usually alternatives.
    [[nodiscard]] std::span<const setting> settings() const noexcept { return settings_; }

    /// The same, with each stretch of words and each setting replaced.
    [[nodiscard]] message rewritten(
        const std::function<message(std::string_view)>& change_words,
        const std::function<message(const setting&)>& change_setting) const;

    message& operator+=(const message& more);
    friend message operator+(message left, const message& right) { return left += right; }

private:
    std::string text_;
    std::vector<setting> settings_;
    /// Where each setting starts in `text_`.
    std::vector<std::size_t> offsets_;
};

}  // namespace circlet
