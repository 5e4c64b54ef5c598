#include "score/label_words.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cstddef>

namespace circlet::detail {
namespace {

constexpr auto empty_words = std::to_array<std::string_view>(
    {"an",        "and",       "at",   "by",    "cascade", "circle",   "circles",
     "cluster",   "community", "edge", "for",   "from",    "group",    "groups",
     "id",        "in",        "list", "lists", "my",      "of",       "on",
     "hyperedge", "or",        "our",  "the",   "to",      "untitled", "with"});

/// A name with each character replaced by its kind, beside the characters in lower case.
struct spelling {
    /// 'A' a capital, 'a' any other letter or mark, '0' a digit, ' ' white space, '-' the rest.
    std::string kinds;
    std::vector<utf8proc_int32_t> letters;
};

char kind_of(utf8proc_int32_t character) {
    const std::string_view category = utf8proc_category_string(character);
    if (category == "Lu" || category == "Lt") return 'A';
    if (category[0] == 'L' || category[0] == 'M') return 'a';
    if (category[0] == 'N') return '0';
    return category[0] == 'Z' || category == "Cc" ? ' ' : '-';
}

/// Names are valid UTF-8, since a set holds no others.
spelling spell(std::string_view name) {
    spelling spelt;
    const auto* next = reinterpret_cast<const utf8proc_uint8_t*>(name.data());
    for (const auto* const end = next + name.size(); next < end;) {
        utf8proc_int32_t character = 0;
        next += utf8proc_iterate(next, end - next, &character);
        spelt.kinds += kind_of(character);
        spelt.letters.push_back(utf8proc_tolower(character));
    }
    return spelt;
}

/// People write "BookClub" and "u12-football", but seldom a letter after a digit, a lone capital
/// after a small letter, or a small letter after two capitals.
bool looks_random(std::string_view kinds) {
    const std::string ended = std::string(kinds) + '-';
    constexpr auto signs =
        std::to_array<std::string_view>({"0a", "0A", "aAA", "aA0", "aA-", "aAaA", "aAa-", "AAa"});
    return std::any_of(signs.begin(), signs.end(), [&](std::string_view sign) {
        return ended.find(sign) != std::string::npos;
    });
}

std::string text_of(const spelling& spelt, std::size_t begin, std::size_t end) {
    std::string text;
    for (std::size_t at = begin; at < end; ++at) {
        std::array<utf8proc_uint8_t, 4> bytes{};
        text.append(bytes.begin(),
                    bytes.begin() + utf8proc_encode_char(spelt.letters[at], bytes.data()));
    }
    return text;
}

/// The words of one stretch of a name that holds no white space.
void add_words(const spelling& spelt, std::size_t begin, std::size_t end,
               std::vector<std::string>& words) {
    const std::string_view kinds = std::string_view(spelt.kinds).substr(0, end);
    for (std::size_t first = kinds.find_first_of("Aa", begin); first < end;) {
        const std::size_t last = std::min(kinds.find_first_not_of("Aa", first), end);
        std::string word = text_of(spelt, first, last);
        // The "grp" of "grp12" is part of a serial number; the "choir" of "choir2019" is not.
        const std::size_t shortest = last < end && kinds[last] == '0' ? 4 : 2;
        if (word.size() >= shortest &&
            std::find(empty_words.begin(), empty_words.end(), word) == empty_words.end()) {
            words.push_back(std::move(word));
        }
        first = kinds.find_first_of("Aa", last);
    }
}

std::vector<std::string> words_of(const spelling& spelt) {
    const std::string_view kinds = spelt.kinds;
    std::vector<std::string> words;
    for (std::size_t begin = 0; begin < kinds.size();) {
        const std::size_t end = std::min(kinds.find(' ', begin), kinds.size());
        if (!looks_random(kinds.substr(begin, end - begin))) add_words(spelt, begin, end, words);
        begin = end + 1;
    }
    return words;
}

}  // namespace

word_index index_words(std::size_t name_count,
                       function_ref<std::string_view(std::size_t)> name_of) {
    // Machine-made ids have one length, and by chance a few of them read as words. So a length
    // gives no words if most names of that length look random.
    constexpr std::ptrdiff_t clear_majority = 5;
    std::map<std::size_t, std::ptrdiff_t> votes_for_ids;
    for (std::size_t nth = 0; nth < name_count; ++nth) {
        const std::string kinds = spell(name_of(nth)).kinds;
        const bool is_id = kinds.find(' ') == std::string::npos && looks_random(kinds);
        votes_for_ids[kinds.size()] += is_id ? 1 : -1;
    }
    word_index index;
    for (std::size_t nth = 0; nth < name_count; ++nth) {
        const spelling spelt = spell(name_of(nth));
        if (votes_for_ids[spelt.kinds.size()] >= clear_majority) continue;
        for (std::string& word : words_of(spelt)) index[std::move(word)].push_back(nth);
    }
    return index;
}

std::vector<std::string> split_words(std::string_view text) {
    const spelling spelt = spell(text);
    const std::string_view kinds = spelt.kinds;
    std::vector<std::string> words;
    for (std::size_t first = kinds.find_first_of("Aa0"); first < kinds.size();) {
        const std::size_t rest =
            kinds[first] == '0' ? kinds.find_first_not_of('0', first)
                                : kinds.find_first_not_of('a', kinds.find_first_not_of('A', first));
        const std::size_t last = std::min(rest, kinds.size());
        words.push_back(text_of(spelt, first, last));
        first = kinds.find_first_of("Aa0", last);
    }
    return words;
}

std::string shortened(std::string_view text, std::size_t longest) {
    std::size_t characters = 0;
    std::size_t cut = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if ((static_cast<unsigned char>(text[at]) & 0xC0U) == 0x80U) continue;
        if (++characters == longest) cut = at;
        if (characters > longest) return std::string(text.substr(0, cut)) + "\u2026";
    }
    return std::string(text);
}

}  // namespace circlet::detail
