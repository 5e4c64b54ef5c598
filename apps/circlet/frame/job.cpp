#include "frame/job.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ostream>
#include <utility>

#include <circlet/edge_stream.hpp>
#include <circlet/memory_limit.hpp>

#include "frame/heap.hpp"
#include "frame/progress_line.hpp"
#include "frame/wording.hpp"

namespace circlet::app {
namespace {

job_request request_of(const command& chosen, const command_line& line) {
    job_request request{.input = input_paths(line.operands)};
    for (const option& each : chosen.all_options()) {
        const auto given = line.values.find(each.name);
        if (given == line.values.end()) continue;
        std::string name(each.name);
        std::ranges::replace(name, '-', '_');
        if (each.role == option_role::input) {
            request.other_inputs.emplace(name, input_paths(given->second));
        } else if (each.role == option_role::setting) {
            request.settings.emplace(name, each.value.empty() ? "true" : given->second.front());
        }
    }
    return request;
}

/// There may be thousands of notes, so only the first few are printed.
std::string remarks_text(std::span<const remark> remarks) {
    constexpr std::size_t most_notes = 5;
    std::string text;
    std::size_t notes = 0;
    for (const remark& each : remarks) {
        if (each.kind == remark_kind::note && ++notes > most_notes) {
            if (notes == most_notes + 1) text += "note: there are more; --summary lists them all\n";
            continue;
        }
        if (each.kind == remark_kind::note) text += "note: ";
        if (each.kind == remark_kind::warning) text += "warning: ";
        text += printable(with_flags(each.line)) + '\n';
    }
    return text;
}

}  // namespace

job::job(const command& chosen, const command_line& line, const host& host)
    : line_(line),
      speaks_(host.speaks),
      talks_(host.speaks && !line.has("quiet")),
      request_(request_of(chosen, line)),
      writing_(with_limits(write_options(), limits_of(request_))),
      outputs_(chosen, line, host.speaks),
      log_(start_logging()) {
    request_.used = [this](const std::filesystem::path& file) { outputs_.check_spared(file); };
    request_.distribute = host.distribute;
    tune_heap(writing_.max_memory);
}

job::~job() = default;

void job::run(const command& chosen) {
    try {
        const memory_limit limit(writing_.max_memory);
        chosen.run(*this);
    } catch (const memory_error& failure) {
        if (writing_.max_memory == 0) throw;
        refuse_for_memory(chosen.name, request_, failure.missing_bytes());
    } catch (const std::bad_alloc&) {
        if (writing_.max_memory == 0) throw;
        refuse_for_memory(chosen.name, request_);
    }
    finish();
}

log_options job::start_logging() {
    log_options options{.spell = as_flag};
    if (!talks_) return options;
    options.announce = [this](const message& line) {
        const std::string text =
            fmt::format("{}note: {}\n", progress_ ? "\r\x1b[K" : "", printable(with_flags(line)));
        static_cast<void>(std::fputs(text.c_str(), stderr));
    };
    if (::isatty(STDERR_FILENO) == 0) return options;
    progress_ = std::make_unique<progress_line>();
    options.progress = [this](std::string activity) {
        if (progress_) progress_->show(std::move(activity));
    };
    return options;
}

std::ostream& job::stream(std::string_view option) {
    if (outputs_.is_terminal(option)) progress_.reset();
    return outputs_.stream(option);
}

void job::write(const table& rows, std::string_view option) {
    const job_log::phase writing = log_.begin("write");
    write_table(stream(option), rows, outputs_.format(option), writing_);
}

void job::write(std::string_view text) {
    const job_log::phase writing = log_.begin("write");
    stream() << text;
}

void job::write_graph(const network& graph, const name_table& members, const table& attributes) {
    const job_log::phase writing = log_.begin("write");
    // A rank that writes nothing must still work out its share of the edges.
    if (!speaks_)
        return stream_edges(
            graph, [](std::span<const weighted_edge>) {}, limits_of(writing_));
    write_options options = writing_;
    if (line_.has("max-pair-work")) {
        // The job has checked that it is a number.
        options.max_pair_work = std::stod(std::string(line_.typed("max-pair-work")));
    }
    options.progress = [&](std::uint64_t edges, double share) {
        log_.show(fmt::format("write: {}, {:.0f}% done", counted(edges, "edge"), 100 * share));
    };
    options.announce = [&](const message& line) { log_.announce(line); };
    if (wants_graphml()) {
        write_graphml(stream(), graph, members, attributes, options);
    } else {
        write_edges(stream(), graph, members, outputs_.format("output"), options);
    }
}

void job::finish() {
    {
        const job_log::phase writing = log_.begin("write");
        outputs_.close("output");
    }
    if (line_.has("output-format")) {
        log_.record().set("options/output_format", line_.typed("output-format"));
    }
    if (line_.has("summary")) stream("summary") << log_.record().text();
    outputs_.commit();
    progress_.reset();
    if (talks_) static_cast<void>(std::fputs(remarks_text(log_.remarks()).c_str(), stderr));
}

}  // namespace circlet::app
