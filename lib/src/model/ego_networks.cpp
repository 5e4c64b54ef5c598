// An ego may also be somebody else's alter. It is then among the people already, and some of its
// ties are in the files, or are implied by another ego's network too.

#include <circlet/ego_networks.hpp>

#include <algorithm>
#include <span>
#include <vector>

namespace circlet {

graph_size size_with_egos(const ego_data& data) {
    // A person is an index into the members of `alters`, and an ego one into its circles.
    const circle_set& alters = data.alters;
    const compact_graph& ties = data.ties.graph;
    name_table egos;
    for (index_type ego = 0; ego < alters.circle_count(); ++ego) {
        egos.push_back(alters.owner_of(ego));
    }
    const std::vector<index_type> vertex_of_person = find_names(alters.members(), data.ties.names);
    const std::vector<index_type> ego_of_person = find_names(alters.members(), egos);
    const auto has_alter = [&](index_type ego, index_type person) {
        const std::span<const index_type> people = alters.members_of(ego);
        return std::binary_search(people.begin(), people.end(), person);
    };

    graph_size size{alters.member_count(), ties.targets().size() / 2};
    std::vector<index_type> tied_to(ties.vertex_count(), no_index);
    for (index_type ego = 0; ego < egos.size(); ++ego) {
        const index_type self = alters.find_member(egos[ego]);
        if (self == no_index) ++size.members;
        if (self != no_index && vertex_of_person[self] != no_index) {
            const index_type vertex = vertex_of_person[self];
            for (auto arc = ties.offsets()[vertex]; arc < ties.offsets()[vertex + 1]; ++arc) {
                tied_to[ties.targets()[arc]] = ego;
            }
        }
        for (const index_type person : alters.members_of(ego)) {
            const index_type vertex = vertex_of_person[person];
            const bool listed = vertex != no_index && tied_to[vertex] == ego;
            const bool counted =
                ego_of_person[person] < ego && has_alter(ego_of_person[person], self);
            if (person != self && !listed && !counted) ++size.edges;
        }
    }
    return size;
}

}  // namespace circlet
