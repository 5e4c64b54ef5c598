#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/detail/buffer.hpp>
#include <circlet/partition.hpp>

namespace circlet {

/// The most bytes in an id or a name.
inline constexpr std::size_t max_id_length = 4096;

/// The most members, vertices or circles.
inline constexpr std::size_t max_id_count = no_index / 2;

/// The ids of members, or the names of circles, by index, in one block of UTF-8 text.
class name_table {
public:
    name_table() = default;
    name_table(std::initializer_list<std::string_view> names) {
        for (const std::string_view name : names) push_back(name);
    }

    [[nodiscard]] std::size_t size() const noexcept { return ends_.size(); }
    [[nodiscard]] bool empty() const noexcept { return ends_.empty(); }

    [[nodiscard]] std::string_view operator[](std::size_t index) const noexcept {
        const std::uint64_t start = index == 0 ? 0 : ends_[index - 1];
        return {text_.data() + start, ends_[index] - start};
    }

    void push_back(std::string_view name) {
        text_ += name;
        ends_.push_back(text_.size());
    }

    void clear() noexcept {
        text_.clear();
        ends_.clear();
    }

    friend bool operator==(const name_table&, const name_table&) = default;

private:
    std::string text_;
    detail::buffer<std::uint64_t> ends_;
};

/// For each of `names`, its index in `table`, or `no_index`. The names of `table` must be distinct.
[[nodiscard]] std::vector<index_type> find_names(const name_table& names, const name_table& table);

}  // namespace circlet
