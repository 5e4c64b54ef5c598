#pragma once

#include <memory>
#include <utility>

namespace circlet::detail {

class row_source;
class communicator;

/// The side of a `network` that only the library uses.
class network_parts {
public:
    explicit network_parts(std::shared_ptr<const row_source> rows,
                           std::shared_ptr<detail::communicator> communicator = nullptr)
        : rows_(std::move(rows)), communicator_(std::move(communicator)) {}

    [[nodiscard]] const row_source& rows() const noexcept { return *rows_; }
    [[nodiscard]] const std::shared_ptr<const row_source>& shared_rows() const noexcept {
        return rows_;
    }
    /// The processes that share the work on the rows.
    [[nodiscard]] detail::communicator& communicator() const noexcept;

private:
    std::shared_ptr<const row_source> rows_;
    std::shared_ptr<detail::communicator> communicator_;
};

}  // namespace circlet::detail
