#include "io/read/text/xml_feed.hpp"

#include <expat.h>

#include <new>
#include <utility>

#include "io/read/refusal.hpp"
#include "io/read/text/text_reader.hpp"

namespace circlet::detail {
namespace {

std::string_view local_name(std::string_view name) {
    return name.substr(name.rfind(':') + 1);
}

}  // namespace

std::string_view xml_attributes::operator[](std::string_view name) const {
    for (const char** pair = pairs_; *pair != nullptr; pair += 2) {
        if (local_name(pair[0]) == name) return pair[1];
    }
    return {};
}

template <class Call>
void xml_feed::relay(void* context, const Call& call) noexcept {
    auto& self = *static_cast<xml_feed*>(context);
    try {
        if (!self.failure_) call(self);
    } catch (...) {
        self.failure_ = std::current_exception();
        XML_StopParser(self.parser_, XML_FALSE);
    }
}

xml_feed::xml_feed(xml_handler& handler, std::string path)
    : handler_(handler), path_(std::move(path)), parser_(XML_ParserCreate("UTF-8")) {
    if (parser_ == nullptr) throw std::bad_alloc();
    XML_SetUserData(parser_, this);
    XML_SetElementHandler(
        parser_,
        [](void* self, const char* name, const char** attributes) {
            relay(self, [&](xml_feed& feed) {
                check_nesting(++feed.depth_, feed.path_);
                feed.handler_.start(local_name(name), xml_attributes(attributes));
            });
        },
        [](void* self, const char* name) {
            relay(self, [&](xml_feed& feed) {
                --feed.depth_;
                feed.handler_.end(local_name(name));
            });
        });
    XML_SetCharacterDataHandler(parser_, [](void* self, const char* text, int size) {
        relay(self, [&](xml_feed& feed) {
            feed.handler_.add_text({text, static_cast<std::size_t>(size)});
        });
    });
}

xml_feed::~xml_feed() {
    XML_ParserFree(parser_);
}

void xml_feed::feed(std::string_view bytes, bool last) {
    const auto size = static_cast<int>(bytes.size());
    if (XML_Parse(parser_, bytes.data(), size, last ? 1 : 0) == XML_STATUS_OK) return;
    if (failure_) std::rethrow_exception(failure_);
    refuse("this is not valid XML: {}", XML_ErrorString(XML_GetErrorCode(parser_)));
}

}  // namespace circlet::detail
