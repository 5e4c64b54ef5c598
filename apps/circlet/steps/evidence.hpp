#pragma once

#include <optional>
#include <string>
#include <vector>

#include <circlet/cascade_network.hpp>
#include <circlet/cascade_set.hpp>
#include <circlet/circle_set.hpp>
#include <circlet/induce_network.hpp>
#include <circlet/named_graph.hpp>
#include <circlet/network.hpp>

#include "frame/job.hpp"
#include "steps/sources.hpp"

namespace circlet::app {

/// Which evidence to read, and how to turn it into a network.
struct evidence_request {
    /// Circles, or cascades where there are `cascade_weights`.
    source input{};
    bool drop_egos = false;
    induce_options circle_weights{};
    std::optional<cascade_options> cascade_weights{};
    /// The original graph; it has no paths where there is none.
    source ties{};
    /// The evidence's share of the weight, if the ties are to be mixed in.
    std::optional<double> mix{};
};

struct evidence {
    evidence_request request;
    /// Exactly one of these two.
    std::optional<circle_set> circles;
    std::optional<cascade_set> cascades;
    /// With the members of the circles or cascades at the same indices, and others after them.
    std::optional<named_graph> ties;
    /// What the circles or cascades induce, with the ties if they were mixed in.
    network graph;

    /// The id of each member of `graph`.
    [[nodiscard]] const name_table& members() const;
};

/// `--format`, `--columns`, `--egos`, `--theta`, `--weight` and the limits on circles.
[[nodiscard]] option_group circle_options();
/// `--cascades`, `--tau` and `--window`.
[[nodiscard]] option_group cascade_input_options();
/// `graph_options`, and `--mix`.
[[nodiscard]] option_group mixing_options();

/// The options of `circle_options`, for a command that reads its circles itself. One that takes
/// `--theta` in a way of its own passes the value to use.
[[nodiscard]] induce_options ask_circle_weights(const job& work, std::optional<double> theta = {});
[[nodiscard]] bool ask_drop_egos(const job& work, bool by_default = false);

/// The options of `circle_options`, `cascade_input_options` and `graph_options`, as far as the
/// command has them. Either `circles` or `--cascades` must name something.
[[nodiscard]] evidence_request ask_evidence(const job& work, std::vector<std::string> circles,
                                            std::optional<double> theta = {});
/// The same for the operands, with `--graph` mixed in.
[[nodiscard]] evidence_request ask_mixed_evidence(const job& work);

/// Reads and induces. What was read is counted in the summary, and told to the user.
[[nodiscard]] evidence load_evidence(job& work, const evidence_request& request);

/// Counts circles in the summary and tells the user, for a command that reads them itself.
void describe_circles(job& work, const circle_set& circles, const induce_options& weights);

}  // namespace circlet::app
