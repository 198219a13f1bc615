#include "npy.h"

#include <sys/stat.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "options.h"

namespace kernels {
namespace {

constexpr char kMagic[] = "\x93NUMPY";
constexpr size_t kMagicBytes = sizeof kMagic - 1;
constexpr size_t kMostHeaderBytes = 65535;

class Reader {
 public:
  explicit Reader(const char* path) : path_(path), file_(std::fopen(path, "rb")) {
    if (file_ == nullptr) Fail("cannot read %s: %s", path_, std::strerror(errno));
    uint8_t start[kMagicBytes + 2] = {};
    if (std::fread(start, sizeof start, 1, file_) != 1 || std::memcmp(start, kMagic, kMagicBytes) != 0) {
      Fail("%s is not a .npy file", path_);
    }
    const int version = start[kMagicBytes];
    if (version < 1 || version > 3) Fail("%s has .npy version %d; 1 to 3 are known", path_, version);
    uint32_t headerBytes = 0;
    Read(&headerBytes, version == 1 ? 2 : 4);
    if (headerBytes > kMostHeaderBytes) FailOnHeader();
    header_.resize(headerBytes);
    Read(header_.data(), headerBytes);
  }
  ~Reader() { std::fclose(file_); }

  void Read(void* destination, size_t bytes) {
    if (std::fread(destination, 1, bytes, file_) != bytes) Fail("%s is cut short", path_);
  }
  bool IsAtEnd() { return std::fgetc(file_) == EOF; }

  std::string Type() const { return Enclosed("descr", '\'', '\''); }
  bool IsInCOrder() const { return header_.compare(ValueOf("fortran_order"), 5, "False") == 0; }

  Shape Extents() const {
    const std::string text = Enclosed("shape", '(', ')');
    if (text.find_first_not_of("0123456789, ") != std::string::npos) FailOnHeader();
    Shape shape;
    for (const char* next = text.c_str(); *next != '\0'; next += std::strspn(next, ", ")) {
      char* end = nullptr;
      shape.push_back(std::strtoull(next, &end, 10));
      next = end;
    }
    return shape;
  }

 private:
  [[noreturn]] void FailOnHeader() const { Fail("%s has a .npy header that does not describe a plain array", path_); }

  size_t ValueOf(const std::string& key) const {
    const size_t start = header_.find('\'' + key + "':");
    const size_t value = start == std::string::npos ? start : header_.find_first_not_of(' ', start + key.size() + 3);
    if (value == std::string::npos) FailOnHeader();
    return value;
  }

  std::string Enclosed(const std::string& key, char open, char close) const {
    const size_t start = ValueOf(key);
    const size_t end = header_.find(close, start + 1);
    if (header_[start] != open || end == std::string::npos) FailOnHeader();
    return header_.substr(start + 1, end - start - 1);
  }

  const char* path_;
  FILE* file_;
  std::string header_;
};

void CheckShape(const char* path, const Shape& shape, Shape wanted) {
  if (shape.size() != wanted.size()) {
    Fail("%s has shape %s, but %zu axes are needed", path, Describe(shape).c_str(), wanted.size());
  }
  for (size_t axis = 0; axis < shape.size(); ++axis) {
    if (shape[axis] == 0) Fail("%s has no elements", path);
    if (wanted[axis] == 0) wanted[axis] = shape[axis];
  }
  if (shape != wanted)
    Fail("%s has shape %s, but %s is needed", path, Describe(shape).c_str(), Describe(wanted).c_str());
}

}  // namespace

bool NpyFolder::Has(const char* name) const {
  struct stat status{};
  return lstat(PathOf(name).c_str(), &status) == 0;
}

Array NpyFolder::Load(const char* name, const Format& format, const Shape& shape) const {
  const std::string pathText = PathOf(name);
  const char* path = pathText.c_str();
  Reader reader(path);
  if (reader.Type() != format.npyType) {
    Fail("%s has dtype '%s', but %s is needed, as '%s'", path, reader.Type().c_str(), format.name, format.npyType);
  }
  if (!reader.IsInCOrder()) Fail("%s is in Fortran order; save numpy.ascontiguousarray of it", path);
  CheckShape(path, reader.Extents(), shape);

  Array array(format, reader.Extents());
  reader.Read(array.bytes.data(), array.bytes.size());
  if (!reader.IsAtEnd()) Fail("%s is longer than its shape %s", path, Describe(array.shape).c_str());
  for (size_t i = 0, size = array.Size(); i < size; ++i) {
    if (std::isnan(array.Get(i))) Fail("element %zu of %s is not a finite %s", i, path, format.name);
  }
  return array;
}

void NpyFolder::Save(const char* name, const Array& array) const {
  if (array.IsEmpty()) return;
  std::string header = std::string("{'descr': '") + array.format->npyType + "', 'fortran_order': False, 'shape': (";
  for (const size_t extent : array.shape) header += std::to_string(extent) + ", ";
  header += ")}";
  // The data starts at a multiple of 64 bytes.
  header.append(63 - (kMagicBytes + 4 + header.size()) % 64, ' ').push_back('\n');
  const std::string start = kMagic + std::string{1, 0, static_cast<char>(header.size()), 0} + header;

  const std::string path = PathOf(name);
  mkdir(path_.c_str(), 0777);
  FILE* file = std::fopen(path.c_str(), "wbx");
  if (file == nullptr || std::fwrite(start.data(), start.size(), 1, file) != 1 ||
      std::fwrite(array.bytes.data(), array.bytes.size(), 1, file) != 1 || std::fclose(file) != 0) {
    Fail("cannot write %s: %s", path.c_str(), std::strerror(errno));
  }
}

}  // namespace kernels
