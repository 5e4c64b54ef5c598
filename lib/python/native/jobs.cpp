// The jobs, and their results as Python's lists and NumPy's arrays.

#include <nanobind/stl/string.h>
#include <nanobind/stl/vector.h>

#include <cmath>
#include <cstdint>
#include <numeric>
#include <stop_token>
#include <variant>

#include <circlet/edge_stream.hpp>
#include <circlet/jobs.hpp>
#include <circlet/measure.hpp>
#include <circlet/report.hpp>

#include "binding.hpp"
#include "request.hpp"

namespace circlet::python {
namespace {

/// A count, a real number or nothing, as a `Number`.
template <class Number>
Number number_in(const cell& each) {
    if (const auto* const count = std::get_if<std::uint64_t>(&each.value())) {
        return static_cast<Number>(*count);
    }
    const auto* const real = std::get_if<double>(&each.value());
    return static_cast<Number>(real != nullptr ? *real : NAN);
}

template <class Number>
nb::object numbers_of(const table_column& column, std::size_t row_count) {
    detail::buffer<Number> numbers(row_count);
    for (std::size_t row = 0; row < row_count; ++row) {
        numbers[row] = number_in<Number>(column.at(row));
    }
    return to_numpy(std::move(numbers));
}

/// `Names` if any cell is text, integers if all are counts, and otherwise floats.
nb::object values_of(const table_column& column, std::size_t row_count) {
    bool all_counts = true;
    bool any_text = false;
    for (std::size_t row = 0; row < row_count && !any_text; ++row) {
        const cell each = column.at(row);
        all_counts = all_counts && std::holds_alternative<std::uint64_t>(each.value());
        any_text = std::holds_alternative<std::string_view>(each.value());
    }
    if (all_counts) return numbers_of<std::int64_t>(column, row_count);
    if (!any_text) return numbers_of<double>(column, row_count);
    name_table texts;
    for (std::size_t row = 0; row < row_count; ++row) {
        const cell each = column.at(row);
        const auto* const text = std::get_if<std::string_view>(&each.value());
        texts.push_back(text != nullptr ? *text : "");
    }
    return nb::cast(std::move(texts));
}

nb::dict columns_of(const table& rows) {
    nb::dict columns;
    for (const table_column& column : rows.columns) {
        columns[to_str(column.name)] = values_of(column, rows.row_count);
    }
    return columns;
}

template <class Job>
auto with_request(Job job) {
    return [job](request& given, job_log& log) { return job(std::move(given.wanted), log); };
}

detection stoppable(detection found, const std::stop_source& stop) {
    found.options.stop = stop.get_token();
    return found;
}

table explain(const detection& found, const std::stop_source& stop) {
    return explanation_table(stoppable(found, stop));
}

std::string report(const detection& found, const std::stop_source& stop,
                   std::vector<std::string> inputs, bool as_map, bool show_owners, bool anonymous) {
    const report_options options{
        .inputs = std::move(inputs), .show_owners = show_owners, .anonymous = anonymous};
    return (as_map ? report_map : report_page)(stoppable(found, stop), options);
}

double modularity_of(const detection& found, const input_array<index_type>& labels) {
    return modularity(found.graph, span_of(labels), found.options.resolution,
                      limits_of(found.options));
}

/// The offsets, columns and values of the symmetric matrix in which a member has `rows[member]`. A
/// loop is listed twice, with half of its weight.
nb::tuple matrix_of(const induction& induced, const input_array<index_type>& member_rows,
                    const request& limited) {
    const std::span rows = span_of(member_rows);
    if (rows.size() != induced.graph.member_count()) throw nb::value_error("a row is missing");
    detail::buffer<std::int64_t> offsets(rows.size() + 1, 0);
    detail::buffer<std::int32_t> columns;
    detail::buffer<double> values;
    {
        const nb::gil_scoped_release unlocked;
        const memory_limit limit(limited.limits.max_memory);
        const std::vector<std::uint32_t> degrees = count_degrees(induced.graph, limited.limits);
        for (std::size_t member = 0; member < rows.size(); ++member) {
            offsets.at(rows[member] + 1) = degrees[member];
        }
        std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
        columns.resize(offsets.back());
        values.resize(offsets.back());
        detail::buffer<std::int64_t> next = offsets;
        const auto add = [&](index_type from, index_type to, double weight) {
            const std::int64_t entry = next[rows[from]]++;
            columns.at(entry) = static_cast<std::int32_t>(rows[to]);
            values[entry] = from == to ? weight / 2 : weight;
        };
        const auto add_batch = [&](std::span<const weighted_edge> edges) {
            for (const weighted_edge& edge : edges) {
                add(edge.source, edge.target, edge.weight);
                add(edge.target, edge.source, edge.weight);
            }
        };
        stream_edges(induced.graph, add_batch, limited.limits);
    }
    return nb::make_tuple(to_numpy(std::move(offsets)), to_numpy(std::move(columns)),
                          to_numpy(std::move(values)));
}

}  // namespace

void bind_jobs(nb::module_& module) {
    nb::class_<job_log>(module, "Log")
        .def("__init__", [](job_log* self) { new (self) job_log({.spell = as_keyword}); })
        .def("summary", [](const job_log& log) { return log.record().text(); });
    nb::class_<table>(module, "Rows").def("columns", columns_of);
    nb::class_<detection>(module, "Detection")
        .def("member_table", [](const detection& found) { return member_table(found); })
        .def("explain", explain, without_gil())
        .def("report", report, without_gil())
        .def("modularity_of", modularity_of, without_gil());
    nb::class_<induction>(module, "Induction")
        .def("members", [](const induction& induced) { return induced.given.members(); })
        .def("histogram", [](const induction& induced) { return histogram_table(induced.bins); })
        .def("matrix", matrix_of);

    const auto sweep_rows = [](job_request wanted, job_log& log) {
        return sweep_table(run_sweep(std::move(wanted), log));
    };
    module.def("detect", with_request(run_detect), without_gil());
    module.def("cluster", with_request(run_cluster), without_gil());
    module.def("induce", with_request(run_induce), without_gil());
    module.def("evaluate", with_request(run_evaluate), without_gil());
    module.def("compare", with_request(run_compare), without_gil());
    module.def("sweep", with_request(sweep_rows), without_gil());
}

}  // namespace circlet::python
