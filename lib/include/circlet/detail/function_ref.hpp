#pragma once

#include <memory>
#include <type_traits>
#include <utility>

namespace circlet::detail {

template <class Signature>
class function_ref;

/// A callback parameter that neither owns nor allocates, like C++26's `std::function_ref`.
template <class Result, class... Arguments>
class function_ref<Result(Arguments...)> {
public:
    template <class Function>
    requires std::is_invocable_r_v<Result, const Function&, Arguments...> function_ref(
        const Function& function)
    noexcept
        : function_(std::addressof(function)),
          call_([](const void* erased, Arguments... arguments) -> Result {
              return (*static_cast<const Function*>(erased))(std::forward<Arguments>(arguments)...);
          }) {}

    Result operator()(Arguments... arguments) const {
        return call_(function_, std::forward<Arguments>(arguments)...);
    }

private:
    const void* function_;
    Result (*call_)(const void*, Arguments...);
};

}  // namespace circlet::detail
