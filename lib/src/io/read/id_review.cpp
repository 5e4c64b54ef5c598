#include "io/read/id_review.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <tuple>
#include <utility>

#include "io/read/rows/cell_values.hpp"
#include "io/read/shape/column_advice.hpp"
#include "io/read/text/text_reader.hpp"
#include "support/compose.hpp"
#include "support/unicode.hpp"

namespace circlet::detail {
namespace {

bool are_all_digits(const name_table& ids) {
    if (ids.empty()) return true;
    // The ids lie in one block, and a loop with no early exit is vectorised.
    unsigned char highest = 0;
    for (const char byte : std::string_view(ids[0].begin(), ids[ids.size() - 1].end()))
        highest = std::max(highest, static_cast<unsigned char>(byte - '0'));
    return highest < 10;
}

/// Whether the id is a whole number as R or pandas may write it: `1e+05` or `7.0`.
bool is_respelt_number(std::string_view id) {
    return is_digit(id[0]) && (id.ends_with(".0") || id.find('+') != std::string_view::npos);
}

/// What the spellings of one id have in common. It may be held in `storage`.
std::string_view spelling_key(std::string_view id, std::string& storage) {
    if (is_respelt_number(id)) return storage = plain_number(id);
    storage.resize(id.size());
    char* next = storage.data();
    unsigned char all_bits = 0;
    for (const char byte : id) {
        *next = byte >= 'A' && byte <= 'Z' ? static_cast<char>(byte - 'A' + 'a') : byte;
        next += byte == ' ' ? 0 : 1;
        all_bits |= static_cast<unsigned char>(byte);
    }
    if (all_bits >= 0x80) return storage = without_case_or_spaces(id);
    return {storage.data(), next};
}

/// The ids whose keys may not be unique. One bit for each hash passes over nearly all the others.
std::vector<index_type> find_suspects(const name_table& ids, const workers& pool) {
    const std::size_t bit_count = std::bit_ceil(32 * ids.size());
    buffer<std::size_t> bits(ids.size());
    pool.for_each_range(
        ids.size(), 65536, [&](std::size_t begin, std::size_t end, unsigned /*worker*/) {
            std::string storage;
            for (std::size_t id = begin; id < end; ++id)
                bits[id] =
                    std::hash<std::string_view>()(spelling_key(ids[id], storage)) & (bit_count - 1);
        });
    std::vector<bool> seen(bit_count);
    std::vector<std::size_t> seen_again;
    for (const std::size_t bit : bits) {
        if (seen[bit]) seen_again.push_back(bit);
        seen[bit] = true;
    }
    for (const std::size_t bit : seen_again) seen[bit] = false;
    std::vector<index_type> suspects;
    for (index_type id = 0; id < ids.size(); ++id) {
        if (!seen[bits[id]]) suspects.push_back(id);
    }
    return suspects;
}

/// The lower this is, the better a spelling serves for all: `Bo Li` rather than `BO LI`, `bo li` or
/// `Bo  Li`, and `100000` rather than `1e+05`.
auto oddness_of(std::string_view id) {
    const bool odd_spaces =
        id.find("  ") != std::string_view::npos || id.find("\u00A0") != std::string_view::npos;
    const bool has_lower_case =
        std::ranges::any_of(id, [](char byte) { return byte >= 'a' && byte <= 'z'; });
    return std::tuple(odd_spaces || is_respelt_number(id), !has_lower_case, id);
}

}  // namespace

id_review::id_review(const name_index& ids, const read_options& options, const workers& pool)
    : options_(options) {
    for (std::string_view rest = options.missing; !rest.empty();) {
        const std::string_view item = trimmed(take_until(rest, ","));
        if (ids.find(item) != no_index) dropped_.emplace_back(item);
    }
    if ((!options.notify && !options.merge_spellings) || are_all_digits(ids.names())) return;
    const auto is_kept = [&](std::string_view id) { return std::ranges::count(dropped_, id) == 0; };
    for (const std::string_view word : placeholders) {
        if (ids.find(word) != no_index && is_kept(word)) placeholders_.emplace_back(word);
    }

    std::vector<std::pair<std::string, std::string_view>> keyed;
    std::string storage;
    for (const index_type suspect : find_suspects(ids.names(), pool)) {
        const std::string_view id = ids.names()[suspect];
        if (is_kept(id)) keyed.emplace_back(spelling_key(id, storage), id);
    }
    std::ranges::sort(keyed, [](const auto& left, const auto& right) {
        return left.first != right.first ? left.first < right.first
                                         : oddness_of(left.second) < oddness_of(right.second);
    });
    for (std::size_t main = 0, other = 1; other < keyed.size(); ++other) {
        if (keyed[other].first == keyed[main].first) {
            variants_.emplace(keyed[other].second, keyed[main].second);
        } else {
            main = other;
        }
    }
}

bool id_review::changes_any() const {
    return !dropped_.empty() || (options_.merge_spellings && !variants_.empty());
}

std::string_view id_review::revised(std::string_view id) const {
    if (std::ranges::count(dropped_, id) > 0) return {};
    return options_.merge_spellings ? main_spelling(id) : id;
}

std::string_view id_review::main_spelling(std::string_view id) const {
    const auto variant = variants_.find(id);
    return variant == variants_.end() ? id : std::string_view(variant->second);
}

void id_review::keep_variants_within_owners(const circle_set& circles) {
    if (variants_.empty() || circles.owners().empty()) return;
    std::map<std::pair<std::string_view, std::string_view>, std::string_view> first_spelling;
    decltype(variants_) kept;
    for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
        const std::string_view name = circles.name_of(circle);
        const std::string_view main = main_spelling(name);
        const std::string_view first =
            first_spelling.try_emplace({circles.owner_of(circle), main}, name).first->second;
        if (first == name) continue;
        for (const std::string_view spelling : {first, name}) {
            if (spelling != main) kept.emplace(spelling, main);
        }
    }
    variants_ = std::move(kept);
}

void id_review::mention(std::string_view place, std::string_view what) const {
    if (!options_.notify) return;
    if (!variants_.empty() && !options_.merge_spellings) {
        constexpr std::size_t most = 3;
        std::vector<std::string> pairs;
        for (auto variant = variants_.begin(); variant != variants_.end() && pairs.size() < most;
             ++variant)
            pairs.push_back(
                fmt::format("{} and {}", in_quotes(variant->second), in_quotes(variant->first)));
        options_.notify(compose(
            "{}: each spelling is read as its own {}: {}{}; if they mean the same, give {}", place,
            what, fmt::to_string(fmt::join(pairs, ", ")),
            variants_.size() > most ? fmt::format(", and {} more", variants_.size() - most) : "",
            setting{"merge_spellings"}));
    }
    if (placeholders_.empty()) return;
    const bool one = placeholders_.size() == 1;
    const std::string all =
        fmt::format("{}{}{}", options_.missing, options_.missing.empty() ? "" : ",",
                    fmt::join(placeholders_, ","));
    options_.notify(compose("{}: {} {} read as a {}; if {} for none, give {}", place,
                            quoted_list(placeholders_), one ? "is" : "are each", what,
                            one ? "it stands" : "they stand", setting{"missing", all}));
}

}  // namespace circlet::detail
