// Do circles and ties together predict unseen circles better than either alone? Each fifth of the
// distinct circles is held out in turn, and the figures are means over the five.

#include <array>
#include <exception>
#include <iostream>
#include <map>
#include <span>
#include <string>
#include <vector>

#include <circlet/agreement.hpp>
#include <circlet/find_communities.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/mix_networks.hpp>
#include <circlet/read.hpp>

namespace {

using circlet::index_type;
using member_list = std::span<const index_type>;

constexpr std::size_t fold_count = 5;

struct fold {
    std::vector<bool> kept;
    std::vector<member_list> held_out;
};

/// Circles with the same members go to the same fold, or one would give the other away.
std::array<fold, fold_count> deal(const circlet::circle_set& circles) {
    std::array<fold, fold_count> folds;
    std::map<std::vector<index_type>, std::size_t> fold_of;
    for (std::size_t circle = 0; circle < circles.circle_count(); ++circle) {
        const member_list members = circles.members_of(circle);
        const auto [entry, is_new] =
            fold_of.try_emplace({members.begin(), members.end()}, fold_of.size() % fold_count);
        for (std::size_t nth = 0; nth < fold_count; ++nth) {
            folds[nth].kept.push_back(nth != entry->second);
        }
        if (is_new && members.size() > 1) folds[entry->second].held_out.push_back(members);
    }
    return folds;
}

/// Of the pairs among these labels, the share with the same label.
double share_together(member_list labels) {
    const auto pairs = [](std::size_t count) { return static_cast<double>(count * (count - 1)); };
    double together = 0.0;
    for (const std::size_t size : circlet::community_sizes(labels)) together += pairs(size);
    return together / pairs(labels.size());
}

struct prediction {
    /// The share of a held-out circle's pairs that are in one community, and that of all pairs.
    double together = 0.0;
    double by_chance = 0.0;
    /// Of a held-out circle with the community that matches it best.
    double f1 = 0.0;

    void add(const circlet::partition& communities, const std::vector<member_list>& circles) {
        for (const member_list members : circles) {
            circlet::partition labels;
            for (const index_type member : members) labels.push_back(communities[member]);
            together += share_together(circlet::number_by_size(labels)) /
                        static_cast<double>(circles.size() * fold_count);
        }
        by_chance += share_together(communities) / fold_count;
        f1 +=
            circlet::best_match_f1(communities, circles).groups_to_communities.value() / fold_count;
    }
};

void run(const std::string& path, double resolution) {
    const circlet::ego_data data = circlet::read_ego_data(path);
    const circlet::circle_set circles = data.circles.without_members(data.egos);
    const circlet::named_graph ties = circlet::align(data.ties, circles.members(), data.egos);
    const std::array<fold, fold_count> folds = deal(circles);

    std::cout << std::fixed << "circles_share\ttogether\tby_chance\tdifference\tf1\n";
    for (const double share : {0.0, 0.1, 0.2, 0.5, 0.8, 1.0}) {
        prediction mean;
        for (std::size_t nth = 0; nth < fold_count; ++nth) {
            const circlet::network layers = circlet::mix_networks(
                circlet::induce_network(circles.with_circles(folds[nth].kept)), ties.graph,
                {.share = share});
            mean.add(circlet::find_communities(layers, {.resolution = resolution, .seed = nth})
                         .communities(),
                     folds[nth].held_out);
        }
        std::cout << share << '\t' << mean.together << '\t' << mean.by_chance << '\t'
                  << mean.together - mean.by_chance << '\t' << mean.f1 << '\n';
    }
}

}  // namespace

int main(int count, char** words) try {
    if (count != 2 && count != 3) {
        std::cerr << "usage: held_out_circles EGO_DATA [RESOLUTION]\n";
        return 2;
    }
    std::cout.precision(3);
    run(words[1], count == 3 ? std::stod(words[2]) : 1.0);
    return 0;
} catch (const std::exception& failure) {
    std::cerr << "held_out_circles: " << failure.what() << '\n';
    return 1;
}
