#include <circlet/cascade_set.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include <circlet/error.hpp>

#include "model/cascade_collector.hpp"
#include "model/ordering.hpp"
#include "support/checks.hpp"
#include "support/grouping.hpp"
#include "support/unicode.hpp"

namespace circlet {
namespace {

using timed_member = detail::cascade_collector::timed_member;

/// Keeps each member's first adoption, and sorts those by time.
void keep_first_adoptions(std::vector<timed_member>& adoptions) {
    std::ranges::sort(adoptions, {},
                      [](const timed_member& each) { return std::pair(each.member, each.time); });
    const auto same_member = [](const timed_member& left, const timed_member& right) {
        return left.member == right.member;
    };
    adoptions.erase(std::unique(adoptions.begin(), adoptions.end(), same_member), adoptions.end());
    std::sort(adoptions.begin(), adoptions.end());
}

}  // namespace

namespace detail {

index_type cascade_collector::add_cascade(index_type name) {
    const auto next = static_cast<index_type>(name_of_.size());
    if (name != no_index) {
        if (name >= named_.size()) named_.resize(names_.size(), no_index);
        if (named_[name] != no_index) return named_[name];
        named_[name] = next;
    }
    name_of_.push_back(name);
    return next;
}

cascade_set cascade_collector::finish(bool dated, const workers& pool) && {
    if (adoptions_.size() > max_id_count) {
        throw limit_error(
            fmt::format("there are more adoptions than the limit of {}", max_id_count));
    }
    cascade_set result;
    result.dated_ = dated;
    result.members_ = std::move(members_).release();
    const buffer<index_type> member_ranks = sort_names(result.members_, pool);
    name_table names = std::move(names_).release();
    const buffer<index_type> name_ranks = sort_names(names, pool);
    for (index_type& name : name_of_) {
        if (name != no_index) name = name_ranks[name];
    }

    const grouping listed(cascade_of_, name_of_.size());
    std::vector<std::vector<timed_member>> cascades(listed.size());
    pool.for_each_range(cascades.size(), 16, [&](std::size_t begin, std::size_t end, unsigned) {
        for (std::size_t cascade = begin; cascade < end; ++cascade) {
            cascades[cascade].reserve(listed[cascade].size());
            for (const index_type entry : listed[cascade]) {
                const timed_member each = adoptions_[entry];
                cascades[cascade].push_back({each.time, member_ranks[each.member]});
            }
            keep_first_adoptions(cascades[cascade]);
        }
    });

    // Adding one wraps `no_index` to 0, which sorts first, as empty text does.
    const buffer<index_type> order = sorted_order(
        cascades.size(), [&](index_type cascade) -> std::uint64_t { return name_of_[cascade] + 1; },
        [&](index_type left, index_type right) { return cascades[left] < cascades[right]; }, pool);
    for (const index_type cascade : order) {
        result.names_.push_back(name_of_[cascade] == no_index ? "" : names[name_of_[cascade]]);
        for (const timed_member& each : cascades[cascade]) {
            result.adopters_.push_back(each.member);
            result.times_.push_back(each.time);
        }
        result.offsets_.push_back(result.adopters_.size());
    }
    result.repeats_ = adoptions_.size() - result.adoption_count();
    return result;
}

}  // namespace detail

cascade_set::cascade_set(const std::vector<cascade>& cascades) {
    detail::cascade_collector collector;
    for (const cascade& each : cascades) {
        const index_type index =
            collector.add_cascade(each.name.empty() ? no_index : collector.names().add(each.name));
        for (const adoption& adopted : each.adoptions) {
            if (!std::isfinite(adopted.time)) {
                throw input_error(fmt::format("member {} has time {}; times must be finite",
                                              detail::in_quotes(adopted.member), adopted.time));
            }
            collector.add_adoption(index, collector.members().add(adopted.member), adopted.time);
        }
    }
    *this = std::move(collector).finish(false, detail::workers(1));
}

cascade_set cascade_set::with_cascades(const std::vector<bool>& kept) const {
    detail::require_flag_for_each(kept.size(), cascade_count(), "cascades");
    cascade_set rest;
    rest.members_ = members_;
    rest.dated_ = dated_;
    for (std::size_t cascade = 0; cascade < cascade_count(); ++cascade) {
        if (!kept[cascade]) continue;
        rest.names_.push_back(name_of(cascade));
        std::ranges::copy(adopters_of(cascade), std::back_inserter(rest.adopters_));
        std::ranges::copy(times_of(cascade), std::back_inserter(rest.times_));
        rest.offsets_.push_back(rest.adopters_.size());
    }
    return rest;
}

cascade_set cascade_set::with_times(std::span<const double> times) const {
    if (times.size() != adoption_count() ||
        !std::ranges::all_of(times, [](double time) { return std::isfinite(time); })) {
        throw option_error(fmt::format("the set needs {} finite times", adoption_count()));
    }
    cascade_set changed = *this;
    std::vector<timed_member> sorted(times.size());
    for (std::size_t at = 0; at < times.size(); ++at) sorted[at] = {times[at], adopters_[at]};
    for (std::size_t cascade = 0; cascade < cascade_count(); ++cascade) {
        std::sort(sorted.data() + offsets_[cascade], sorted.data() + offsets_[cascade + 1]);
    }
    for (std::size_t at = 0; at < times.size(); ++at) {
        changed.adopters_[at] = sorted[at].member;
        changed.times_[at] = sorted[at].time;
    }
    return changed;
}

bool operator==(const cascade_set& left, const cascade_set& right) {
    return left.members_ == right.members_ && left.names_ == right.names_ &&
           left.offsets_ == right.offsets_ && left.adopters_ == right.adopters_ &&
           left.times_ == right.times_;
}

}  // namespace circlet
