#pragma once

#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <circlet/read.hpp>

#include "model/name_index.hpp"
#include "support/workers.hpp"

namespace circlet::detail {

/// The ids of one kind that may be slips: spellings that differ only in case, in spaces or in how
/// a number is written, and placeholders such as `N/A`. They are kept, with a note, unless the
/// options say to merge or to drop them.
class id_review {
public:
    /// Ids that are all digits cost one pass over their bytes.
    id_review(const name_index& ids, const read_options& options, const workers& pool);

    /// Whether `revised` changes any id.
    [[nodiscard]] bool changes_any() const;
    /// The id as it is to be read; empty if it stands for none.
    [[nodiscard]] std::string_view revised(std::string_view id) const;

    /// Forgets the variants of circles' names that no one owner has in two spellings.
    void keep_variants_within_owners(const circle_set& circles);

    /// Tells the caller what is kept. `what` is the singular of the ids' kind, as in "member".
    void mention(std::string_view place, std::string_view what) const;

private:
    [[nodiscard]] std::string_view main_spelling(std::string_view id) const;

    const read_options& options_;
    /// For each other spelling, the main one.
    std::map<std::string, std::string, std::less<>> variants_;
    std::vector<std::string> dropped_;
    std::vector<std::string> placeholders_;
};

}  // namespace circlet::detail
