#include <circlet/name_table.hpp>

#include <algorithm>

#include "core/name_index.hpp"

namespace circlet {

void name_table::push_back(std::string_view name) {
    const std::size_t start = text_.size();
    text_.resize(start + name.size());
    std::copy(name.begin(), name.end(), text_.data() + start);
    ends_.push_back(text_.size());
}

std::vector<index_type> find_names(const name_table& names, const name_table& table) {
    const detail::name_index index(table);
    std::vector<index_type> found(names.size());
    for (std::size_t at = 0; at < names.size(); ++at) found[at] = index.find(names[at]);
    return found;
}

}  // namespace circlet
