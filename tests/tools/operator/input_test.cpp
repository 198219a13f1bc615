#include <catch2/catch.hpp>
#include <random>

#include "kernels/common/npy_file.h"
#include "tests/support/run.h"
#include "tests/tools/operator/support.h"
#include "tools/operator/tensor_data.h"

namespace ascsim::test {
namespace {

using Catch::Contains;

const std::string kElements = "abcdefghijkl";
const std::string kNpy = kernels::NpyPreamble("<i2", {2, 3}) + kElements;
const std::string kSaved = R"({ // 矩阵
  "format": 1, "source": "my 算子.cpp", "entry": "k", "blocks": 2, "template_arguments": [1, "half"],
  "inputs": [{"name": "x", "dtype": "int16", "shape": [2, 3], "data": "my 数据.npy"},
             {"name": "w", "dtype": "int4", "list": [{"shape": [4], "data": {"seed": 1, "low": -8, "high": 7}}]}],
  "outputs": [{"name": "y", "dtype": "half", "shape": [2, 2], "expect": [[1, "nan"], [3, 4]], "save": "y.bin"}],
  "scalars": {"n": 3}, "workspace": 8, "tiling": {"struct": "T", "fields": {"a": [1, 2], "b": [{"c": true}]}}
})";

std::filesystem::path WriteSaved(const std::string& manifest, const std::string& npy = kNpy) {
  WriteScratchFile("a 文件夹/my 算子.cpp", "");
  WriteScratchFile("a 文件夹/my 数据.npy", npy);
  return WriteScratchFile("a 文件夹/op.json", manifest);
}

std::string FirstInput(const std::filesystem::path& file) {
  const TensorSpec tensor = ReadManifest(file).arguments.at(0).tensors.at(0);
  const TensorBytes bytes = BytesOfTensor(tensor, tensor.data);
  return {bytes.begin(), bytes.end()};
}

std::string Mutated(std::string text, size_t within, std::mt19937& random) {
  const std::vector<std::string> pieces = {"[",
                                           "]",
                                           "{}",
                                           ",",
                                           "\"",
                                           "'",
                                           "-",
                                           "0",
                                           "99999999999999999999",
                                           "1e999",
                                           ".5",
                                           "null",
                                           "(",
                                           ")",
                                           "\\u0000",
                                           "\xFF",
                                           std::string(1, '\0'),
                                           "True"};
  for (unsigned edits = 1 + random() % 2; edits > 0; --edits) {
    const size_t at = random() % std::min(within, text.size());
    text.replace(at, random() % 4, random() % 2 == 0 ? pieces[random() % pieces.size()] : "");
  }
  return text;
}

TEST_CASE("A manifest as an editor on Windows saves it reads the same") {
  std::string saved = "\xEF\xBB\xBF";
  for (const char letter : kSaved) saved += letter == '\n' ? "\r\n" : std::string(1, letter);
  CHECK(FirstInput(WriteSaved(saved)) == kElements);
}

TEST_CASE("A tensor that is not what the manifest says is refused with file, key and cause") {
  const std::vector<std::array<std::string, 2>> cases = {
      {Replaced(kNpy, "<i2", ">i2"), "big-endian dtype '>i2'"},
      {Replaced(kNpy, "<i2", "<u2"), "has dtype '<u2'"},
      {Replaced(kNpy, "False", "True "), "Fortran order"},
      {Replaced(kNpy, "2, 3", "3, 2"), "has shape [3, 2]"},
      {kNpy + "mn", "has 14 B of elements"},
      {kNpy.substr(0, kNpy.size() - 1), "has 11 B of elements"},
      {kNpy.substr(0, 20), "is cut short"},
      {"", "is not a .npy file"},
  };
  for (const auto& [npy, cause] : cases) {
    CHECK_THROWS_WITH(ReadManifest(WriteSaved(kSaved, npy)),
                      Contains("op.json") && Contains("inputs[0].data") && Contains("my 数据.npy") && Contains(cause));
  }
}

TEST_CASE("A manifest past a limit, or that would lose its result, is refused before any tensor is made") {
  const std::string huge = R"({"shape": [1073741824], "data": 0})";
  std::string fields = "0";
  while (fields.size() < 40000) fields += "],[0";
  const std::vector<std::array<std::string, 3>> cases = {
      {R"("shape": [4])", R"("shape": [4294967296, 4294967296])", "2^30 elements"},
      {R"("int4", "list": [)", R"("double", "list": [)" + huge + ',' + huge + ',', "16 GiB"},
      {R"("blocks": 2)", R"("blocks": 65536)", "65535"},
      {"[1, 2]", "[[" + fields + "]]", "8,192 fields"},
      {"[1, 2]", std::string(99, '[') + std::string(99, ']'), "limit of 64"},
      {R"([2, 2], "expect")", R"([1, 4], "expect")", "is laid out as [2, 2], but the shape is [1, 4]"},
      {"y.bin", "no folder/y.bin", "cannot write"},
  };
  for (const auto& [from, to, cause] : cases) {
    CHECK_THROWS_WITH(ReadManifest(WriteSaved(Replaced(kSaved, from, to))), Contains("op.json") && Contains(cause));
  }
}

TEST_CASE("A damaged manifest or .npy header is read rightly, or refused by name") {
  std::mt19937 random(1);
  const std::filesystem::path file = WriteSaved(kSaved);
  int accepted = 0;
  for (int trial = 0; trial < 1000; ++trial) {
    const bool damagesNpy = trial % 2 == 0;
    const std::string manifest = damagesNpy ? kSaved : Mutated(kSaved, kSaved.size(), random);
    const std::string npy = damagesNpy ? Mutated(kNpy, kNpy.size() - kElements.size() - 8, random) : kNpy;
    WriteSaved(manifest, npy);
    CAPTURE(manifest, npy);
    try {
      const std::string elements = FirstInput(file);
      CHECK(elements == kElements);
      ++accepted;
    } catch (const std::runtime_error& error) {
      CHECK_THAT(error.what(), Catch::StartsWith(file));
    }
  }
  CHECK(accepted > 0);
}

}  // namespace
}  // namespace ascsim::test
