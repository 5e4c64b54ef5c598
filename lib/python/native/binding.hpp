#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include <circlet/message.hpp>

/// \file
/// The compiled half of the Python package. circlet/_native.pyi documents what it defines.

namespace circlet::python {

namespace nb = nanobind;

using without_gil = nb::call_guard<nb::gil_scoped_release>;

template <class T>
using input_array = nb::ndarray<const T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

template <class T>
[[nodiscard]] std::span<const T> span_of(const input_array<T>& array) {
    return array.is_valid() ? std::span(array.data(), array.size()) : std::span<const T>();
}

/// A NumPy array that takes over a vector.
template <class Vector>
[[nodiscard]] nb::object to_numpy(Vector values) {
    auto kept = std::make_unique<Vector>(std::move(values));
    kept->reserve(1);  // NumPy would take a null pointer as a request to allocate
    const nb::capsule owner(kept.get(),
                            [](void* vector) noexcept { delete static_cast<Vector*>(vector); });
    Vector& owned = *kept.release();
    return nb::ndarray<nb::numpy, typename Vector::value_type>(owned.data(), {owned.size()}, owner)
        .cast();
}

/// Bytes that are not UTF-8, as a path's may be, are replaced.
[[nodiscard]] nb::str to_str(std::string_view text);

/// As in `max_size=3` or `egos="drop"`.
[[nodiscard]] std::string as_keyword(const setting& named);

void bind_ids(nb::module_& module);
void bind_inputs(nb::module_& module);
void bind_jobs(nb::module_& module);

}  // namespace circlet::python
