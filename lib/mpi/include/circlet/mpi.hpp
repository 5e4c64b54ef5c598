#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <utility>

#include <boost/mpi/communicator.hpp>

#include <circlet/detect_communities.hpp>
#include <circlet/network.hpp>

/// \file
/// The same work, and the same results, spread over the ranks of a communicator. Link
/// `circlet::mpi`. Every rank makes the same calls, with the same data and the same kinds of
/// handler. MPI is called only from the calling thread.

namespace circlet::mpi {

class mpi_communicator;

/// The ranks that are running a job together.
class ranks {
public:
    explicit ranks(std::shared_ptr<mpi_communicator> shared) : shared_(std::move(shared)) {}

    /// The same graph, of which this rank computes and stores only its share of the rows.
    /// Clustering it, measuring it and streaming its edges are then collective calls, which give
    /// every rank the whole result. Throws `input_error` if the ranks' graphs differ.
    [[nodiscard]] network distribute(const network& graph) const;

    /// The size of all that has been gathered or summed so far: what each rank receives.
    [[nodiscard]] std::uint64_t bytes_exchanged() const noexcept;

private:
    std::shared_ptr<mpi_communicator> shared_;
};

/// Runs `job` on every rank. If it throws on any, it ends on all: that rank passes its own
/// exception on, and the others throw an `error` with the same message.
void run_together(const boost::mpi::communicator& communicator,
                  const std::function<void(const ranks&)>& job);

/// `circlet::detect_communities`, on all the ranks of `communicator`.
template <class Visitor = default_louvain_visitor>
[[nodiscard]] cluster_result detect_communities(const boost::mpi::communicator& communicator,
                                                const circle_set& circles,
                                                const detect_options& options = {},
                                                Visitor&& visitor = {}) {
    cluster_result found;
    run_together(communicator, [&](const ranks& all) {
        found = detail::detect(circles, options.induce, options.cluster, visitor,
                               [&](const network& graph) { return all.distribute(graph); });
    });
    return found;
}

}  // namespace circlet::mpi
