#include "io/read/text/json_events.hpp"

#include <nlohmann/json.hpp>

#include <istream>
#include <streambuf>
#include <string>

#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// Hands the parser one line at a time, so that the text reader knows where it is.
class line_buffer final : public std::streambuf {
public:
    explicit line_buffer(text_reader& text) : text_(text) {}

private:
    int_type underflow() override {
        const std::optional<std::string_view> line = text_.next_line();
        if (!line) return traits_type::eof();
        char* const begin = const_cast<char*>(line->data());  // never written through
        setg(begin, begin, begin + line->size() + 1);
        return traits_type::to_int_type(*begin);
    }

    text_reader& text_;
};

class event_relay final : public nlohmann::json::json_sax_t {
public:
    event_relay(const text_reader& text, function_ref<void(const json_value&)> visit,
                function_ref<void(std::size_t)> close)
        : text_(text), visit_(visit), close_(close) {}

    bool null() override { return relay(json_type::null); }
    bool boolean(bool value) override {
        return relay(json_type::boolean, value ? "true" : "false");
    }
    bool number_integer(number_integer_t value) override {
        return relay(json_type::integer, std::to_string(value));
    }
    bool number_unsigned(number_unsigned_t value) override {
        return relay(json_type::integer, std::to_string(value));
    }
    /// Integers beyond 64 bits arrive here, and JSON Schema counts 7.0 as an integer too.
    bool number_float(number_float_t /*value*/, const string_t& digits) override {
        const std::size_t mark = digits.find_first_not_of("-0123456789");
        const bool whole = mark == std::string::npos ||
                           (lower_case(digits)[mark] != 'e' &&
                            digits.find_first_not_of('0', mark + 1) == std::string::npos);
        return whole ? relay(json_type::integer, std::string_view(digits).substr(0, mark))
                     : relay(json_type::real, digits);
    }
    bool string(string_t& value) override { return relay(json_type::string, value); }
    bool binary(binary_t& /*value*/) override { return true; }
    bool key(string_t& name) override {
        key_ = name;
        return true;
    }
    bool start_object(std::size_t /*size*/) override { return enter(json_type::object); }
    bool end_object() override { return leave(); }
    bool start_array(std::size_t /*size*/) override { return enter(json_type::array); }
    bool end_array() override { return leave(); }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/,
                     const nlohmann::json::exception& fault) override {
        // The library's message starts with its own code and place, and ends with raw input.
        std::string_view cause = fault.what();
        cause = cause.substr(0, cause.find("; last read"));
        const std::size_t dash = cause.find(" - ");
        refuse("this is not valid JSON: {:.100}",
               cause.substr(dash == std::string_view::npos ? cause.find("] ") + 2 : dash + 3));
    }

private:
    bool relay(json_type type, std::string_view text = {}) {
        visit_({depth_, key_, type, text});
        return true;
    }

    bool enter(json_type type) {
        relay(type);
        text_.check_nesting(++depth_);
        return true;
    }

    bool leave() {
        close_(--depth_);
        return true;
    }

    const text_reader& text_;
    function_ref<void(const json_value&)> visit_;
    function_ref<void(std::size_t)> close_;
    std::size_t depth_ = 0;
    std::string key_;
};

}  // namespace

std::string_view json_id(const json_value& value) {
    if (value.type == json_type::string || value.type == json_type::integer) return value.text;
    refuse("{} must be a string or an integer", in_quotes(value.key));
}

void for_each_json_value(text_reader& text, function_ref<void(const json_value&)> visit,
                         function_ref<void(std::size_t)> close) {
    line_buffer lines(text);
    std::istream stream(&lines);
    event_relay relay(text, visit, close);
    nlohmann::json::sax_parse(stream, &relay);
}

}  // namespace circlet::detail
