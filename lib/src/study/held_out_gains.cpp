#include "study/held_out_gains.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>

namespace circlet::detail {
namespace {

double total_of(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0);
}

}  // namespace

void held_out_gains::append(const held_out_gains& more) {
    gains.insert(gains.end(), more.gains.begin(), more.gains.end());
    sizes.insert(sizes.end(), more.sizes.begin(), more.sizes.end());
    repeats = more.repeats;
}

held_out_gains held_out_gains::less(const held_out_gains& other) const {
    held_out_gains lead = *this;
    std::ranges::transform(gains, other.gains, lead.gains.begin(), std::minus());
    return lead;
}

double held_out_gains::mean() const {
    return gains.empty() ? 0.0 : total_of(gains) / total_of(sizes);
}

// The noise is what a least-squares line through size and gain leaves unexplained. Without the
// line, one circle of everyone, which says nothing, would pass for a great deal of noise.
double held_out_gains::error() const {
    if (gains.size() < 3) return std::numeric_limits<double>::infinity();
    const auto count = static_cast<double>(gains.size());
    const double total = total_of(sizes);
    const double mean_gain = total_of(gains) / count;
    double of_sizes = 0.0;
    double of_gains = 0.0;
    double of_both = 0.0;
    for (std::size_t nth = 0; nth < gains.size(); ++nth) {
        const double size = sizes[nth] / total - 1 / count;
        const double gain = (gains[nth] - mean_gain) / total;
        of_sizes += size * size;
        of_gains += gain * gain;
        of_both += size * gain;
    }
    const double unexplained = of_gains - (of_sizes > 0 ? of_both * of_both / of_sizes : 0.0);
    return std::sqrt(repeats * std::max(unexplained, 0.0) * count / (count - 2));
}

}  // namespace circlet::detail
