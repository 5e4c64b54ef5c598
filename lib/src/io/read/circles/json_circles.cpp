// HIF and our own partitions have one shape: an object of lists of flat records.

#include <algorithm>
#include <array>
#include <optional>
#include <string>

#include "io/read/circles/circle_formats.hpp"
#include "io/read/refusal.hpp"
#include "io/read/shape/recognition.hpp"
#include "io/read/text/json_events.hpp"
#include "io/read/text/numbers.hpp"

namespace circlet::detail {
namespace {

/// A list of records, and the fields that name a record's member and its circle, if it has them.
struct record_list {
    std::string_view key;
    std::string_view member_field;
    std::string_view circle_field;
};

constexpr auto record_lists = std::to_array<record_list>({
    {"incidences", "node", "edge"},
    {"nodes", "node", ""},
    {"edges", "", "edge"},
    {"members", "member", "community"},
});
constexpr const record_list* incidence_list = &record_lists.front();
constexpr const record_list* partition_list = &record_lists.back();

void expect(bool holds, const json_value& value, std::string_view wanted) {
    if (!holds) refuse("{} must be {}", in_quotes(value.key), wanted);
}

bool is_one_of(const json_value& value, std::initializer_list<std::string_view> words) {
    return value.type == json_type::string && std::ranges::count(words, value.text) > 0;
}

class record_reader {
public:
    record_reader(bool or_partition, circle_collector& circles)
        : or_partition_(or_partition), circles_(circles) {}

    void visit(const json_value& value) {
        if (value.depth == 0 && value.type != json_type::object) refuse_shape();
        if (value.depth == 1) visit_top(value);
        if (list_ == nullptr) return;
        if (value.depth == 2 && value.type != json_type::object) {
            refuse("each entry of \"{}\" must be an object", list_->key);
        }
        if (value.depth == 3) visit_field(value);
    }

    void close(std::size_t depth) {
        if (depth == 2 && list_ != nullptr) add_record();
        if (depth != 0 || seen_partition_) return;
        if (!seen_incidences_) refuse_shape();
        if (stray_key_)
            refuse("HIF has no key {}; move it into \"metadata\"", in_quotes(*stray_key_));
    }

    /// HIF allows weights below 0, which cannot be strengths.
    void add_memberships(const input_file& file) {
        const bool weighted =
            has_weights_ && std::ranges::none_of(
                                incidences_, [](const incidence& each) { return each.weight < 0; });
        for (const incidence& each : incidences_) {
            weighted ? circles_.add_membership(each.circle, each.member, each.weight)
                     : circles_.add_membership(each.circle, each.member);
        }
        if (has_weights_ && !weighted)
            file.notify(file.text.place(0), "its weights are not used, since some are negative");
    }

private:
    struct incidence {
        index_type circle;
        index_type member;
        double weight;
    };

    [[noreturn]] void refuse_shape() const {
        refuse("this JSON is not {}",
               or_partition_ ? R"(an object with a list of "members", or of "incidences" as in HIF)"
                             : R"(HIF, which is an object with a list of "incidences")");
    }

    void visit_top(const json_value& value) {
        const auto* const list = std::ranges::find(record_lists, value.key, &record_list::key);
        const bool known = list != record_lists.end() && (or_partition_ || list != partition_list);
        list_ = known && !seen_partition_ ? list : nullptr;
        if (list_ != nullptr) {
            expect(value.type == json_type::array, value, "a list");
            seen_incidences_ |= list == incidence_list;
            seen_partition_ |= list == partition_list;
        } else if (value.key == "network-type") {
            expect(is_one_of(value, {"undirected", "directed", "asc"}), value,
                   R"("undirected", "directed" or "asc")");
        } else if (value.key == "metadata") {
            expect(value.type == json_type::object, value, "an object");
        } else {
            stray_key_ = value.key;
        }
    }

    void visit_field(const json_value& value) {
        if (!value.key.empty() && value.key == list_->member_field) {
            member_ = circles_.members().add(json_id(value));
        } else if (!value.key.empty() && value.key == list_->circle_field) {
            circle_ = circle_for(value);
        } else if (list_ == partition_list) {
            // Further columns of a result, such as its levels, are not needed.
        } else if (value.key == "weight") {
            expect(value.type == json_type::integer || value.type == json_type::real, value,
                   "a number");
            if (list_ == incidence_list) weight_ = parse_number(value.text);
        } else if (value.key == "attrs") {
            expect(value.type == json_type::object, value, "an object");
        } else if (value.key == "direction" && list_ == incidence_list) {
            expect(is_one_of(value, {"head", "tail"}), value, R"("head" or "tail")");
        } else if (!seen_incidences_ && (value.key == "id" || value.key == "source")) {
            refuse("this JSON seems to be a graph of nodes and links, not HIF; {}", graph_use);
        } else {
            refuse(R"(an entry of "{}" cannot have the key {}; move it into "attrs")", list_->key,
                   in_quotes(value.key));
        }
    }

    /// Writers number a hypergraph's edges from 0, so edge 0 of another file is another circle.
    index_type circle_for(const json_value& value) {
        const std::string_view id = json_id(value);
        const index_type edge = edge_ids_.add(id);
        if (edge == circle_of_edge_.size()) {
            const bool serial = value.type == json_type::integer && list_ != partition_list;
            circle_of_edge_.push_back(serial ? circles_.add_local_circle(id)
                                             : circles_.add_circle("", id));
        }
        return circle_of_edge_[edge];
    }

    void add_record() {
        const index_type member = take(member_, list_->member_field);
        const index_type circle = take(circle_, list_->circle_field);
        has_weights_ = has_weights_ || weight_.has_value();
        const double weight = std::exchange(weight_, std::nullopt).value_or(1);
        if (member != no_index && circle != no_index)
            incidences_.push_back({circle, member, weight});
    }

    index_type take(index_type& index, std::string_view field) const {
        if (index == no_index && !field.empty()) {
            refuse(R"(an entry of "{}" has no "{}")", list_->key, field);
        }
        return std::exchange(index, no_index);
    }

    bool or_partition_;
    circle_collector& circles_;
    const record_list* list_ = nullptr;
    index_type member_ = no_index;
    index_type circle_ = no_index;
    std::optional<double> weight_;
    bool has_weights_ = false;
    name_index edge_ids_;
    buffer<index_type> circle_of_edge_;
    buffer<incidence> incidences_;
    bool seen_incidences_ = false;
    bool seen_partition_ = false;
    std::optional<std::string> stray_key_;
};

}  // namespace

void read_json_circles(input_file& file, bool or_partition, circle_collector& circles) {
    record_reader reader(or_partition, circles);
    for_each_json_value(
        file.text, [&](const json_value& value) { reader.visit(value); },
        [&](std::size_t depth) { reader.close(depth); });
    reader.add_memberships(file);
}

}  // namespace circlet::detail
