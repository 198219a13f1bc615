// The NumPy .npy format. Errors are thrown as std::runtime_error, with the file's name.
#pragma once

#include <cerrno>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace kernels {

inline constexpr char kNpyMagic[] = "\x93NUMPY";
inline constexpr size_t kNpyMagicBytes = sizeof kNpyMagic - 1;

// Takes only arrays in C order.
class NpyReader {
 public:
  explicit NpyReader(const std::string& path) : path_(path), file_(std::fopen(path.c_str(), "rb"), std::fclose) {
    constexpr size_t kMostHeaderBytes = 65535;
    if (!file_) throw std::runtime_error("cannot read " + path + ": " + std::strerror(errno));
    uint8_t start[kNpyMagicBytes + 2] = {};
    if (std::fread(start, sizeof start, 1, file_.get()) != 1 || std::memcmp(start, kNpyMagic, kNpyMagicBytes) != 0) {
      Refuse("is not a .npy file");
    }
    const int version = start[kNpyMagicBytes];
    if (version < 1 || version > 3) Refuse("has .npy version " + std::to_string(version) + "; 1 to 3 are known");
    uint32_t headerBytes = 0;
    Read(&headerBytes, version == 1 ? 2 : 4);
    if (headerBytes > kMostHeaderBytes) RefuseHeader();
    header_.resize(headerBytes);
    Read(header_.data(), headerBytes);
    preambleBytes_ = static_cast<size_t>(std::ftell(file_.get()));
    const size_t order = ValueOf("fortran_order");
    if (header_.compare(order, 4, "True") == 0) Refuse("is in Fortran order; save numpy.ascontiguousarray of it");
    if (header_.compare(order, 5, "False") != 0) RefuseHeader();
  }

  size_t PreambleBytes() const { return preambleBytes_; }
  std::string Type() const { return Enclosed("descr", '\'', '\''); }

  std::vector<size_t> Extents() const {
    const std::string text = Enclosed("shape", '(', ')');
    if (text.find_first_not_of("0123456789, ") != std::string::npos) RefuseHeader();
    std::vector<size_t> shape;
    for (const char* next = text.c_str(); *(next += std::strspn(next, ", ")) != '\0';) {
      char* end = nullptr;
      shape.push_back(std::strtoull(next, &end, 10));
      next = end;
    }
    return shape;
  }

  // They must be all that the file has left.
  void ReadElements(void* destination, size_t bytes) {
    Read(destination, bytes);
    if (std::fgetc(file_.get()) != EOF) Refuse("is longer than its shape");
  }

 private:
  [[noreturn]] void Refuse(const std::string& cause) const { throw std::runtime_error(path_ + ' ' + cause); }
  [[noreturn]] void RefuseHeader() const { Refuse("has a .npy header that does not describe a plain array"); }

  void Read(void* destination, size_t bytes) {
    if (bytes != 0 && std::fread(destination, 1, bytes, file_.get()) != bytes) Refuse("is cut short");
  }

  size_t ValueOf(const std::string& key) const {
    const size_t start = header_.find('\'' + key + "':");
    const size_t value = start == std::string::npos ? start : header_.find_first_not_of(' ', start + key.size() + 3);
    if (value == std::string::npos || header_.find('\'' + key + "':", value) != std::string::npos) RefuseHeader();
    return value;
  }

  std::string Enclosed(const std::string& key, char open, char close) const {
    const size_t start = ValueOf(key);
    const size_t end = header_.find(close, start + 1);
    if (header_[start] != open || end == std::string::npos) RefuseHeader();
    return header_.substr(start + 1, end - start - 1);
  }

  std::string path_;
  std::unique_ptr<FILE, int (*)(FILE*)> file_;
  std::string header_;
  size_t preambleBytes_ = 0;
};

// All that goes before the elements, which then start at a multiple of 64 bytes.
inline std::string NpyPreamble(const std::string& type, const std::vector<size_t>& shape) {
  std::string header = "{'descr': '" + type + "', 'fortran_order': False, 'shape': (";
  for (const size_t extent : shape) header += std::to_string(extent) + ", ";
  header += ")}";
  header.append(63 - (kNpyMagicBytes + 4 + header.size()) % 64, ' ').push_back('\n');
  return kNpyMagic + std::string{1, 0, static_cast<char>(header.size()), static_cast<char>(header.size() >> 8)} +
         header;
}

}  // namespace kernels
