#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <vector>

namespace ascsim {

// The `limit` heaviest rows, in falling order. Rows of equal weight keep their order.
template <class Rows, class Weight>
auto Heaviest(const Rows& rows, Weight weight, size_t limit = SIZE_MAX) {
  std::vector<const typename Rows::value_type*> sorted;
  for (const auto& row : rows) sorted.push_back(&row);
  std::ranges::sort(sorted, [&](const auto* a, const auto* b) {
    return std::pair(std::invoke(weight, *a), b) > std::pair(std::invoke(weight, *b), a);
  });
  sorted.resize(std::min(limit, sorted.size()));
  return sorted;
}

}  // namespace ascsim
