#include <expat.h>

#include <exception>
#include <memory>
#include <new>
#include <optional>
#include <string>

#include "io/read/graph_formats.hpp"
#include "io/read/numbers.hpp"
#include "io/read/refusal.hpp"

namespace circlet::detail {
namespace {

/// Empty where the element has no such attribute.
std::string_view attribute(const char** attributes, std::string_view name) {
    for (; *attributes != nullptr; attributes += 2) {
        if (name == attributes[0]) return attributes[1];
    }
    return {};
}

std::string_view without_prefix(std::string_view element) {
    return element.substr(element.find(':') + 1);
}

/// The `<key>` to use for one purpose: the one of the preferred name, or else of the other.
struct chosen_key {
    std::string_view preferred;
    std::string_view other;
    std::optional<std::string> id{};
    std::optional<std::string> fallback{};
    bool settled = false;

    bool offer(std::string_view key_id, std::string_view name) {
        if (settled || (name != preferred && name != other)) return false;
        id = key_id;
        fallback.reset();
        settled = name == preferred;
        return true;
    }
};

/// Takes the nodes and the edges from a stream of elements.
class graphml_reader {
public:
    graphml_reader(const text_reader& text, node_label label, graph_collector& graph)
        : text_(text),
          graph_(graph),
          label_(label == node_label::name ? chosen_key{"label", "name"}
                                           : chosen_key{"community", "modularity_class"}) {}

    void start(std::string_view element, const char** attributes) {
        text_.check_nesting(++depth_);
        if (depth_ == 1 && element != "graphml") {
            refuse("this XML is not GraphML: its root is {}", in_quotes(element));
        }
        // Other programs keep their own elements inside <data>.
        if (data_depth_ != 0) return;
        if (element == "key") start_key(attributes);
        if (element == "node") node_ = vertex(attributes, element, "id");
        if (element == "edge") {
            edge_ = {vertex(attributes, element, "source"), vertex(attributes, element, "target")};
            edge_weight_ = std::nullopt;
        }
        if (element == "hyperedge") refuse("hyperedges are not read; give them as circles, in HIF");
        if (element == "data" || element == "default")
            start_data(element, attribute(attributes, "key"));
    }

    void add_text(std::string_view text) {
        if (wanted_ != nullptr) content_ += text;
    }

    void end(std::string_view element) {
        if (depth_-- == data_depth_) return end_data(element);
        if (data_depth_ != 0) return;
        if (element == "key") open_key_ = nullptr;
        if (element == "node") node_ = no_index;
        if (element == "edge" && edge_) {
            if (!edge_weight_ && weight_.fallback) edge_weight_ = parse_weight(*weight_.fallback);
            graph_.add_edge(*edge_, edge_weight_);
            edge_.reset();
        }
    }

private:
    index_type vertex(const char** attributes, std::string_view element, std::string_view name) {
        if (edge_) refuse("a graph inside an edge is not read");
        const std::string_view id = attribute(attributes, name);
        if (id.empty()) refuse("this <{}> has no {}", element, name);
        return graph_.vertices().add(id);
    }

    void start_key(const char** attributes) {
        const std::string_view id = attribute(attributes, "id");
        const std::string_view scope = attribute(attributes, "for");
        const std::string_view type = attribute(attributes, "attr.type");
        const std::string_view given = attribute(attributes, "attr.name");
        const std::string name = lower_case(given.empty() ? id : given);
        const bool any_scope = scope.empty() || scope == "all";
        const bool number = type == "double" || type == "float" || type == "int" ||
                            type == "long" ||
                            (name == "weight" && (type.empty() || type == "string"));
        if ((any_scope || scope == "edge") && number && weight_.offer(id, name))
            open_key_ = &weight_;
        if ((any_scope || scope == "node") && label_.offer(id, name)) open_key_ = &label_;
    }

    void start_data(std::string_view element, std::string_view key) {
        data_depth_ = depth_;
        content_.clear();
        if (element == "default") {
            wanted_ = open_key_;
        } else if (edge_) {
            wanted_ = key == weight_.id ? &weight_ : nullptr;
        } else {
            wanted_ = node_ != no_index && key == label_.id ? &label_ : nullptr;
        }
    }

    void end_data(std::string_view element) {
        data_depth_ = 0;
        chosen_key* const key = std::exchange(wanted_, nullptr);
        if (key == nullptr) return;
        if (key == &weight_) std::erase_if(content_, is_line_break);
        const std::string_view content = trimmed(content_);
        if (element == "default") {
            key->fallback = content;
        } else if (key == &weight_) {
            edge_weight_ = parse_weight(content);
        } else {
            graph_.set_label(node_, content);
        }
    }

    const text_reader& text_;
    graph_collector& graph_;
    chosen_key label_;
    chosen_key weight_{"weight", "value"};
    std::size_t depth_ = 0;
    /// The depth of the open <data> or <default>, or 0.
    std::size_t data_depth_ = 0;
    chosen_key* open_key_ = nullptr;
    chosen_key* wanted_ = nullptr;
    std::string content_;
    index_type node_ = no_index;
    std::optional<edge_ends> edge_;
    std::optional<double> edge_weight_;
};

/// Feeds expat, and carries the reader's exceptions round its C frames.
class xml_feed {
public:
    explicit xml_feed(graphml_reader& reader) : reader_(reader) {
        if (!parser_) throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(
            parser_.get(),
            [](void* self, const char* name, const char** attributes) {
                relay(self, &graphml_reader::start, without_prefix(name), attributes);
            },
            [](void* self, const char* name) {
                relay(self, &graphml_reader::end, without_prefix(name));
            });
        XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
            relay(self, &graphml_reader::add_text,
                  std::string_view(text, static_cast<std::size_t>(size)));
        });
    }

    void feed(std::string_view bytes, bool last) {
        const auto size = static_cast<int>(bytes.size());
        if (XML_Parse(parser_.get(), bytes.data(), size, last ? 1 : 0) == XML_STATUS_OK) return;
        if (failure_) std::rethrow_exception(failure_);
        refuse("this is not valid XML: {}", XML_ErrorString(XML_GetErrorCode(parser_.get())));
    }

private:
    template <class Handler, class... Arguments>
    static void relay(void* context, Handler handler, Arguments... arguments) noexcept {
        auto& self = *static_cast<xml_feed*>(context);
        try {
            if (!self.failure_) (self.reader_.*handler)(arguments...);
        } catch (...) {
            self.failure_ = std::current_exception();
            XML_StopParser(self.parser_.get(), XML_FALSE);
        }
    }

    graphml_reader& reader_;
    std::exception_ptr failure_;
    std::unique_ptr<XML_ParserStruct, decltype(&XML_ParserFree)> parser_{XML_ParserCreate("UTF-8"),
                                                                         &XML_ParserFree};
};

}  // namespace

void read_graphml(input_file& file, node_label label, graph_collector& graph) {
    graphml_reader reader(file.text, label, graph);
    xml_feed xml(reader);
    // A line at a time, so that the text reader knows where any fault lies.
    bool started = false;
    while (const std::optional<std::string_view> line = file.text.next_line()) {
        started = started || !trimmed(*line).empty();
        if (started) xml.feed({line->data(), line->size() + 1}, false);
    }
    xml.feed({}, true);
}

}  // namespace circlet::detail
