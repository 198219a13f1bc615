// What kernels print: printf, tensor dumps in the vendor's format, and failed assertions.
#include <fmt/format.h>

#include <bit>
#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <set>
#include <span>

#include "ascendc/shape_info.h"
#include "ascsim/runtime.h"
#include "isa/diagnosis.h"
#include "isa/numbers/float_format.h"
#include "sim/runtime/recorder.h"

namespace ascsim::rt {
namespace {

const char* DumpNameOf(DataType type) {
  switch (type) {
    case DataType::F16: return "float16";
    case DataType::F32: return "float32";
    case DataType::F8E4M3: return "float8_e4m3fn";
    case DataType::F8E5M2: return "float8_e5m2";
    case DataType::F8E8M0: return "float8_e8m0";
    default: return NameOf(type);
  }
}

const char* DumpNameOf(Space space) {
  if (space == Space::BiasTable) return "BIAS";
  return space == Space::FixBuffer ? "FIXBUF" : NameOf(space);
}

std::string FormatElement(const void* data, DataType type, uint64_t index) {
  const uint32_t width = BitsOf(type);
  uint64_t bits = 0;
  std::memcpy(&bits, static_cast<const char*>(data) + index * width / 8, BytesOf(type));
  if (width == 4) bits = bits >> index % 2 * 4 & 0xF;
  const auto real = [](DataType format, uint64_t value) { return ToFloat(format, static_cast<uint32_t>(value)); };
  switch (type) {
    case DataType::Bool:
    case DataType::U8:
    case DataType::U16:
    case DataType::U32:
    case DataType::U64: return std::to_string(bits);
    case DataType::I4:
    case DataType::I8:
    case DataType::I16:
    case DataType::I32:
    case DataType::I64: return std::to_string(static_cast<int64_t>(bits << (64 - width)) >> (64 - width));
    case DataType::F64: return fmt::format("{:f}", std::bit_cast<double>(bits));
    case DataType::Complex32:
      return fmt::format("{:f}{:+f}j", real(DataType::F16, bits & 0xFFFF), real(DataType::F16, bits >> 16));
    case DataType::Complex64:
      return fmt::format("{:f}{:+f}j", real(DataType::F32, bits), real(DataType::F32, bits >> 32));
    default: return fmt::format("{:f}", real(type, bits));
  }
}

// Nested brackets, with a dash for each element that the shape has and the dump lacks.
struct ShapedDump {
  const void* data;
  DataType type;
  uint64_t count;
  uint64_t next = 0;

  void Print(std::span<const uint32_t> extents) {
    if (extents.empty()) {
      fmt::print("{}", next < count ? FormatElement(data, type, next) : "-");
      ++next;
      return;
    }
    fmt::print("[");
    for (uint32_t i = 0; i < extents[0]; ++i) {
      if (i != 0) fmt::print("{}", extents.size() == 1 ? "," : ",\n");
      Print(extents.subspan(1));
    }
    fmt::print("]");
  }
};

// Null if it is out of bounds, which is then reported.
const void* SettledData(Address address, uint64_t bytes) {
  // As on the chip, where this can hide a missing flag.
  if (ThisCore().recorder == nullptr) BarrierAll();
  const void* data = Peek(address, bytes);
  if (!data) {
    Report(FindingKind::OutOfBounds, "Dump fewer elements.", "a dump of %lu B at %s leaves that memory", bytes,
           FormatAddress(address).c_str());
  }
  return data;
}

}  // namespace

int Print(const char* format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const int printed = std::vprintf(format, arguments);
  va_end(arguments);
  return printed;
}

void FailAssertion(const char* condition, const char* file, int line, const char* format, ...) {
  char message[1024];
  va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(message, sizeof(message), format, arguments);
  va_end(arguments);
  std::string text = fmt::format("the assertion `{}` failed{}{}", condition, *message ? ": " : "", message);
  if (text.ends_with('\n')) text.pop_back();
  if (ascsimLive.core) Abort(FindingKind::Crash, nullptr, "%s", text.c_str());
  fmt::print(stderr, "{}:{}: {}\n", file, line, text);
  std::abort();
}

void PrintElements(const void* data, DataType type, uint32_t count) {
  fmt::print("[");
  for (uint32_t i = 0; i < count; ++i) fmt::print("{}{}", i == 0 ? "" : ", ", FormatElement(data, type, i));
  fmt::print("]\n");
}

void DumpRegister(reg::Value value, DataType type, uint32_t label, uint32_t count) {
  if (BytesOf(type, count) > reg::kVectorBytes) {
    return Report(FindingKind::OutOfBounds, "Dump fewer elements.", "a register has fewer than %u elements", count);
  }
  const void* data = Recorder::Current().Peek(value);
  fmt::print("DumpTensor: desc={}, addr=0x0, data_type={}, position=REG, dump_size={}\n", label, DumpNameOf(type),
             count);
  PrintElements(data, type, count);
}

void Dump(Address address, DataType type, uint32_t label, uint32_t count, const AscendC::ShapeInfo* shape) {
  const void* data = SettledData(address, BytesOf(type, count));
  if (!data) return;
  const Space space = SpaceOf(address);
  fmt::print("DumpTensor: desc={}, addr={:#x}, data_type={}, position={}, dump_size={}\n", label,
             space == Space::Gm ? address : OffsetOf(address), DumpNameOf(type), DumpNameOf(space), count);
  if (!shape) return PrintElements(data, type, count);

  const std::span extents(shape->shape, shape->shapeDim);
  if (const uint64_t elements = GetShapeSize(*shape); elements != count) {
    fmt::print("shape is [{}], dumpSize is {}, {}.\n", fmt::join(extents, ", "), count,
               elements < count ? "dumpSize is greater than shapeSize" : "data is not enough");
  }
  ShapedDump{data, type, count}.Print(extents);
  fmt::print("\n");
}

void PrintBlocks(Address address, DataType type, uint32_t count) {
  const void* data = SettledData(address, BytesOf(type, count));
  const uint32_t inBlock = LanesInBlock(type);
  for (uint32_t i = 0; data && i < count; ++i) {
    if (i % inBlock == 0) fmt::print("{:04}:", i);
    fmt::print(" {}{}", FormatElement(data, type, i), (i + 1) % inBlock == 0 || i + 1 == count ? "\n" : "");
  }
}

int32_t WriteToFile(Address address, uint32_t bytes, const char* path) {
  const void* data = SettledData(address, bytes);
  return data && std::ofstream(path, std::ios::binary).write(static_cast<const char*>(data), bytes).flush() ? 0 : -1;
}

void MarkStamp(Pipe pipe, uint32_t index) {
  static std::set<std::string> names;
  EnterRegion(names.insert(fmt::format("stamp {} on {}", index, NameOf(pipe))).first->c_str());
  LeaveRegion();
}

}  // namespace ascsim::rt
