#pragma once

namespace umpire {

// Joins lambdas into one visitor for std::visit. A forgotten alternative does not compile.
template <typename... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <typename... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace umpire
