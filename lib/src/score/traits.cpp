// A trait is a set of members: a circle, or everyone in a circle whose name has some word. Its
// contrast with a community is the log-likelihood ratio of their two-by-two table (Dunning 1993),
// which is 0 for a trait that is as common outside as inside, however common that is. With
// strengths, an outsider counts for their strength over the mean strength inside.

#include "score/traits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "score/label_words.hpp"
#include "score/privacy.hpp"
#include "support/accumulator.hpp"

namespace circlet::detail {
namespace {

/// A trait with less than this share of the best one's contrast would only be filler.
constexpr double least_contrast = 0.1;
/// A community is not called after what fewer of its members have.
constexpr double least_naming_share = 0.2;

/// The log-likelihood of `hits` in `trials` at their own rate.
double log_likelihood(double hits, double trials) {
    const auto term = [trials](double count) {
        return count > 0 ? count * std::log(count / trials) : 0.0;
    };
    return term(hits) + term(trials - hits);
}

struct ranked_trait {
    double score;
    /// The index of a circle, or of a word.
    std::size_t id;
    double inside;
    double outside;
    double strength_ratio;

    [[nodiscard]] trait labelled(std::string label) const {
        return {std::move(label), inside, outside, strength_ratio};
    }
};

/// The strongest traits of each community, among those that it has been shown.
class trait_ranking {
public:
    explicit trait_ranking(const explained_groups& data)
        : data_(data),
          holders_(data.sizes.size()),
          strengths_(data.sizes.size(), 0.0),
          best_(data.sizes.size()) {}

    /// Adds one more holder to the next trait.
    void add(index_type member, double strength) {
        all_holders_ += 1;
        all_strength_ += strength;
        const index_type community = data_.communities[member];
        if (community == no_index) return;
        holders_.add(community, 1);
        strengths_[community] += strength;
    }

    /// Offers that trait to each community for which `is_wanted(community, share inside)`.
    template <class IsWanted>
    void offer(std::size_t id, const IsWanted& is_wanted) {
        holders_.drain([&](index_type community, double held) {
            const ranked_trait ranked =
                contrast(id, community, held, std::exchange(strengths_[community], 0.0));
            if (ranked.score > 0 && is_wanted(community, ranked.inside)) {
                keep_best(best_[community], ranked, data_.count);
            }
        });
        all_holders_ = all_strength_ = 0;
    }

    [[nodiscard]] double best_score(std::size_t community) const {
        return best_[community].empty() ? 0.0 : best_[community].front().score;
    }

    /// Those that are no filler beside a trait of contrast `best`.
    [[nodiscard]] std::span<const ranked_trait> listed(std::size_t community, double best) const {
        const std::vector<ranked_trait>& all = best_[community];
        return {all.begin(), std::ranges::partition_point(all, [&](const ranked_trait& each) {
                    return each.score >= least_contrast * best;
                })};
    }

private:
    [[nodiscard]] ranked_trait contrast(std::size_t id, index_type community, double held,
                                        double strength) const {
        const auto everyone = static_cast<double>(data_.communities.size());
        const auto size = static_cast<double>(data_.sizes[community]);
        const double rest = everyone - size;
        // With nobody to contrast with, the commonest traits say the most.
        if (rest == 0) return {strength, id, held / size, 0.0, 1.0};

        const double outsiders = all_holders_ - held;
        const double weighed = outsiders > 0 ? (all_strength_ - strength) / (strength / held) : 0.0;
        const double score = held / size <= weighed / rest
                                 ? 0.0
                                 : log_likelihood(held, size) + log_likelihood(weighed, rest) -
                                       log_likelihood(held + weighed, everyone);
        return {score, id, held / size, outsiders / rest, weighed > 0 ? outsiders / weighed : 1.0};
    }

    const explained_groups& data_;
    accumulator<double> holders_;
    std::vector<double> strengths_;
    double all_holders_ = 0.0;
    double all_strength_ = 0.0;
    std::vector<std::vector<ranked_trait>> best_;
};

/// What each circle or cascade may be called, at one level of disclosure.
class group_labels {
public:
    group_labels(const explained_groups& data, disclosure level)
        : given_(data.given),
          hides_owners_(level != disclosure::everything && given_.circles() != nullptr &&
                        !given_.circles()->owners().empty()),
          hides_files_(level == disclosure::no_ids),
          ids_(given_, level),
          has_words_(given_.group_count(), false) {
        words_ = index_words(given_.group_count(), [&](std::size_t group) {
            return ids_.appear_in(given_.name_of(group)) ? "" : given_.name_of(group);
        });
        for (const auto& [word, groups] : words_) {
            for (const std::size_t group : groups) has_words_[group] = true;
        }
        if (hides_owners_) find_common_names(data);
    }

    [[nodiscard]] bool hides_owners() const noexcept { return hides_owners_; }
    [[nodiscard]] const word_index& words() const noexcept { return words_; }

    /// The circles of each name that several owners use. Empty unless owners are hidden.
    [[nodiscard]] const std::vector<std::vector<std::size_t>>& namesakes() const noexcept {
        return namesakes_;
    }
    /// Whether the community sees the circle as one with its namesakes, and so under its name.
    [[nodiscard]] bool is_common(std::size_t group, index_type community) const {
        return common_names_.contains({given_.name_of(group), community});
    }

    /// As `trait::label`.
    [[nodiscard]] std::string label(std::size_t group, index_type community) const {
        const std::string_view owner = given_.owner_of(group);
        const std::string_view name = given_.name_of(group);
        if (is_common(group, community)) return std::string(name);
        if ((!owner.empty() && hides_owners_) || ids_.appear_in(name)) return {};
        const std::string shown = name.empty() ? origin(group) : std::string(name);
        return owner.empty() ? shown : fmt::format("{}/{}", owner, shown);
    }

    /// What a community would be called after the circle with this `label`; empty for nothing.
    [[nodiscard]] std::string short_name(std::size_t group, const std::string& label) const {
        const std::string_view name = given_.name_of(group);
        if (label.empty() || name.empty()) return {};
        if (has_words_[group]) return std::string(name);
        if (label.find_first_not_of("0123456789") != std::string::npos) return label;
        return (given_.circles() ? "Circle " : "Cascade ") + label;
    }

private:
    [[nodiscard]] std::string origin(std::size_t group) const {
        const circle_origin place =
            given_.circles() ? given_.circles()->origin_of(group) : circle_origin{{}, group + 1};
        return describe_origin(place, !hides_files_ && !ids_.appear_in(place.file));
    }

    void find_common_names(const explained_groups& data) {
        std::map<std::string_view, std::vector<std::size_t>> by_name;
        for (std::size_t group = 0; group < has_words_.size(); ++group) {
            if (has_words_[group]) by_name[given_.name_of(group)].push_back(group);
        }
        owner_dominance owners(data);
        for (const auto& [name, groups] : by_name) {
            if (groups.size() == 1) continue;
            namesakes_.push_back(groups);
            owners.consider(groups);
            for (const index_type community : owners.communities()) {
                if (!owners.is_traceable(community)) common_names_.emplace(name, community);
            }
        }
    }

    const evidence& given_;
    bool hides_owners_;
    /// A file may be called after anyone, in any spelling.
    bool hides_files_;
    withheld_ids ids_;
    word_index words_;
    std::vector<bool> has_words_;
    std::vector<std::vector<std::size_t>> namesakes_;
    /// Each name with each community in which it cannot be traced to one owner.
    std::set<std::pair<std::string_view, index_type>> common_names_;
};

class trait_finder {
public:
    trait_finder(const explained_groups& data, disclosure level,
                 std::span<explanation> explanations)
        : data_(data),
          explanations_(explanations),
          labels_(data, level),
          circles_(data),
          holders_(data.communities.size()),
          shown_(explanations.size()),
          names_(explanations.size()) {}

    void add_circles() {
        for (std::size_t group = 0; group < data_.given.group_count(); ++group) {
            data_.pool.throw_if_cancelled();
            data_.for_each_member(
                group, [&](index_type member, double strength) { circles_.add(member, strength); });
            circles_.offer(group, [&](index_type community, double) {
                return !labels_.is_common(group, community);
            });
        }
        for (const std::vector<std::size_t>& groups : labels_.namesakes()) {
            add_holders(groups, circles_);
            circles_.offer(groups.front(), [&](index_type community, double) {
                return labels_.is_common(groups.front(), community);
            });
        }
        for (index_type community = 0; community < explanations_.size(); ++community) {
            std::vector<trait>& listed = explanations_[community].circles;
            for (const auto& each : circles_.listed(community, circles_.best_score(community))) {
                const std::string label = labels_.label(each.id, community);
                if (!label.empty()) shown_[community].push_back(each);
                listed.push_back(each.labelled(label));
                propose_name(community, labels_.short_name(each.id, label), each);
            }
        }
    }

    void add_words() {
        trait_ranking words(data_);
        const std::vector<std::string_view> vocabulary = offer_words(words);
        for (index_type community = 0; community < explanations_.size(); ++community) {
            const double best =
                std::max(circles_.best_score(community), words.best_score(community));
            for (const ranked_trait& each : words.listed(community, best)) {
                const std::string word(vocabulary[each.id]);
                explanations_[community].words.push_back(each.labelled(word));
                propose_name(community, word, each);
            }
        }
    }

    [[nodiscard]] std::vector<std::vector<trait_name>> names() && { return std::move(names_); }

private:
    /// Makes everyone who is in any of `groups` the next trait of `ranking`.
    void add_holders(std::span<const std::size_t> groups, trait_ranking& ranking) {
        data_.pool.throw_if_cancelled();
        const bool weighted =
            data_.given.circles() != nullptr && data_.given.circles()->has_strengths();
        for (const std::size_t group : groups) {
            data_.for_each_member(
                group, [&](index_type member, double strength) { holders_.add(member, strength); });
        }
        holders_.drain([&](index_type member, double strength) {
            ranking.add(member, weighted ? strength : 1.0);
        });
    }

    /// Returns the words by the ids that `ranking` was given.
    std::vector<std::string_view> offer_words(trait_ranking& ranking) {
        std::vector<std::string_view> vocabulary;
        owner_dominance owners(data_);
        for (const auto& [word, named] : labels_.words()) {
            const std::vector<std::size_t>& groups = named;
            if (groups.front() == groups.back()) continue;
            add_holders(groups, ranking);
            if (labels_.hides_owners()) owners.consider(groups);
            ranking.offer(vocabulary.size(), [&](index_type community, double inside) {
                return !owners.is_traceable(community) &&
                       !repeats_a_circle(groups, community, inside);
            });
            vocabulary.push_back(word);
        }
        return vocabulary;
    }

    /// Whether one listed circle of those with a word holds all of the community that they do.
    [[nodiscard]] bool repeats_a_circle(std::span<const std::size_t> groups, index_type community,
                                        double inside) const {
        return std::ranges::any_of(shown_[community], [&](const ranked_trait& circle) {
            return circle.inside == inside && std::ranges::binary_search(groups, circle.id);
        });
    }

    void propose_name(index_type community, const std::string& text, const ranked_trait& after) {
        if (text.empty() || after.inside < least_naming_share) return;
        keep_best(names_[community], {text, after.inside, after.score}, 2);
    }

    const explained_groups& data_;
    std::span<explanation> explanations_;
    group_labels labels_;
    trait_ranking circles_;
    accumulator<double> holders_;
    /// By community: the circles that are listed with a label.
    std::vector<std::vector<ranked_trait>> shown_;
    std::vector<std::vector<trait_name>> names_;
};

}  // namespace

std::string describe_origin(const circle_origin& origin, bool shows_file) {
    if (origin.file.empty()) return fmt::format("#{}", origin.line);
    if (origin.file == "-" || !shows_file) return fmt::format("line {}", origin.line);
    return fmt::format("{}:{}", origin.file, origin.line);
}

std::vector<std::vector<trait_name>> find_traits(const explained_groups& data, disclosure level,
                                                 std::span<explanation> explanations) {
    trait_finder finder(data, level, explanations);
    finder.add_circles();
    finder.add_words();
    return std::move(finder).names();
}

}  // namespace circlet::detail
