#include <circlet/evidence.hpp>

#include <utility>

#include <circlet/error.hpp>
#include <circlet/mix_networks.hpp>

namespace circlet {

evidence::evidence(circle_set circles, induce_options weighing)
    : circles_(std::make_shared<circle_set>(std::move(circles))),
      for_circles_(std::move(weighing)) {}

evidence::evidence(cascade_set cascades, cascade_options weighing)
    : cascades_(std::make_shared<cascade_set>(std::move(cascades))),
      for_cascades_(std::move(weighing)) {}

evidence::evidence(named_graph ties) : ties_(std::make_shared<named_graph>(std::move(ties))) {}

evidence evidence::mixed_with(named_graph ties, double share) const {
    if (ties_) throw option_error("ties can be mixed only with circles or cascades, and only once");
    if (ties.names.size() < members().size()) {
        throw input_error("the ties must start with the members of the groups; align() sees to it");
    }
    evidence mixed = *this;
    mixed.ties_ = std::make_shared<named_graph>(std::move(ties));
    mixed.share_ = share;
    return mixed;
}

evidence evidence::with_groups(const std::vector<bool>& kept) const {
    evidence part = *this;
    if (circles_) part.circles_ = std::make_shared<circle_set>(circles_->with_circles(kept));
    if (cascades_) part.cascades_ = std::make_shared<cascade_set>(cascades_->with_cascades(kept));
    return part;
}

evidence evidence::weighed_by(induce_options weighing) const {
    evidence other = *this;
    other.for_circles_ = std::move(weighing);
    return other;
}

network evidence::induce(const run_limits& limits) const {
    if (!circles_ && !cascades_) return ties_->graph;
    network induced = circles_ ? induce_network(*circles_, with_limits(for_circles_, limits))
                               : induce_network(*cascades_, with_limits(for_cascades_, limits));
    if (!ties_) return induced;
    return mix_networks(induced, ties_->graph, with_limits(mix_options{.share = share_}, limits));
}

const name_table& evidence::members() const noexcept {
    if (ties_) return ties_->names;
    return circles_ ? circles_->members() : cascades_->members();
}

std::size_t evidence::group_count() const noexcept {
    if (circles_) return circles_->circle_count();
    return cascades_ ? cascades_->cascade_count() : 0;
}

std::span<const index_type> evidence::members_of(std::size_t group) const noexcept {
    return circles_ ? circles_->members_of(group) : cascades_->adopters_of(group);
}

std::string_view evidence::name_of(std::size_t group) const {
    return circles_ ? circles_->name_of(group) : cascades_->name_of(group);
}

std::string_view evidence::owner_of(std::size_t group) const {
    return circles_ ? circles_->owner_of(group) : std::string_view();
}

}  // namespace circlet
