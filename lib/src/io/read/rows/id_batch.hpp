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
        if (index.is_large()) return enqueue(index, id);
        const index_type known = index.find(id);
        indices_.push_back(known != no_index ? known : add_unknown(index, id, access));
    }

    /// The same for the id that is the text of a small number.
    void push_back(name_index& index, index_type number, index_access access) {
        const index_type known = index.find_in_array(number);
        if (known == no_index) return push_unknown(index, number, access);
        indices_.push_back(known);
    }

    /// An empty id stands for `no_index`.
    void push_back_optional(name_index& index, std::string_view id, index_access access) {
        id.empty() ? indices_.push_back(no_index) : push_back(index, id, access);
    }
    void push_back_optional(name_index& index, index_type number, index_access access) {
        number == no_index ? indices_.push_back(no_index) : push_back(index, number, access);
    }

    [[nodiscard]] std::size_t size() const noexcept { return indices_.size(); }

    /// Adds the new ids to `index`, and gives the index of every id of the batch.
    [[nodiscard]] std::span<const index_type> resolve(name_index& index);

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

    index_type add_unknown(name_index& index, std::string_view id, index_access access);
    void push_unknown(name_index& index, index_type number, index_access access);
    void enqueue(const name_index& index, std::string_view id);
    void find_queued(const name_index& index);

    buffer<index_type> indices_;
    /// Looked up a few at a time, so that their waits for memory overlap.
    waiting_ids queued_;
    waiting_ids unknown_;
    /// The places that still hold a small number, and not its index.
    buffer<std::size_t> numbers_;
    std::string storage_;
};

}  // namespace circlet::detail
