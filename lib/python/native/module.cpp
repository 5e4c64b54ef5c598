#include <charconv>
#include <exception>
#include <iomanip>
#include <sstream>

#include <circlet/error.hpp>
#include <circlet/memory_limit.hpp>

#include "binding.hpp"

namespace circlet::python {
namespace {

void raise_in_python(const std::exception_ptr& thrown, void* /*payload*/) {
    const auto raise = [](PyObject* type, const error& failure) {
        PyErr_SetObject(type, to_str(failure.cause().text(as_keyword)).ptr());
    };
    try {
        std::rethrow_exception(thrown);
    } catch (const memory_error& failure) {
        raise(PyExc_MemoryError, failure);
    } catch (const output_error& failure) {
        raise(PyExc_OSError, failure);
    } catch (const error& failure) {
        raise(PyExc_ValueError, failure);
    }
}

}  // namespace

nb::str to_str(std::string_view text) {
    PyObject* const decoded = PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "replace");
    if (decoded == nullptr) throw nb::python_error();
    return nb::steal<nb::str>(decoded);
}

std::string as_keyword(const setting& named) {
    const std::string& value = named.value;
    if (value.empty()) return named.name;
    if (value == "true") return named.name + "=True";
    double number = 0;
    const char* const end = value.data() + value.size();
    if (std::from_chars(value.data(), end, number).ptr == end) return named.name + '=' + value;
    std::ostringstream keyword;
    keyword << named.name << '=' << std::quoted(value);
    return keyword.str();
}

}  // namespace circlet::python

// NOLINTNEXTLINE: the macro's names and casts are nanobind's
NB_MODULE(_native, module) {
    // A notebook may well end with results still alive.
    nanobind::set_leak_warnings(false);
    nanobind::register_exception_translator(circlet::python::raise_in_python);
    module.attr("__version__") = CIRCLET_VERSION;
    circlet::python::bind_ids(module);
    circlet::python::bind_inputs(module);
    circlet::python::bind_jobs(module);
}
