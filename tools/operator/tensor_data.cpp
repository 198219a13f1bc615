#include "tools/operator/tensor_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <fstream>
#include <random>

#include "isa/numbers/convert.h"
#include "isa/numbers/float_format.h"
#include "kernels/common/npy_file.h"
#include "tools/operator/type_spellings.h"
#include "tools/system/output_file.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

// Long lists of numbers take far more memory than the tensor, so they are handled in pieces.
constexpr size_t kNumbersAPiece = 4096;

std::string NpyTypeOf(const TensorSpec& tensor) {
  const std::string type = SpellingOf(tensor.type).npy;
  if (!type.empty()) return type;
  throw std::runtime_error(
      fmt::format("a .npy file cannot hold the {} of {}; use a .bin file", NameOf(tensor.type), tensor.name));
}

// The ml_dtypes package saves its formats as opaque elements, apart from e5m2. One byte has no byte order.
bool IsNpyTypeOf(const std::string& type, const TensorSpec& tensor) {
  const std::string wanted = NpyTypeOf(tensor);
  if (type.empty() || (type[0] != '<' && type[0] != '|' && (type[0] != '>' || wanted[0] != '|'))) return false;
  const std::string kind = type.substr(1);
  const bool travelsAsCodes = IsFloat(tensor.type) && wanted[1] == 'u';
  return kind == wanted.substr(1) || (travelsAsCodes && kind == 'V' + wanted.substr(2)) ||
         (tensor.type == DataType::F8E5M2 && kind == "f1");
}

// Returns where the elements start.
uint64_t CheckTensorFile(const TensorSpec& tensor, const fs::path& file) {
  const auto refuse = [&](const std::string& has, const std::string& needs) {
    throw std::runtime_error(fmt::format("{} has {}, but {} is {} [{}]{}", file.string(), has, tensor.name,
                                         NameOf(tensor.type), fmt::join(tensor.shape, ", "), needs));
  };
  uint64_t start = 0;
  if (ExtensionOf(file) == ".npy") {
    const kernels::NpyReader reader(file);
    if (const std::string type = reader.Type(); !IsNpyTypeOf(type, tensor)) {
      refuse(fmt::format("{}dtype '{}'", type.starts_with('>') ? "the big-endian " : "", type),
             ", as '" + NpyTypeOf(tensor) + "'");
    }
    if (reader.Extents() != tensor.shape) refuse(fmt::format("shape [{}]", fmt::join(reader.Extents(), ", ")), "");
    start = reader.PreambleBytes();
  } else if (ExtensionOf(file) != ".bin") {
    throw std::runtime_error(file.string() + " is neither a .npy nor a .bin file");
  }
  if (const uint64_t bytes = fs::file_size(file) - start; bytes != tensor.Bytes()) {
    refuse(fmt::format("{} B of elements", bytes), fmt::format(", which takes {} B", tensor.Bytes()));
  }
  return start;
}

TensorBytes ReadTensorFile(const TensorSpec& tensor, const fs::path& file) {
  std::ifstream in(file, std::ios::binary);
  in.seekg(static_cast<std::streamoff>(CheckTensorFile(tensor, file)));
  TensorBytes bytes(tensor.Bytes());
  if (!in.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    throw std::runtime_error("cannot read " + file.string());
  }
  return bytes;
}

template <class NextNumber>
TensorBytes Generate(const TensorSpec& tensor, NextNumber next) {
  TensorBytes bytes;
  bytes.reserve(tensor.Bytes());
  std::vector<ManifestNumber> piece;
  for (uint64_t done = 0; done < tensor.Numbers(); done += piece.size()) {
    piece.resize(std::min<uint64_t>(kNumbersAPiece, tensor.Numbers() - done));
    std::ranges::generate(piece, std::ref(next));
    const TensorBytes encoded = EncodeNumbers(tensor.name, tensor.type, piece);
    bytes.insert(bytes.end(), encoded.begin(), encoded.end());
  }
  return bytes;
}

// The standard fixes this engine's output, but not that of its distributions.
TensorBytes Draw(const TensorSpec& tensor, SeededValues seeded) {
  std::mt19937_64 engine(seeded.seed);
  const bool isWhole = IsInteger(tensor.type);
  const ManifestNumber width = ManifestNumber{seeded.high} - seeded.low + (isWhole ? 1 : 0);
  return Generate(tensor, [&] {
    const ManifestNumber offset = static_cast<ManifestNumber>(engine() >> 11) * 0x1p-53L * width;
    return seeded.low + (isWhole ? std::floor(offset) : offset);
  });
}

void RequireWhole(const std::string& name, DataType type, ManifestNumber number) {
  const int bits = type == DataType::Bool ? 1 : static_cast<int>(BitsOf(type)) - int{IsSignedInteger(type)};
  const ManifestNumber limit = std::ldexp(1.0L, bits);
  if (number == std::floor(number) && number < limit && number >= (IsSignedInteger(type) ? -limit : 0)) return;
  throw std::runtime_error(
      fmt::format("{} is {}, which cannot hold {}", name, NameOf(type), static_cast<double>(number)));
}

}  // namespace

DataType PartTypeOf(DataType type) {
  if (type == DataType::Complex32) return DataType::F16;
  if (type == DataType::Complex64) return DataType::F32;
  return type == DataType::Bool ? DataType::U8 : type;
}

TensorBytes EncodeNumbers(const std::string& name, DataType type, std::span<const ManifestNumber> numbers) {
  const DataType part = PartTypeOf(type);
  TensorBytes bytes(BytesOf(part, numbers.size()));
  if (numbers.empty()) return bytes;
  if (!IsInteger(type)) {
    const std::vector<double> values(numbers.begin(), numbers.end());
    Convert({part, DataType::F64}, bytes.data(), values.data(), values.size());
    return bytes;
  }
  std::vector<uint64_t> words;
  for (const ManifestNumber number : numbers) {
    RequireWhole(name, type, number);
    words.push_back(number < 0 ? static_cast<uint64_t>(static_cast<int64_t>(number)) : static_cast<uint64_t>(number));
  }
  Convert({part, DataType::I64}, bytes.data(), words.data(), words.size());
  return bytes;
}

ManifestNumber TensorNumbers::operator[](size_t index) {
  // A double does not hold every 64-bit integer.
  if (tensor_.type == DataType::I64 || tensor_.type == DataType::U64) {
    uint64_t word = 0;
    std::memcpy(&word, bytes_ + index * sizeof word, sizeof word);
    if (tensor_.type == DataType::I64) return static_cast<int64_t>(word);
    return word;
  }
  if (index - first_ >= piece_.size()) {
    const DataType part = PartTypeOf(tensor_.type);
    first_ = index - index % kNumbersAPiece;
    piece_.resize(std::min<uint64_t>(kNumbersAPiece, tensor_.Numbers() - first_));
    Convert({DataType::F64, part}, piece_.data(), bytes_ + BytesOf(part, first_), piece_.size());
  }
  return piece_[index - first_];
}

void CheckContents(const TensorSpec& tensor, const TensorContents& contents) {
  if (const auto* file = std::get_if<fs::path>(&contents)) CheckTensorFile(tensor, *file);
  if (const auto* fill = std::get_if<ManifestNumber>(&contents)) EncodeNumbers(tensor.name, tensor.type, {fill, 1});
  if (const auto* numbers = std::get_if<std::vector<ManifestNumber>>(&contents)) {
    if (numbers->size() != tensor.Numbers()) {
      throw std::runtime_error(
          fmt::format("{} takes {} values, not {}", tensor.name, tensor.Numbers(), numbers->size()));
    }
    EncodeNumbers(tensor.name, tensor.type, *numbers);
  }
}

TensorBytes BytesOfTensor(const TensorSpec& tensor, const TensorContents& contents) {
  if (const auto* file = std::get_if<fs::path>(&contents)) return ReadTensorFile(tensor, *file);
  if (const auto* fill = std::get_if<ManifestNumber>(&contents)) return Generate(tensor, [&] { return *fill; });
  if (const auto* numbers = std::get_if<std::vector<ManifestNumber>>(&contents)) {
    return EncodeNumbers(tensor.name, tensor.type, *numbers);
  }
  if (const auto* seeded = std::get_if<SeededValues>(&contents)) return Draw(tensor, *seeded);
  TensorBytes unlikely(tensor.Bytes(), IsInteger(tensor.type) ? 0xA5 : 0xFF);
  return unlikely;
}

void CheckSave(const TensorSpec& tensor) {
  if (ExtensionOf(tensor.save) == ".npy") NpyTypeOf(tensor);
  const OutputFile trial(tensor.save);
}

void SaveTensor(const TensorSpec& tensor, const void* bytes) {
  const std::string preamble =
      ExtensionOf(tensor.save) == ".npy" ? kernels::NpyPreamble(NpyTypeOf(tensor), tensor.shape) : "";
  OutputFile file(tensor.save);
  (file.Stream() << preamble).write(static_cast<const char*>(bytes), static_cast<std::streamsize>(tensor.Bytes()));
  file.Close();
  file.Commit();
}

}  // namespace ascsim
