#include "tools/operator/verdict.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>
#include <set>

#include "isa/numbers/float_format.h"

namespace ascsim {
namespace {

// A complex element counts as two here: its parts are judged one by one.
class OutputComparison {
 public:
  OutputComparison(const TensorSpec& tensor, Address address, const TensorBytes& expected, const LastWriters& writers)
      : tensor_(tensor),
        address_(address),
        expectedBytes_(expected),
        writers_(writers),
        actual_(DecodeNumbers(tensor, ActualBytes())),
        expected_(DecodeNumbers(tensor, expected.data())) {
    for (size_t index = 0; index < actual_.size(); ++index) {
      if (!IsRight(index)) wrong_.push_back(index);
      if (Error(index) > Error(worst_)) worst_ = index;
    }
  }

  OutputVerdict Verdict(const Places& places) const {
    const std::string tolerances =
        fmt::format("rtol {:g}, atol {:g}", tensor_.relativeTolerance, tensor_.absoluteTolerance);
    if (wrong_.empty()) {
      return {true, fmt::format("{}: all {} values match ({}); the largest error is {:.3g}\n", tensor_.name,
                                actual_.size(), tolerances, actual_.empty() ? 0 : Error(worst_))};
    }
    std::string text =
        fmt::format("{}: MISMATCH in {} of {} values ({})\n", tensor_.name, wrong_.size(), actual_.size(), tolerances);
    text += fmt::format("  first: {}\n{}", Describe(wrong_[0]), Origin(wrong_[0], places));
    if (worst_ != wrong_[0] && !IsRight(worst_)) text += fmt::format("  worst: {}\n", Describe(worst_));
    return {false, text + fmt::format("  where: {}\n", Positions()) + Symptoms()};
  }

 private:
  const uint8_t* ActualBytes() const { return reinterpret_cast<const uint8_t*>(address_); }
  uint64_t OffsetOf(size_t index) const { return index * BitsOf(PartTypeOf(tensor_.type)) / 8; }
  const LastWriters::Writer* WriterOf(size_t index) const { return writers_.Find(address_, OffsetOf(index)); }

  // A double does not hold every 64-bit integer.
  ManifestNumber Exact(const uint8_t* bytes, size_t index, double decoded) const {
    if (tensor_.type != DataType::I64 && tensor_.type != DataType::U64) return decoded;
    uint64_t word = 0;
    std::memcpy(&word, bytes + OffsetOf(index), sizeof word);
    if (tensor_.type == DataType::I64) return static_cast<int64_t>(word);
    return word;
  }
  ManifestNumber Actual(size_t index) const { return Exact(ActualBytes(), index, actual_[index]); }
  ManifestNumber Expected(size_t index) const { return Exact(expectedBytes_.data(), index, expected_[index]); }

  double Error(size_t index) const {
    if (Actual(index) == Expected(index) || (std::isnan(actual_[index]) && std::isnan(expected_[index]))) return 0;
    const auto error = static_cast<double>(std::abs(Actual(index) - Expected(index)));
    return std::isnan(error) ? HUGE_VAL : error;
  }

  bool IsRight(size_t index) const {
    const double error = Error(index);
    const double allowed = tensor_.absoluteTolerance + tensor_.relativeTolerance * std::abs(expected_[index]);
    return error == 0 || (std::isfinite(error) && error <= allowed);
  }

  std::vector<size_t> CoordinatesOf(size_t index) const {
    if (IsComplex(tensor_.type)) index /= 2;
    std::vector<size_t> coordinates(tensor_.shape.size());
    for (size_t axis = coordinates.size(); axis-- > 0; index /= tensor_.shape[axis]) {
      coordinates[axis] = index % tensor_.shape[axis];
    }
    return coordinates;
  }

  std::string Describe(size_t index) const {
    const char* part = !IsComplex(tensor_.type) ? "" : index % 2 == 0 ? ".real" : ".imag";
    const int digits = IsInteger(tensor_.type) ? 20 : 9;
    return fmt::format("{}[{}]{} is {:.{}g}, expected {:.{}g}", tensor_.name, fmt::join(CoordinatesOf(index), ", "),
                       part, Actual(index), digits, Expected(index), digits);
  }

  std::string Origin(size_t index, const Places& places) const {
    const LastWriters::Writer* writer = WriterOf(index);
    if (writer == nullptr) return "    no instruction wrote it\n";
    std::string text = fmt::format("    written by {} on {} at cycle {}\n", writer->instruction,
                                   writers_.CoreName(writer->core), writer->done);
    for (const Frame& frame : places.Stack(writer->place)) {
      text += fmt::format("      {}:{} in {}\n", frame.file, frame.line, frame.function);
    }
    return text;
  }

  // The smallest box around the wrong values, and how they lie in memory.
  std::string Positions() const {
    if (wrong_.size() == actual_.size()) return "everywhere";
    std::vector<size_t> low = CoordinatesOf(wrong_[0]);
    std::vector<size_t> high = low;
    std::vector<size_t> runStarts;
    for (size_t next = 0; next < wrong_.size(); ++next) {
      if (next == 0 || wrong_[next] != wrong_[next - 1] + 1) runStarts.push_back(wrong_[next]);
      const std::vector<size_t> coordinates = CoordinatesOf(wrong_[next]);
      for (size_t axis = 0; axis < low.size(); ++axis) {
        low[axis] = std::min(low[axis], coordinates[axis]);
        high[axis] = std::max(high[axis], coordinates[axis]);
      }
    }
    std::vector<std::string> box;
    for (size_t axis = 0; axis < low.size(); ++axis) box.push_back(fmt::format("{}:{}", low[axis], high[axis] + 1));
    const std::string within = fmt::format("within [{}]", fmt::join(box, ", "));
    if (runStarts.size() == 1)
      return within + (wrong_.back() + 1 == actual_.size() ? ", one run to the end" : ", one run");

    const size_t length = wrong_.size() / runStarts.size();
    const size_t period = runStarts[1] - runStarts[0];
    bool isRegular = wrong_.size() % runStarts.size() == 0;
    for (size_t next = 0; isRegular && next < wrong_.size(); ++next) {
      isRegular = wrong_[next] == wrong_[0] + next / length * period + next % length;
    }
    if (!isRegular) return fmt::format("{}, {} irregular runs", within, runStarts.size());
    return fmt::format("{}, {} runs of {}, one every {} values", within, runStarts.size(), length, period);
  }

  std::string Symptoms() const {
    std::map<std::string, size_t> counts;
    std::set<CoreId> cores;
    for (const size_t index : wrong_) {
      const LastWriters::Writer* writer = WriterOf(index);
      if (writer != nullptr) cores.insert(writer->core);
      ++counts[writer == nullptr                ? "never written"
               : !std::isfinite(actual_[index]) ? "NaN or infinite"
               : actual_[index] == 0            ? "zero"
                                                : "other numbers"];
    }
    std::vector<std::string> parts;
    for (const auto& [symptom, count] : counts) parts.push_back(fmt::format("{} {}", count, symptom));
    if (cores.size() == 1) parts.push_back("written by " + writers_.CoreName(*cores.begin()) + " alone");
    if (cores.size() > 1) parts.push_back(fmt::format("written by {} cores", cores.size()));
    return fmt::format("  what:  {}\n", fmt::join(parts, ", "));
  }

  const TensorSpec& tensor_;
  Address address_;
  const TensorBytes& expectedBytes_;
  const LastWriters& writers_;
  std::vector<double> actual_;
  std::vector<double> expected_;
  std::vector<size_t> wrong_;
  size_t worst_ = 0;
};

}  // namespace

OutputVerdict JudgeOutput(const TensorSpec& tensor, Address actual, const TensorBytes& expected,
                          const LastWriters& writers, const Places& places) {
  return OutputComparison(tensor, actual, expected, writers).Verdict(places);
}

}  // namespace ascsim
