#include <circlet/name_table.hpp>

#include "model/name_index.hpp"

namespace circlet {

std::vector<index_type> find_names(const name_table& names, const name_table& table) {
    const detail::name_index index(table);
    std::vector<index_type> found(names.size());
    for (std::size_t at = 0; at < names.size(); ++at) found[at] = index.find(names[at]);
    return found;
}

}  // namespace circlet
