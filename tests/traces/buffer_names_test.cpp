#include "traces/buffer_names.h"

#include <catch2/catch.hpp>

namespace ascsim {

TEST_CASE("A buffer is named after its variable, where the line shows one") {
  // An @ marks the column of the call.
  const auto [marked, name] = GENERATE(table<std::string, std::string>({
      {"  pipe.@InitBuffer(inQueueX, 2, bytes);", "inQueueX"},
      {"for (int i = 0; i < 2; ++i) pipe->@InitBuffer(this->tiles[i], F(a, b));", "tiles"},
      {"p.InitBuffer(a, 1); p.@InitBuffer( b , 1);", "b"},
      {"pipe.@InitBuffer(", ""},
      {"pipe.@InitBuffer(Queue(1), 2);", ""},
      {"LocalTensor<half> @ping(TPosition::VECIN, 0, n);", "ping"},
      {"auto x = allocator.@Alloc<half, 64>();", "x"},
      {"rows[i] = AscendC::@LocalTensor<T>(position, 0, n);", "rows"},
      {"int n = 1; LocalTensor<T> @y{position, 0, n};", "y"},
      {"sum = Total(@LocalTensor<T>(position, 0, n));", ""},
      {"return @LocalTensor<T>(position, 0, n);", ""},
      {"allocator->@Alloc(n);", ""},
      {"@DECLARE(x);", ""},
  }));
  std::string line = marked;
  const size_t column = line.find('@') + 1;
  CHECK(BufferVariable(line.erase(column - 1, 1), column) == name);
}

}  // namespace ascsim
