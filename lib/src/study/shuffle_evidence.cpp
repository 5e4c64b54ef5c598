#include <circlet/cascade_checks.hpp>
#include <circlet/chance.hpp>
#include <circlet/error.hpp>
#include <circlet/evidence.hpp>

namespace circlet {

evidence shuffle_evidence(const evidence& given, std::uint64_t seed) {
    if (given.ties() != nullptr) throw option_error("ties are not shuffled");
    if (const circle_set* circles = given.circles()) {
        return {shuffle_circles(*circles, seed), given.circle_weighing()};
    }
    return {shuffle_times(*given.cascades(), seed), given.cascade_weighing()};
}

}  // namespace circlet
