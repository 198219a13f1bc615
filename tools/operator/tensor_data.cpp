#include "tools/operator/tensor_data.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cmath>
#include <fstream>
#include <random>

#include "isa/numbers/convert.h"
#include "isa/numbers/float_format.h"
#include "kernels/common/npy_file.h"
#include "tools/operator/type_spellings.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;

uint64_t PartCount(const TensorSpec& tensor) { return tensor.Elements() * (IsComplex(tensor.type) ? 2 : 1); }
uint64_t TensorSize(const TensorSpec& tensor) { return BytesOf(tensor.type, tensor.Elements()); }

std::string NpyTypeOf(const TensorSpec& tensor) {
  const std::string type = SpellingOf(tensor.type).npy;
  if (!type.empty()) return type;
  throw std::runtime_error(
      fmt::format("a .npy file cannot hold the {} of {}; use a .bin file", NameOf(tensor.type), tensor.name));
}

// The ml_dtypes package saves its formats as opaque elements.
bool IsNpyTypeOf(const std::string& type, const TensorSpec& tensor) {
  const std::string wanted = NpyTypeOf(tensor);
  const bool travelsAsCodes = IsFloat(tensor.type) && wanted[1] == 'u';
  const std::string opaque = 'V' + wanted.substr(2);
  return type == wanted || (travelsAsCodes && (type == '<' + opaque || type == '|' + opaque));
}

TensorBytes ReadTensorFile(const TensorSpec& tensor, const fs::path& file) {
  TensorBytes bytes(TensorSize(tensor));
  const auto refuse = [&](const std::string& has, const std::string& needs) {
    throw std::runtime_error(fmt::format("{} has {}, but {} is {} [{}]{}", file.string(), has, tensor.name,
                                         NameOf(tensor.type), fmt::join(tensor.shape, ", "), needs));
  };
  if (file.extension() == ".npy") {
    kernels::NpyReader reader(file);
    if (!IsNpyTypeOf(reader.Type(), tensor))
      refuse("dtype '" + reader.Type() + "'", ", as '" + NpyTypeOf(tensor) + "'");
    if (reader.Extents() != tensor.shape) refuse(fmt::format("shape [{}]", fmt::join(reader.Extents(), ", ")), "");
    reader.ReadElements(bytes.data(), bytes.size());
    return bytes;
  }
  if (file.extension() != ".bin") throw std::runtime_error(file.string() + " is neither a .npy nor a .bin file");
  if (fs::file_size(file) != bytes.size()) {
    refuse(fmt::format("{} B", fs::file_size(file)), fmt::format(", which takes {} B", bytes.size()));
  }
  std::ifstream in(file, std::ios::binary);
  if (!in.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes))) {
    throw std::runtime_error("cannot read " + file.string());
  }
  return bytes;
}

// The standard fixes this engine's output, but not that of its distributions.
std::vector<ManifestNumber> Draw(const TensorSpec& tensor, SeededValues seeded) {
  std::mt19937_64 engine(seeded.seed);
  const bool isWhole = IsInteger(tensor.type);
  const ManifestNumber width = ManifestNumber{seeded.high} - seeded.low + (isWhole ? 1 : 0);
  std::vector<ManifestNumber> numbers(PartCount(tensor));
  for (ManifestNumber& number : numbers) {
    const ManifestNumber offset = static_cast<ManifestNumber>(engine() >> 11) * 0x1p-53L * width;
    number = seeded.low + (isWhole ? std::floor(offset) : offset);
  }
  return numbers;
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

std::vector<double> DecodeNumbers(const TensorSpec& tensor, const void* bytes) {
  std::vector<double> values(PartCount(tensor));
  if (!values.empty()) Convert({DataType::F64, PartTypeOf(tensor.type)}, values.data(), bytes, values.size());
  return values;
}

TensorBytes BytesOfTensor(const TensorSpec& tensor, const TensorContents& contents) {
  const auto encode = [&](const std::vector<ManifestNumber>& numbers) {
    if (numbers.size() != PartCount(tensor)) {
      throw std::runtime_error(
          fmt::format("{} takes {} values, not {}", tensor.name, PartCount(tensor), numbers.size()));
    }
    return EncodeNumbers(tensor.name, tensor.type, numbers);
  };
  if (const auto* file = std::get_if<fs::path>(&contents)) return ReadTensorFile(tensor, *file);
  if (const auto* fill = std::get_if<ManifestNumber>(&contents)) return encode(std::vector(PartCount(tensor), *fill));
  if (const auto* numbers = std::get_if<std::vector<ManifestNumber>>(&contents)) return encode(*numbers);
  if (const auto* seeded = std::get_if<SeededValues>(&contents)) return encode(Draw(tensor, *seeded));
  TensorBytes unlikely(TensorSize(tensor), IsInteger(tensor.type) ? 0xA5 : 0xFF);
  return unlikely;
}

void SaveTensor(const TensorSpec& tensor, const void* bytes) {
  const std::string preamble =
      tensor.save.extension() == ".npy" ? kernels::NpyPreamble(NpyTypeOf(tensor), tensor.shape) : "";
  const fs::path partial = fmt::format("{}.{}.partial", tensor.save.string(), getpid());
  std::ofstream out(partial, std::ios::binary);
  (out << preamble).write(static_cast<const char*>(bytes), static_cast<std::streamsize>(TensorSize(tensor)));
  out.close();
  if (out && std::rename(partial.c_str(), tensor.save.c_str()) == 0) return;
  const int error = errno;
  std::remove(partial.c_str());
  throw std::system_error(error, std::generic_category(), "cannot write " + tensor.save.string());
}

}  // namespace ascsim
