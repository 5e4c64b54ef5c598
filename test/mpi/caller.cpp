// A program that uses circlet::mpi. Each rank prints whether it got a lone process's result, and
// then what it caught when the last rank's visitor threw in the middle of a run.

#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>

#include <boost/mpi/environment.hpp>

#include <circlet/mpi.hpp>
#include <circlet/read.hpp>

namespace {

struct saboteur : circlet::default_louvain_visitor {
    bool armed;

    void finish_sweep(const circlet::sweep_event& /*sweep*/,
                      const circlet::circle_set& /*circles*/) const {
        if (armed) throw std::runtime_error("gave up");
    }
};

}  // namespace

int main(int /*argc*/, char** argv) {
    const boost::mpi::environment environment(boost::mpi::threading::funneled);
    const boost::mpi::communicator world;
    std::string line;
    try {
        const circlet::circle_set circles = circlet::read_circles(argv[1]);
        const bool same = circlet::mpi::detect_communities(world, circles).levels ==
                          circlet::detect_communities(circles).levels;
        line = same ? "same, " : "different, ";
        const saboteur visitor{{}, world.rank() + 1 == world.size()};
        line += std::to_string(
            circlet::mpi::detect_communities(world, circles, {}, visitor).modularity);
    } catch (const std::exception& failure) {
        line += failure.what();
    }
    std::cout << line + '\n';
}
