#pragma once

#include <optional>
#include <string_view>

#include <circlet/evidence.hpp>

#include "job/job.hpp"
#include "job/sources.hpp"

namespace circlet::detail::jobs {

/// Which evidence to read, and how to turn it into a network.
struct evidence_request {
    /// Circles, or cascades where there are `cascade_weights`.
    source input{};
    bool drop_egos = false;
    induce_options circle_weights{};
    std::optional<cascade_options> cascade_weights{};
    /// The original graph, which need not be given.
    source ties{};
    /// The groups' share of the weight, if the ties are to be mixed in.
    std::optional<double> mix{};
    /// Whether the job may read all rows, so that slow ones are to be announced.
    bool makes_passes = true;
};

struct loaded_evidence {
    /// With the ties only if they are mixed in.
    evidence given;
    /// What `given` induces.
    network graph;
    /// The ties, with the members of the groups at the same indices and any others after them.
    std::optional<named_graph> ties{};
};

/// How circles are weighed. A job that takes `theta` in a way of its own passes the value to use.
[[nodiscard]] induce_options ask_circle_weights(const job& work, std::optional<double> theta = {});
[[nodiscard]] bool ask_drop_egos(const job& work, bool by_default = false);
/// Fails unless the input of this name, or for none the main one, was given.
[[nodiscard]] source ask_circle_source(const job& work, std::string_view name = {});

/// The input `cascades`, or else the circles in the input of this name; their weighing; and
/// `graph`.
[[nodiscard]] evidence_request ask_evidence(const job& work, std::string_view circles = {},
                                            std::optional<double> theta = {});
/// The same for the main input, with `graph` mixed in.
[[nodiscard]] evidence_request ask_mixed_evidence(const job& work);

/// Reads and induces. What was read is counted in the summary, and told to the user.
[[nodiscard]] loaded_evidence load_evidence(job& work, const evidence_request& request);

/// Counts circles in the summary and tells the user, for a job that reads them itself.
void describe_circles(job& work, const circle_set& circles, const induce_options& weights);

}  // namespace circlet::detail::jobs
