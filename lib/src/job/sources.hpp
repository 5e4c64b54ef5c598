#pragma once

#include <string>
#include <string_view>

#include <circlet/job_request.hpp>
#include <circlet/read.hpp>

#include "job/job.hpp"

namespace circlet::detail::jobs {

/// One input of a job, and how to read it.
struct source {
    /// Null if it was not given. Loading takes over data that is in memory, and so is done once.
    job_input* input = nullptr;
    /// That of the input, such as `graph`; empty for the main one.
    std::string name{};
    /// What the names of its settings `format` and `columns` start with, such as `graph_`.
    std::string prefix{};
    read_options reading{};
    /// Whether the job takes the setting `directed` for it.
    bool may_be_directed = false;

    [[nodiscard]] bool given() const noexcept { return input != nullptr; }
    /// Null unless it is to be read from files.
    [[nodiscard]] const input_paths* paths() const noexcept {
        return std::get_if<input_paths>(input);
    }
    /// What a message calls it: its first path, or else its name.
    [[nodiscard]] std::string title() const;
};

/// The input of this name, or for none the main one, which `format` and `columns` describe.
[[nodiscard]] source ask_source(const job& work, std::string_view name = {},
                                const std::string& prefix = {});

/// The input of this name, which `NAME_format` and `NAME_columns` describe.
[[nodiscard]] source ask_side_source(const job& work, std::string_view name);

/// Sets how a graph is read by the setting `repeats`.
void ask_repeats(const job& work, source& graph);
/// Sets how a graph is read by the setting `directed`. Without it, a directed graph draws a note.
void ask_directed(const job& work, source& graph);
/// The input `graph`.
[[nodiscard]] source ask_graph(const job& work);

/// Each reads a source, or takes its data from memory. What a reader passes over is noted, and its
/// advice names the source's own settings.
[[nodiscard]] circle_set load_circles(job& work, const source& from);
[[nodiscard]] circle_set load_groups(job& work, const source& from);
[[nodiscard]] cascade_set load_cascades(job& work, const source& from);
[[nodiscard]] named_partition load_partition(job& work, const source& from);
[[nodiscard]] ego_data load_ego_data(job& work, const source& from);
/// Any graph; or, to drop the egos, the `.edges` files of ego networks.
[[nodiscard]] named_graph load_graph(job& work, const source& from, bool drop_egos = false);
/// A graph arranged as by `align`.
[[nodiscard]] named_graph load_aligned_graph(job& work, const source& from,
                                             const name_table& members, const name_table& dropped);

/// Throws `input_error` if the ids of two inputs are 0 to n - 1 and 1 to n, which would pair nearly
/// every member with the next one's label.
void refuse_off_by_one(const name_table& first, std::string_view first_is, const name_table& second,
                       std::string_view second_is);

}  // namespace circlet::detail::jobs
