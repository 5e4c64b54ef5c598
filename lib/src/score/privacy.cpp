#include "score/privacy.hpp"

#include <algorithm>

#include "score/label_words.hpp"

namespace circlet::detail {

withheld_ids::withheld_ids(const evidence& given, disclosure level) {
    if (level != disclosure::everything && given.circles()) add(given.circles()->owners());
    if (level == disclosure::no_ids) add(given.members());
}

void withheld_ids::add(const name_table& ids) {
    for (std::size_t nth = 0; nth < ids.size(); ++nth) {
        const std::vector<std::string> words = split_words(ids[nth]);
        std::string key;
        for (const std::string& word : words) key += word + ' ';
        ids_.insert(std::move(key));
        most_words_ = std::max(most_words_, words.size());
    }
}

bool withheld_ids::appear_in(std::string_view text) const {
    if (ids_.empty()) return false;
    const std::vector<std::string> words = split_words(text);
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::string key;
        for (std::size_t last = first; last < std::min(words.size(), first + most_words_); ++last) {
            key += words[last] + ' ';
            if (ids_.contains(key)) return true;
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
