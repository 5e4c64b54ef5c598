#include <circlet/job_log.hpp>

#include <utility>

namespace circlet {

job_log::phase::~phase() {
    seconds_ += std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

job_log::job_log(log_options options) : options_(std::move(options)) {}

void job_log::add(remark_kind kind, message line) {
    if (kind != remark_kind::finding) {
        record_.set(kind == remark_kind::note ? "notes/-" : "warnings/-",
                    options_.spell ? line.text(options_.spell) : line.text());
    }
    remarks_.push_back({kind, std::move(line)});
}

void job_log::announce(message line) {
    add(remark_kind::note, std::move(line));
    if (!options_.announce) return;
    options_.announce(remarks_.back().line);
    remarks_.pop_back();
}

job_log::phase job_log::begin(std::string_view name) {
    show(std::string(name));
    return phase(record_.seconds(name));
}

void job_log::show(std::string activity) const {
    if (options_.progress) options_.progress(std::move(activity));
}

}  // namespace circlet
