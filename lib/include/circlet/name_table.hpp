#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// The ids of members, or the names of circles, by index, in one block of UTF-8 text.
class name_table {
public:
    [[nodiscard]] std::size_t size() const noexcept { return ends_.size(); }
    [[nodiscard]] bool empty() const noexcept { return ends_.empty(); }

    [[nodiscard]] std::string_view operator[](std::size_t index) const noexcept {
        const std::uint64_t start = index == 0 ? 0 : ends_[index - 1];
        return {text_.data() + start, ends_[index] - start};
    }

    void push_back(std::string_view name) {
        text_.insert(text_.end(), name.begin(), name.end());
        ends_.push_back(text_.size());
    }

    friend bool operator==(const name_table&, const name_table&) = default;

private:
    detail::buffer<char> text_;
    detail::buffer<std::uint64_t> ends_;
};

}  // namespace circlet
