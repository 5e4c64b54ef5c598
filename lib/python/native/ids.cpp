// Columns of ids, from the forms in which Python holds them to the library's codes and names.

#include <algorithm>
#include <cstdint>
#include <vector>

#include <circlet/arrays.hpp>
#include <circlet/error.hpp>

#include "arrow.hpp"
#include "binding.hpp"

namespace circlet::python {
namespace {

/// Small enough to stay in the cache between being gathered and being coded.
constexpr std::size_t batch_rows = 8192;

/// Valid while `text` lives.
std::string_view utf8_of(nb::handle text) {
    Py_ssize_t size = 0;
    const char* const bytes = PyUnicode_AsUTF8AndSize(text.ptr(), &size);
    if (bytes == nullptr) throw nb::python_error();
    return {bytes, static_cast<std::size_t>(size)};
}

name_table names_of(const nb::list& ids) {
    name_table names;
    for (const nb::handle id : ids) names.push_back(utf8_of(nb::str(id)));
    return names;
}

nb::list list_of(const name_table& names) {
    nb::list texts;
    for (std::size_t index = 0; index < names.size(); ++index) texts.append(to_str(names[index]));
    return texts;
}

name_table numbers_below(std::size_t count) {
    name_table names;
    while (names.size() < count) names.push_back(std::to_string(names.size()));
    return names;
}

template <class Id, class Read>
void add_rows(id_coder& coder, std::size_t row_count, const Read& id_in) {
    std::vector<Id> batch;
    for (std::size_t first = 0; first < row_count; first += batch_rows) {
        batch.resize(std::min(batch_rows, row_count - first));
        for (std::size_t at = 0; at < batch.size(); ++at) batch[at] = id_in(first + at);
        coder.add(batch);
    }
}

/// Runs `fill(coder)` without the GIL. Gives the ids, the codes and the first row of each id.
template <class Fill>
nb::tuple code_column(std::size_t row_count, const Fill& fill) {
    coded_ids coded;
    std::vector<std::int64_t> first_rows;
    {
        const nb::gil_scoped_release unlocked;
        id_coder coder(row_count);
        fill(coder);
        coded = std::move(coder).finish();
        for (std::int64_t row = 0; first_rows.size() < coded.ids.size(); ++row) {
            if (coded.codes[row] == first_rows.size()) first_rows.push_back(row);
        }
    }
    return nb::make_tuple(std::move(coded.ids), to_numpy(std::move(coded.codes)),
                          to_numpy(std::move(first_rows)));
}

template <class Integer>
nb::tuple code_numbers(const input_array<Integer>& column) {
    const std::span ids = span_of(column);
    return code_column(ids.size(), [&](id_coder& coder) {
        add_rows<std::int64_t>(coder, ids.size(), [&](std::size_t row) { return ids[row]; });
    });
}

/// The memory of a NumPy array of objects.
class object_array {
public:
    explicit object_array(nb::handle array) {
        if (PyObject_GetBuffer(array.ptr(), &view_, PyBUF_ND | PyBUF_FORMAT) != 0) {
            throw nb::python_error();
        }
    }
    object_array(const object_array&) = delete;
    object_array& operator=(const object_array&) = delete;
    ~object_array() { PyBuffer_Release(&view_); }

    [[nodiscard]] std::span<PyObject* const> items() const {
        if (std::string_view(view_.format) != "O") throw nb::type_error("not an array of objects");
        return {static_cast<PyObject* const*>(view_.buf),
                static_cast<std::size_t>(view_.len / view_.itemsize)};
    }

private:
    Py_buffer view_{};
};

/// Copies the text of `items`, unless one is not a `str`. With a copy, coding needs no GIL.
bool copy_strings(std::span<PyObject* const> items, name_table& texts) {
    constexpr std::size_t lookahead = 16;
    const nb::gil_scoped_acquire locked;
    texts.clear();
    for (std::size_t at = 0; at < items.size(); ++at) {
        if (at + lookahead < items.size()) __builtin_prefetch(items[at + lookahead]);
        if (!nb::isinstance<nb::str>(items[at])) return false;
        texts.push_back(utf8_of(items[at]));
    }
    return true;
}

nb::object code_strings(nb::handle column) {
    // Taking the GIL back from a busy thread takes 5 ms, so it must be rare.
    constexpr std::size_t rows_at_once = 1U << 18U;
    const object_array array(column);
    const std::span items = array.items();
    bool all_text = true;
    const nb::tuple coded = code_column(items.size(), [&](id_coder& coder) {
        name_table texts;
        for (std::size_t first = 0; all_text && first < items.size(); first += rows_at_once) {
            all_text = copy_strings(
                items.subspan(first, std::min(rows_at_once, items.size() - first)), texts);
            add_rows<std::string_view>(coder, texts.size(),
                                       [&](std::size_t row) { return texts[row]; });
        }
    });
    return all_text ? nb::object(coded) : nb::none();
}

void add_chunk(id_coder& coder, const arrow::array& chunk, std::string_view format) {
    const auto add = [&](auto text_in) {
        add_rows<std::string_view>(coder, chunk.length,
                                   [&](std::size_t row) { return text_in(chunk, row); });
    };
    if (format == "u") return add(arrow::text_by_offsets<std::int32_t>);
    if (format == "U") return add(arrow::text_by_offsets<std::int64_t>);
    add(arrow::text_by_view);
}

nb::object code_arrow(nb::handle capsule, std::size_t row_count) {
    auto* const stream =
        static_cast<arrow::stream*>(PyCapsule_GetPointer(capsule.ptr(), "arrow_array_stream"));
    if (stream == nullptr) throw nb::python_error();
    arrow::received<arrow::schema> schema;
    if (stream->get_schema(stream, &schema) != 0) return nb::none();
    const std::string_view format = schema.format;
    if (format != "u" && format != "U" && format != "vu") return nb::none();
    return code_column(row_count, [&](id_coder& coder) {
        while (true) {
            arrow::received<arrow::array> chunk;
            if (stream->get_next(stream, &chunk) != 0) throw input_error("a column cannot be read");
            if (chunk.release == nullptr) return;
            add_chunk(coder, chunk, format);
        }
    });
}

}  // namespace

void bind_ids(nb::module_& module) {
    nb::class_<name_table>(module, "Names")
        .def("__init__",
             [](name_table* self, const nb::list& ids) { new (self) name_table(names_of(ids)); })
        .def_static("numbers", numbers_below, without_gil())
        .def("__len__", &name_table::size)
        .def("__getstate__", list_of)
        .def("__setstate__",
             [](name_table& self, const nb::list& ids) { new (&self) name_table(names_of(ids)); })
        .def("tolist", list_of)
        .def("checked", checked_ids, without_gil())
        .def("equals",
             [](const name_table& self, const name_table& other) { return self == other; })
        .def("places_in", [](const name_table& self, const name_table& table) {
            const auto find = [&] {
                const nb::gil_scoped_release unlocked;
                return find_names(self, table);
            };
            return to_numpy(find());
        });
    module.def("code_numbers", code_numbers<std::int32_t>, nb::arg("column").noconvert());
    module.def("code_numbers", code_numbers<std::int64_t>);
    module.def("code_strings", code_strings);
    module.def("code_arrow", code_arrow);
}

}  // namespace circlet::python
