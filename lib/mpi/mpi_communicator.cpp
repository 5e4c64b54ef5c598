// Every exchange starts with an all-gather of one status from each rank: the number of values that
// it will send, `failed` or `finished`. A rank that fails or finishes joins that same all-gather,
// so no rank ever waits for one that has left.

#include <circlet/mpi.hpp>

#include <algorithm>
#include <bit>
#include <exception>
#include <limits>
#include <numeric>
#include <span>
#include <string>
#include <vector>

#include <boost/mpi/collectives/all_gather.hpp>
#include <boost/mpi/collectives/broadcast.hpp>
#include <boost/mpi/exception.hpp>
#include <boost/serialization/string.hpp>

#include <circlet/error.hpp>

#include "model/row_source.hpp"
#include "support/communicator.hpp"
#include "support/random.hpp"

namespace circlet::mpi {
namespace {

// The statuses that are not a number of values.
constexpr std::int64_t failed = -1;
constexpr std::int64_t finished = -2;

unsigned count_on_machine(const boost::mpi::communicator& world) {
    MPI_Comm local = MPI_COMM_NULL;
    BOOST_MPI_CHECK_RESULT(MPI_Comm_split_type,
                           (world, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &local));
    return boost::mpi::communicator(local, boost::mpi::comm_take_ownership).size();
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI sets the signature.
void add_counts_for_mpi(void* counts, void* totals, int* size, MPI_Datatype* /*type*/) {
    detail::add_counts(static_cast<const std::uint8_t*>(counts),
                       {static_cast<std::uint8_t*>(totals), static_cast<std::size_t>(*size)});
}

/// A hash of the classes, their work and the volume, which shows if ranks were given different
/// data.
std::uint64_t fingerprint(const detail::row_source& rows) {
    auto hash = std::bit_cast<std::uint64_t>(rows.volume_bound(detail::lone_worker()));
    for (index_type member = 0; member < rows.classes().member_count(); ++member) {
        const index_type twin_class = rows.classes().class_of(member);
        hash = detail::scramble(hash + twin_class) + rows.work(twin_class);
    }
    return hash;
}

}  // namespace

class mpi_communicator final : public detail::communicator {
public:
    explicit mpi_communicator(const boost::mpi::communicator& world)
        : world_(world, boost::mpi::comm_duplicate),
          rank_(world_.rank()),
          size_(world_.size()),
          on_machine_(count_on_machine(world_)) {}

    [[nodiscard]] unsigned rank() const noexcept override { return rank_; }
    [[nodiscard]] unsigned size() const noexcept override { return size_; }
    [[nodiscard]] unsigned ranks_on_machine() const noexcept override { return on_machine_; }
    [[nodiscard]] std::uint64_t bytes_exchanged() const noexcept { return bytes_exchanged_; }

    void finish() {
        exchange_status(finished);
        ended_ = true;
    }

    void fail(std::string message) {
        if (ended_) return;
        std::vector<std::int64_t> statuses;
        boost::mpi::all_gather(world_, failed, statuses);
        end_in_failure(statuses, message);
    }

    void add_up(std::span<std::uint8_t> counts) override {
        exchange_status(0);
        MPI_Op add = MPI_OP_NULL;
        BOOST_MPI_CHECK_RESULT(MPI_Op_create, (&add_counts_for_mpi, 1, &add));
        BOOST_MPI_CHECK_RESULT(MPI_Allreduce,
                               (MPI_IN_PLACE, counts.data(), static_cast<int>(counts.size()),
                                MPI_UINT8_T, add, world_));
        MPI_Op_free(&add);
        bytes_exchanged_ += counts.size();
    }

private:
    std::vector<std::byte> all_gather(std::span<const std::byte> own,
                                      std::size_t element_size) override {
        const std::vector<std::int64_t> sizes =
            exchange_status(static_cast<std::int64_t>(own.size() / element_size));
        const std::int64_t total = std::reduce(sizes.begin(), sizes.end());
        if (total > std::numeric_limits<int>::max()) {
            throw limit_error(
                "the ranks have over 2^31 values to exchange at once, the most that MPI carries");
        }
        std::vector<std::byte> all(total * element_size);
        if (total == 0) return all;

        const std::vector<int> counts(sizes.begin(), sizes.end());
        std::vector<int> starts(size_);
        std::exclusive_scan(counts.begin(), counts.end(), starts.begin(), 0);
        MPI_Datatype element = MPI_DATATYPE_NULL;
        BOOST_MPI_CHECK_RESULT(MPI_Type_contiguous,
                               (static_cast<int>(element_size), MPI_BYTE, &element));
        BOOST_MPI_CHECK_RESULT(MPI_Type_commit, (&element));
        BOOST_MPI_CHECK_RESULT(MPI_Allgatherv, (own.data(), counts[rank_], element, all.data(),
                                                counts.data(), starts.data(), element, world_));
        MPI_Type_free(&element);
        bytes_exchanged_ += all.size();
        return all;
    }

    /// Returns every rank's status. Throws if a rank has failed, or only some have finished.
    std::vector<std::int64_t> exchange_status(std::int64_t status) {
        if (ended_) throw error("the ranks have already ended this job");
        std::vector<std::int64_t> statuses;
        boost::mpi::all_gather(world_, status, statuses);
        bytes_exchanged_ += std::span(statuses).size_bytes();
        if (std::ranges::count(statuses, failed) > 0) {
            std::string message;
            end_in_failure(statuses, message);
            throw error(message);
        }
        if (const auto done = std::ranges::count(statuses, finished); done > 0 && done < size_) {
            ended_ = true;
            throw error(
                "the ranks fell out of step; each must make the same calls with the same options");
        }
        return statuses;
    }

    /// Gives every rank the message of the first that failed.
    void end_in_failure(const std::vector<std::int64_t>& statuses, std::string& message) {
        ended_ = true;
        const auto first = static_cast<int>(std::ranges::find(statuses, failed) - statuses.begin());
        boost::mpi::broadcast(world_, message, first);
        if (first != 0) message = "rank " + std::to_string(first) + ": " + message;
    }

    boost::mpi::communicator world_;
    unsigned rank_;
    unsigned size_;
    unsigned on_machine_;
    std::uint64_t bytes_exchanged_ = 0;
    bool ended_ = false;
};

network ranks::distribute(const network& graph) const {
    std::vector<std::uint64_t> hashes{fingerprint(graph.rows())};
    shared_->share(hashes);
    if (std::ranges::count(hashes, hashes.front()) != std::ssize(hashes)) {
        throw input_error(
            "the ranks read different data; each needs the same files, and standard input reaches "
            "only the first");
    }
    return network(graph.shared_rows(), shared_);
}

std::uint64_t ranks::bytes_exchanged() const noexcept {
    return shared_->bytes_exchanged();
}

void run_together(const boost::mpi::communicator& communicator,
                  const std::function<void(const ranks&)>& job) {
    const auto shared = std::make_shared<mpi_communicator>(communicator);
    try {
        job(ranks(shared));
    } catch (const std::exception& failure) {
        shared->fail(failure.what());
        throw;
    } catch (...) {
        shared->fail("an exception of unknown type");
        throw;
    }
    shared->finish();
}

}  // namespace circlet::mpi
