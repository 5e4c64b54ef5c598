#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

#include "model/name_index.hpp"

namespace circlet::detail {

/// Whether other threads may be reading the same indices.
enum class index_access { shared, exclusive };

/// A run of ids on their way into a `name_index`. Many threads can fill batches at once, since
/// that only reads a shared index; resolving the batches in order then numbers the new ids exactly
/// as one thread would have.
class id_batch {
public:
    void push_back(name_index& index, std::string_view id, index_access access) {
        const index_type number = small_number(id);
        index.is_near_array(number) ? push_number(index, number, access)
                                    : push_text(index, id, access);
    }

    /// The same for the id that is the text of a small number.
    void push_back(name_index& index, index_type number, index_access access) {
        index.is_near_array(number) ? push_number(index, number, access)
                                    : push_as_text(index, number, access);
    }

    /// An empty id stands for `no_index`.
    void push_back_optional(name_index& index, std::string_view id, index_access access) {
        if (!id.empty()) return push_back(index, id, access);
        find_numbers(index, access);
        indices_.push_back(no_index);
    }

    [[nodiscard]] std::size_t size() const noexcept { return indices_.size(); }

    /// Adds the new ids to `index`, and gives the index of every id of the batch.
    [[nodiscard]] std::span<const index_type> resolve(name_index& index) {
        resolve_unspelt(index);
        index.spell_numbers();
        return indices_;
    }

    /// The same, but leaves `index.spell_numbers()` to the caller.
    void resolve_unspelt(name_index& index);
    /// Once they are resolved.
    [[nodiscard]] std::span<const index_type> indices() const noexcept { return indices_; }

    void clear() noexcept;

private:
    /// Ids whose indices are still to be filled in, and where they go.
    struct waiting_ids {
        name_table ids;
        buffer<std::size_t> places;

        void push_back(std::string_view id, std::size_t place) {
            ids.push_back(id);
            places.push_back(place);
        }
        void clear() noexcept {
            ids.clear();
            places.clear();
        }
    };

    // Ids are looked up many at a time, so that their waits for memory overlap. Only one kind waits
    // at any moment, which keeps the ids in their order.
    static constexpr std::size_t numbers_in_flight = 128;

    void push_number(name_index& index, index_type number, index_access access) {
        if (!queued_.ids.empty()) find_queued(index, access);
        indices_.push_back(number);
        if (++queued_numbers_ == numbers_in_flight) find_numbers(index, access);
    }

    void push_text(name_index& index, std::string_view id, index_access access) {
        if (queued_numbers_ > 0) find_numbers(index, access);
        if (index.is_large()) return enqueue(index, id, access);
        const index_type known = index.find(id);
        indices_.push_back(known != no_index ? known : add_unknown(index, id, access));
    }

    void push_as_text(name_index& index, index_type number, index_access access);
    index_type add_unknown(name_index& index, std::string_view id, index_access access);
    void enqueue(name_index& index, std::string_view id, index_access access);
    void find_queued(name_index& index, index_access access);
    void find_numbers(name_index& index, index_access access);

    buffer<index_type> indices_;
    /// How many of the last `indices_` are numbers that have not been looked up.
    std::size_t queued_numbers_ = 0;
    waiting_ids queued_;
    waiting_ids unknown_;
    /// The places that still hold a small number, and not its index.
    buffer<std::size_t> numbers_;
    std::string storage_;
};

}  // namespace circlet::detail
