// Writes circles of ten, one to a line, with five memberships for each member. Members form groups
// of a thousand, and a circle draws all but one in ten of its members from one group.
// Usage: planted_circles MEMBERS [scattered]
// With a second argument, the ids of a group are spread over the whole range.

#include <cstdint>
#include <exception>
#include <iostream>
#include <random>
#include <stdexcept>
#include <string>

int main(int argc, char** argv) try {
    if (argc < 2) throw std::invalid_argument("give the number of members, a multiple of 1000");
    const std::uint64_t members = std::stoull(argv[1]);
    const std::uint64_t stride = argc > 2 ? 7919 : 1;
    std::mt19937_64 random(1);
    for (std::uint64_t first = 0; first < members; first += 2) {
        // Two are given, so that every member is in some circle.
        std::string line = std::to_string(first * stride % members) + ' ' +
                           std::to_string((first + 1) * stride % members);
        for (int drawn = 0; drawn < 8; ++drawn) {
            const bool stranger = random() % 8 == 0;
            const std::uint64_t member =
                stranger ? random() : first / 1000 * 1000 + random() % 1000;
            line += ' ' + std::to_string(member % members * stride % members);
        }
        std::cout << line << '\n';
    }
} catch (const std::exception& failure) {
    std::cerr << "planted_circles: " << failure.what() << '\n';
    return 1;
}
