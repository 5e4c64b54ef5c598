#pragma once

#include <string>

#include <circlet/job_request.hpp>
#include <circlet/memory_limit.hpp>

namespace circlet::python {

/// A `job_request` while Python fills it in. The job then takes it over.
struct request {
    job_request wanted;
    run_limits limits;

    /// Sets the input of this name, or for none the main one, to `make()`.
    template <class Make>
    void set_input(const std::string& name, const Make& make) {
        const memory_limit limit(limits.max_memory);
        (name.empty() ? wanted.input : wanted.other_inputs[name]) = make();
    }
};

}  // namespace circlet::python
