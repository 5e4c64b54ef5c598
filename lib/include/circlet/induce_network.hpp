#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <limits>
#include <span>
#include <stop_token>
#include <type_traits>
#include <utility>

#include <circlet/circle_set.hpp>
#include <circlet/network.hpp>
#include <circlet/run_limits.hpp>

namespace circlet {

/// The weight of two members who are in `a` and `b` circles, `s` of them shared. With
/// strengths, `jaccard` and `overlap` sum the lesser of the two strengths for `s`, and the others
/// their product; `a` and `b` are the same sums of each member with themselves.
enum class circle_weight {
    jaccard,  ///< s / (a + b - s)
    cosine,   ///< s / sqrt(a b)
    overlap,  ///< s / min(a, b)
    count,    ///< s
    newman,   ///< each shared circle adds 1 / (its size - 1)
};

namespace detail {
[[noreturn]] void throw_bad_similarity(double weight, double shared, double a, double b);
}

/// A measure of the caller's own: any `double(double shared, double a, double b)`, with the
/// arguments of `circle_weight::jaccard` and `a <= b`. It is asked only about members who share a
/// circle, from many threads at once, and must always give the same answer. 0 means no edge; a
/// negative or non-finite value is an `option_error`.
class circle_similarity {
public:
    circle_similarity() = default;

    template <class Function>
    requires std::is_invocable_r_v<double, const Function&, double, double, double>
    circle_similarity(Function function)
        // The type is erased around a whole row, so that the function is inlined in the loop.
        : weigh_([function = std::move(function)](std::span<double> row, double own,
                                                  const double* others) {
              for (std::size_t nth = 0; nth < row.size(); ++nth) {
                  const double shared = row[nth];
                  const double a = std::min(own, others[nth]);
                  const double b = std::max(own, others[nth]);
                  const double weight = function(shared, a, b);
                  if (!(weight >= 0 && weight <= std::numeric_limits<double>::max())) {
                      detail::throw_bad_similarity(weight, shared, a, b);
                  }
                  row[nth] = weight;
              }
          }) {}

    explicit operator bool() const noexcept { return bool{weigh_}; }

    /// Replaces each shared count in `row` by the weight between the counts `own` and `others[i]`.
    void weigh(std::span<double> row, double own, const double* others) const {
        weigh_(row, own, others);
    }

private:
    std::function<void(std::span<double>, double, const double*)> weigh_;
};

struct induce_options {
    /// An edge needs a weight strictly above this.
    double theta = 0.0;
    circle_weight weight = circle_weight::jaccard;
    /// If set, it replaces `weight`.
    circle_similarity similarity{};
    /// Larger circles are left out, though their members stay. 0: no limit.
    std::size_t max_circle_size = 0;
    /// The most pairs of twin classes that one pass over the circles may visit. 0: no limit.
    double max_pair_work = 2e11;
    /// Never estimate a figure or steer the search by an approximation, whatever it costs.
    bool exact = false;
    /// See `run_limits`.
    unsigned threads = 0;
    std::size_t max_memory = 0;
    std::stop_token stop{};
};

/// The graph that `circles` induce, without its edges: time and memory are linear in the
/// memberships. The result does not refer to `circles`. Throws `limit_error`, naming the largest
/// circles, when the pair work is above `options.max_pair_work`.
[[nodiscard]] network induce_network(const circle_set& circles, const induce_options& options = {});

}  // namespace circlet
