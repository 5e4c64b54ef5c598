// Prints what the ranks exchange in each sweep of `detect`, and the peak memory of each.
// Usage: mpirun -n N mpi_traffic CIRCLES...

#include <sys/resource.h>

#include <exception>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

#include <boost/mpi/collectives/gather.hpp>
#include <boost/mpi/environment.hpp>

#include <circlet/mpi.hpp>
#include <circlet/read.hpp>

namespace {

void trace(const circlet::mpi::ranks& all, const circlet::circle_set& circles, std::ostream& out) {
    std::uint64_t before = 0;
    const auto bytes = [&] {
        const std::uint64_t earlier = std::exchange(before, all.bytes_exchanged());
        return before - earlier;
    };
    const auto after_sweep = [&](const circlet::sweep_event& sweep) {
        out << "level " << sweep.level << ", sweep " << sweep.index << ": " << sweep.moves
            << " moves, " << bytes() << " bytes\n";
        return circlet::control::proceed;
    };
    const circlet::cluster_result found =
        find_communities(all.distribute(induce_network(circles, {.threads = 1})), {.threads = 1},
                         {.finish_sweep = after_sweep});
    out << "connecting and scoring " << found.community_count << " communities: " << bytes()
        << " bytes\n";
}

}  // namespace

int main(int argc, char** argv) try {
    const boost::mpi::environment environment;
    const boost::mpi::communicator world;
    std::ostream out(world.rank() == 0 ? std::cout.rdbuf() : nullptr);
    circlet::mpi::run_together(world, [&](const circlet::mpi::ranks& all) {
        trace(all, circlet::read_circles(std::vector<std::string>(argv + 1, argv + argc)), out);
    });

    rusage usage{};
    ::getrusage(RUSAGE_SELF, &usage);
    std::vector<long> peaks;
    boost::mpi::gather(world, usage.ru_maxrss, peaks, 0);
    for (const long kibibytes : peaks) out << "peak of a rank: " << kibibytes / 1024 << " MiB\n";
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
