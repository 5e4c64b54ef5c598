#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <utility>

#include "model/row_source.hpp"

namespace circlet::detail {

/// Answers as its original does. `work` and `volume_bound` set the engine's blocks and rounding, so
/// keeping them is what makes it cluster just as the original would.
class derived_source : public row_source {
public:
    explicit derived_source(std::shared_ptr<const row_source> original)
        : original_(std::move(original)) {}

    [[nodiscard]] const twin_classes& classes() const noexcept final {
        return original_->classes();
    }
    [[nodiscard]] std::uint64_t work(index_type twin_class) const noexcept override {
        return original_->work(twin_class);
    }
    [[nodiscard]] double volume_bound(const workers& pool) const final {
        return original_->volume_bound(pool);
    }
    [[nodiscard]] double twin_weight(index_type twin_class) const override {
        return original_->twin_weight(twin_class);
    }
    [[nodiscard]] double loop_weight(index_type twin_class) const override {
        return original_->loop_weight(twin_class);
    }
    [[nodiscard]] circle_layers layers() const noexcept override { return original_->layers(); }
    bool bound_row_sums(std::span<const index_type> amounts,
                        std::span<std::uint64_t> bounds) const final {
        return original_->bound_row_sums(amounts, bounds);
    }

protected:
    [[nodiscard]] const row_source& original() const noexcept { return *original_; }

private:
    std::shared_ptr<const row_source> original_;
};

}  // namespace circlet::detail
