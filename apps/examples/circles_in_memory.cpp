// Circles that the program holds itself, straight to communities, with no graph in between.

#include <cstddef>
#include <iostream>

#include <circlet/detect_communities.hpp>

int main() try {
    const circlet::circle_set circles({
        {.owner = "Ada", .name = "choir", .members = {"Ben", "Cy", "Dee"}},
        {.owner = "Ada", .name = "work", .members = {"Dee", "Eli", "Flo", "Gus"}},
        {.owner = "Ben", .name = "choir", .members = {"Ada", "Cy", "Dee"}},
        {.owner = "Eli", .name = "office", .members = {"Flo", "Gus"}},
    });
    const circlet::cluster_result found = circlet::detect_communities(circles);

    for (std::size_t member = 0; member < circles.member_count(); ++member) {
        std::cout << circles.members()[member] << '\t' << found.communities()[member] << '\n';
    }
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
