// A request, and each form of input that can be put into it.

#include <nanobind/stl/filesystem.h>
#include <nanobind/stl/map.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <cstdint>
#include <stop_token>

#include <circlet/arrays.hpp>

#include "binding.hpp"
#include "request.hpp"

namespace circlet::python {
namespace {

using coded_column = std::pair<const name_table*, input_array<index_type>>;

id_column view_of(const coded_column& column) {
    return {*column.first, span_of(column.second)};
}

void start_request(request* self, const std::map<std::string, std::string>& settings,
                   const std::stop_source& stop) {
    job_request wanted{.settings = {settings.begin(), settings.end()}, .stop = stop.get_token()};
    run_limits limits = limits_of(wanted);
    new (self) request{std::move(wanted), std::move(limits)};
}

void set_paths(request& self, const std::string& name, std::vector<std::filesystem::path> paths) {
    self.set_input(name, [&] { return input_paths(std::move(paths)); });
}

/// `owners` holds one column or none.
void set_circles(request& self, const std::string& name, const coded_column& members,
                 const coded_column& circles, const std::vector<coded_column>& owners,
                 const input_array<double>& strengths) {
    self.set_input(name, [&] {
        return circles_from_columns(
            view_of(members), view_of(circles),
            owners.empty() ? std::nullopt : std::optional(view_of(owners[0])), span_of(strengths),
            self.limits);
    });
}

void set_cascades(request& self, const std::string& name, const coded_column& cascades,
                  const coded_column& members, const input_array<double>& times, bool dated) {
    self.set_input(name, [&] {
        return cascades_from_columns(view_of(cascades), view_of(members), span_of(times), dated,
                                     self.limits);
    });
}

void set_edges(request& self, const std::string& name, const coded_column& sources,
               const coded_column& targets, const input_array<double>& weights, bool directed,
               bool sum_repeats) {
    self.set_input(name, [&] {
        return graph_from_columns(view_of(sources), view_of(targets), span_of(weights),
                                  {directed, sum_repeats ? repeats::sum : repeats::once},
                                  self.limits);
    });
}

/// `ends` holds a source and a target for each edge.
void set_graph(request& self, const std::string& name, const name_table& vertices,
               const input_array<index_type>& ends, const input_array<double>& weights,
               bool declared_directed, bool directed) {
    self.set_input(name, [&] {
        detail::buffer<edge_ends> edges(ends.size() / 2);
        for (std::size_t edge = 0; edge < edges.size(); ++edge) {
            edges[edge] = {ends(2 * edge), ends(2 * edge + 1)};
        }
        const std::size_t count = vertices.size();
        return named_graph{
            .graph = directed
                         ? compact_graph::directed(count, edges, span_of(weights), repeats::sum,
                                                   self.limits)
                         : compact_graph(count, edges, span_of(weights), repeats::sum, self.limits),
            .names = vertices,
            .listed_vertices = count,
            .direction = declared_directed ? edge_direction::directed : edge_direction::undirected};
    });
}

template <class Value>
void set_matrix(request& self, const std::string& name, const name_table& vertices,
                const input_array<std::uint64_t>& offsets, const input_array<index_type>& columns,
                const input_array<Value>& values, bool directed) {
    self.set_input(name, [&] {
        const sparse_matrix matrix{span_of(offsets), span_of(columns), span_of(values)};
        return named_graph{.graph = graph_from_matrix(matrix, directed, self.limits),
                           .names = vertices,
                           .listed_vertices = vertices.size()};
    });
}

std::vector<std::pair<std::string_view, std::size_t>> roles_of_columns(
    table_contents contents, const std::vector<std::string>& headings, std::string_view columns) {
    std::vector<std::pair<std::string_view, std::size_t>> roles;
    for (const auto& [role, place] : choose_columns(contents, headings, columns)) {
        roles.emplace_back(role, place);
    }
    return roles;
}

}  // namespace

void bind_inputs(nb::module_& module) {
    nb::class_<std::stop_source>(module, "Stop")
        .def(nb::init<>())
        .def("request", [](std::stop_source& self) { self.request_stop(); });
    nb::class_<request>(module, "Request")
        .def("__init__", start_request)
        .def("set_paths", set_paths)
        .def("set_circles", set_circles, without_gil())
        .def("set_cascades", set_cascades, without_gil())
        .def("set_edges", set_edges, without_gil())
        .def("set_graph", set_graph, without_gil())
        .def("set_matrix", set_matrix<double>, without_gil())
        .def("set_matrix", set_matrix<float>, without_gil());
    nb::enum_<table_contents>(module, "Contents")
        .value("circles", table_contents::circles)
        .value("partition", table_contents::partition)
        .value("graph", table_contents::graph)
        .value("cascades", table_contents::cascades);
    module.def("choose_columns", roles_of_columns);
}

}  // namespace circlet::python
