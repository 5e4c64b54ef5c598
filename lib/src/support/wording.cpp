#include <circlet/detail/wording.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>
#include <vector>

namespace circlet::detail {
namespace {

/// Insertions, deletions, changes and swaps of neighbours (Damerau 1964).
std::size_t edit_distance(std::string_view from, std::string_view to) {
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    std::vector<std::size_t> last;
    for (std::size_t i = 1; i <= from.size(); ++i) {
        const std::vector<std::size_t> before_last = std::exchange(last, row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t change = from[i - 1] == to[j - 1] ? 0 : 1;
            row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
            if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
                row[j] = std::min(row[j], before_last[j - 2] + 1);
            }
        }
    }
    return row.back();
}

/// The bytes of the control character that `text` starts with, or 0.
std::size_t control_length(std::string_view text) {
    using namespace std::string_view_literals;
    // C0, delete, C1, and the two runs of characters that reorder text.
    constexpr std::array ranges{
        std::pair{"\0"sv, "\x1f"sv}, std::pair{"\x7f"sv, "\x7f"sv},
        std::pair{"\xc2\x80"sv, "\xc2\x9f"sv},
        std::pair{"\xe2\x80\xaa"sv, "\xe2\x80\xae"sv},   // NOLINT(misc-misleading-bidirectional)
        std::pair{"\xe2\x81\xa6"sv, "\xe2\x81\xa9"sv}};  // NOLINT(misc-misleading-bidirectional)
    for (const auto& [first, last] : ranges) {
        const std::string_view start = text.substr(0, first.size());
        if (first <= start && start <= last) return start.size();
    }
    return 0;
}

}  // namespace

std::string grouped(std::uint64_t count) {
    return count < 1000 ? std::to_string(count)
                        : fmt::format("{},{:03}", grouped(count / 1000), count % 1000);
}

std::string counted(std::uint64_t count, std::string_view noun) {
    if (count == 1) return fmt::format("1 {}", noun);
    if (!noun.ends_with('y')) return fmt::format("{} {}s", grouped(count), noun);
    return fmt::format("{} {}ies", grouped(count), noun.substr(0, noun.size() - 1));
}

std::string counted_communities(std::uint64_t all, std::uint64_t alone) {
    if (alone == 0) return counted(all, "community");
    return fmt::format("{}, and {} alone", counted(all - alone, "community"),
                       counted(alone, "member"));
}

std::string printable(std::string_view text, std::string_view kept) {
    std::string shown;
    while (!text.empty()) {
        const bool is_kept = kept.find(text.front()) != std::string_view::npos;
        const std::size_t length = is_kept ? 0 : control_length(text);
        if (length == 0) shown += text.front();
        for (const char byte : text.substr(0, length)) {
            shown += fmt::format("\\x{:02x}", static_cast<unsigned char>(byte));
        }
        text.remove_prefix(std::max<std::size_t>(length, 1));
    }
    return shown;
}

std::string listed(std::span<const std::string_view> words, std::string_view conjunction) {
    if (words.size() < 2) return words.empty() ? "" : std::string(words.front());
    return fmt::format("{} {} {}", fmt::join(words.first(words.size() - 1), ", "), conjunction,
                       words.back());
}

std::optional<std::string_view> closest(std::string_view typed,
                                        std::span<const std::string_view> names) {
    std::optional<std::string_view> best;
    std::size_t least = std::min<std::size_t>(typed.size() / 3, 3) + 1;
    for (const std::string_view name : names) {
        const bool is_part =
            typed.size() >= 3 && (name.starts_with(typed) || name.ends_with(typed));
        const std::size_t distance = is_part ? 1 : edit_distance(typed, name);
        if (distance < least) {
            least = distance;
            best = name;
        }
    }
    return best;
}

}  // namespace circlet::detail
