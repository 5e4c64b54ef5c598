#include "score/privacy.hpp"

#include <algorithm>
#include <utility>

#include "score/label_words.hpp"

namespace circlet::detail {
namespace {

struct joined_words {
    std::string letters;
    /// For each place in `letters`, and for the end: whether a word starts or ends there.
    std::vector<bool> breaks{true};
};

joined_words run_together(std::string_view text) {
    joined_words joined;
    for (const std::string& word : split_words(text)) {
        joined.letters += word;
        joined.breaks.resize(joined.letters.size(), false);
        joined.breaks.push_back(true);
    }
    return joined;
}

}  // namespace

withheld_ids::withheld_ids(const evidence& given, disclosure level) {
    if (level != disclosure::everything && given.circles()) add(given.circles()->owners());
    if (level == disclosure::no_ids) add(given.members());
}

void withheld_ids::add(const name_table& ids) {
    for (std::size_t nth = 0; nth < ids.size(); ++nth) {
        const std::string_view id = ids[nth];
        std::string key = run_together(id.substr(0, id.find('@', 1))).letters;
        if (key.empty()) continue;
        lengths_.insert(key.size());
        ids_.insert(std::move(key));
    }
}

bool withheld_ids::appear_in(std::string_view text) const {
    // In bytes. An id this long is seldom inside a word by accident, and two Chinese characters,
    // which no space sets apart, reach it.
    constexpr std::size_t distinctive = 5;
    if (ids_.empty()) return false;
    const joined_words words = run_together(text);
    for (const std::size_t length : lengths_) {
        for (std::size_t first = 0; first + length <= words.letters.size(); ++first) {
            const bool is_whole = words.breaks[first] && words.breaks[first + length];
            if ((is_whole || length >= distinctive) &&
                ids_.contains(words.letters.substr(first, length))) {
                return true;
            }
        }
    }
    return false;
}

owner_dominance::owner_dominance(const explained_groups& data)
    : data_(data),
      of_owner_(data.sizes.size()),
      total_(data.sizes.size()),
      largest_(data.sizes.size(), 0) {}

void owner_dominance::consider(std::span<const std::size_t> groups) {
    total_.drain([&](index_type community, std::size_t) { largest_[community] = 0; });
    for (std::size_t nth = 0; nth < groups.size(); ++nth) {
        for (const index_type member : data_.given.members_of(groups[nth])) {
            if (data_.communities[member] != no_index) of_owner_.add(data_.communities[member], 1);
        }
        // The circles of one owner are next to each other.
        const std::string_view owner = data_.given.owner_of(groups[nth]);
        if (nth + 1 < groups.size() && data_.given.owner_of(groups[nth + 1]) == owner) continue;
        of_owner_.drain([&](index_type community, std::size_t held) {
            total_.add(community, held);
            if (!owner.empty()) largest_[community] = std::max(largest_[community], held);
        });
    }
}

}  // namespace circlet::detail
