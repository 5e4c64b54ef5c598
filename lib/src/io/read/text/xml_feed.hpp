#pragma once

#include <cstddef>
#include <exception>
#include <string>
#include <string_view>

struct XML_ParserStruct;

namespace circlet::detail {

/// The attributes of an element.
class xml_attributes {
public:
    explicit xml_attributes(const char** pairs) : pairs_(pairs) {}

    /// The value of the first with this name, under any prefix; empty if there is none.
    [[nodiscard]] std::string_view operator[](std::string_view name) const;

private:
    const char** pairs_;
};

/// Is told what an XML document holds. Elements are named without their prefixes.
class xml_handler {
public:
    virtual ~xml_handler() = default;

    virtual void start(std::string_view element, xml_attributes attributes) = 0;
    virtual void end(std::string_view /*element*/) {}
    virtual void add_text(std::string_view /*text*/) {}
};

/// Feeds UTF-8 to expat, and carries the handler's exceptions round its C frames.
class xml_feed {
public:
    /// `path` is what messages call the document.
    xml_feed(xml_handler& handler, std::string path);
    xml_feed(const xml_feed&) = delete;
    xml_feed& operator=(const xml_feed&) = delete;
    ~xml_feed();

    /// Throws `input_error` if the document is not well formed, and `limit_error` if it is
    /// nested too deeply.
    void feed(std::string_view bytes, bool last);

private:
    template <class Call>
    static void relay(void* context, const Call& call) noexcept;

    xml_handler& handler_;
    std::string path_;
    std::size_t depth_ = 0;
    std::exception_ptr failure_;
    XML_ParserStruct* parser_;
};

}  // namespace circlet::detail
