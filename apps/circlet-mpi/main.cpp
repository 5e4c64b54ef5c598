// circlet's own commands, run by every rank. Only rank 0 prints and writes.

#include <exception>

#include <boost/mpi/environment.hpp>

#include <circlet/error.hpp>
#include <circlet/mpi.hpp>

#include "program.hpp"

int main(int argc, char** argv) {
    namespace app = circlet::app;
    namespace mpi = circlet::mpi;
    const boost::mpi::environment environment(boost::mpi::threading::funneled);
    const boost::mpi::communicator world;

    app::outcome outcome;
    try {
        mpi::run_together(world, [&](const mpi::ranks& all) {
            outcome = app::run(
                {argv + 1, argv + argc},
                {.speaks = world.rank() == 0, .distribute = [&](const circlet::network& graph) {
                     return all.distribute(graph);
                 }});
            if (outcome.status != 0) throw circlet::error(outcome.message);
        });
    } catch (const std::exception& failure) {
        if (outcome.status == 0) outcome = {1, failure.what()};
    }
    // Were another rank to exit with a failure, the launcher might end this one before it spoke.
    return world.rank() == 0 ? app::announce(outcome) : 0;
}
