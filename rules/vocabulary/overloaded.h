#pragma once

#include <concepts>

namespace umpire {

// Joins lambdas into one visitor for std::visit. A forgotten alternative does not compile.
template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

template <typename Chosen, typename... Kinds>
concept OneOf = (std::same_as<Chosen, Kinds> || ...);

}  // namespace umpire
