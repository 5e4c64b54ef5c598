// The C++ side of python_calls.py: a job on arrays that are in memory. It prints the seconds to
// build the input, the seconds of the job, and the modularity.

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include <circlet/arrays.hpp>
#include <circlet/jobs.hpp>

#include "print_seconds.hpp"

namespace {

template <class T>
std::vector<T> load_array(const std::filesystem::path& path) {
    std::vector<T> values(std::filesystem::file_size(path) / sizeof(T));
    std::ifstream(path, std::ios::binary)
        .read(reinterpret_cast<char*>(values.data()), std::ssize(values) * sizeof(T));
    return values;
}

circlet::name_table numbers_below(std::size_t count) {
    circlet::name_table names;
    while (names.size() < count) names.push_back(std::to_string(names.size()));
    return names;
}

template <class Build, class Job>
void time_job(circlet::job_request request, const Build& build, const Job& job) {
    print_seconds([&] {
        request.input = build(circlet::limits_of(request));
        return true;
    });
    std::cout << ' ';
    double modularity = 0;
    print_seconds([&] {
        circlet::job_log log;
        circlet::detection found = job(std::move(request), log);
        modularity = found.result.modularity;
        return found;
    });
    std::cout << ' ' << modularity << '\n';
}

void time_cluster(const std::filesystem::path& folder, circlet::job_request request) {
    const auto offsets = load_array<std::uint64_t>(folder / "offsets");
    const auto columns = load_array<circlet::index_type>(folder / "columns");
    const auto values = load_array<float>(folder / "values");
    request.settings.emplace("algorithm", "leiden");
    const auto build = [&](const circlet::run_limits& limits) {
        return circlet::named_graph{
            .graph = circlet::graph_from_matrix({offsets, columns, values}, false, limits),
            .names = numbers_below(offsets.size() - 1)};
    };
    time_job(std::move(request), build, circlet::run_cluster);
}

void time_detect(const std::filesystem::path& folder, circlet::job_request request) {
    const auto member_ids = load_array<std::int64_t>(folder / "member");
    const auto circle_ids = load_array<std::int64_t>(folder / "circle");
    const auto code = [](const std::vector<std::int64_t>& ids) {
        circlet::id_coder coder(ids.size());
        coder.add(ids);
        return std::move(coder).finish();
    };
    const auto build = [&](const circlet::run_limits& limits) {
        const circlet::coded_ids members = code(member_ids);
        const circlet::coded_ids circles = code(circle_ids);
        return circlet::circles_from_columns({members.ids, members.codes},
                                             {circles.ids, circles.codes}, {}, {}, limits);
    };
    time_job(std::move(request), build, circlet::run_detect);
}

}  // namespace

int main(int argc, char** argv) try {
    const std::string job = argc == 5 ? argv[1] : "";
    if (job != "cluster" && job != "detect") {
        throw std::runtime_error("usage: array_calls cluster|detect FOLDER THREADS SEED");
    }
    std::cout << std::setprecision(12);
    (job == "cluster" ? time_cluster : time_detect)(
        argv[2], {.settings = {{"threads", argv[3]}, {"seed", argv[4]}}});
} catch (const std::exception& failure) {
    std::cerr << failure.what() << '\n';
    return 1;
}
