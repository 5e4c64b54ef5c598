#include <circlet/message.hpp>

#include <utility>

namespace circlet {
namespace {

std::string as_field(const setting& named) {
    return named.value.empty() ? named.name : named.name + " = " + named.value;
}

}  // namespace

message::message(setting named)
    : text_(as_field(named)), settings_{std::move(named)}, offsets_{0} {}

std::string message::text(const std::function<std::string(const setting&)>& spell) const {
    return rewritten([](std::string_view words) { return message(words); },
                     [&](const setting& named) { return message(spell(named)); })
        .text_;
}

message message::rewritten(const std::function<message(std::string_view)>& change_words,
                           const std::function<message(const setting&)>& change_setting) const {
    const std::string_view text = text_;
    message changed;
    std::size_t done = 0;
    for (std::size_t nth = 0; nth < settings_.size(); ++nth) {
        changed += change_words(text.substr(done, offsets_[nth] - done));
        changed += change_setting(settings_[nth]);
        done = offsets_[nth] + as_field(settings_[nth]).size();
    }
    return changed += change_words(text.substr(done));
}

message& message::operator+=(const message& more) {
    for (std::size_t nth = 0, count = more.settings_.size(); nth < count; ++nth) {
        settings_.push_back(more.settings_[nth]);
        offsets_.push_back(text_.size() + more.offsets_[nth]);
    }
    text_ += more.text_;
    return *this;
}

}  // namespace circlet
