#include "tools/operator/verdict.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "traces/listeners/locator.h"

namespace ascsim {
namespace {

// A complex element counts as two here: its parts are judged one by one.
class OutputComparison {
 public:
  OutputComparison(const TensorSpec& tensor, Address address, const TensorBytes& expected, const LastWriters& writers)
      : tensor_(tensor),
        address_(address),
        writers_(writers),
        actual_(tensor, reinterpret_cast<const uint8_t*>(address)),
        expected_(tensor, expected.data()) {
    for (uint32_t index = 0; index < tensor.Numbers(); ++index) {
      const double error = Error(index);
      if (!IsRight(index, error)) wrong_.push_back(index);
      if (error <= largestError_) continue;
      largestError_ = error;
      worst_ = index;
    }
  }

  OutputRecord Record(const Places& places) {
    OutputRecord record{tensor_.name, tensor_.Numbers(), wrong_.size(), fmt::format("{:.3g}", largestError_)};
    if (wrong_.empty()) return record;
    record.first = ElementAt(wrong_[0]);
    record.where = Positions();
    record.what = Symptoms();
    if (const LastWriters::Writer* writer = WriterOf(wrong_[0])) {
      record.locations = Locator(places).Resolve({.locations = {{writer->place, Origin(record.first)}}}).locations;
    }
    return record;
  }

  std::string Text(const OutputRecord& record) {
    const std::string tolerances =
        fmt::format("rtol {:g}, atol {:g}", tensor_.relativeTolerance, tensor_.absoluteTolerance);
    if (wrong_.empty()) {
      return fmt::format("{}: all {} values match ({}); the largest error is {}\n", record.name, record.values,
                         tolerances, record.largestError);
    }
    std::string text =
        fmt::format("{}: MISMATCH in {} of {} values ({})\n  first: {}\n    {}\n", record.name, record.wrong,
                    record.values, tolerances, Describe(record.first), Origin(record.first));
    const auto addLine = [&](const StackFrame& frame) {
      text += fmt::format("      {}:{} in {}\n", frame.position.file, frame.position.line, frame.function);
    };
    for (const FindingRecord::Location& location : record.locations) {
      addLine(location.frame);
      std::ranges::for_each(location.callers, addLine);
    }
    if (worst_ != wrong_[0] && !IsRight(worst_, largestError_)) {
      text += fmt::format("  worst: {}\n", Describe(ElementAt(worst_)));
    }
    return text + fmt::format("  where: {}\n  what:  {}\n", record.where, record.what);
  }

 private:
  const LastWriters::Writer* WriterOf(size_t index) const {
    return writers_.Find(address_, index * BitsOf(PartTypeOf(tensor_.type)) / 8);
  }

  double Error(size_t index) {
    const ManifestNumber actual = actual_[index];
    const ManifestNumber expected = expected_[index];
    if (actual == expected || (std::isnan(actual) && std::isnan(expected))) return 0;
    const auto error = static_cast<double>(std::abs(actual - expected));
    return std::isnan(error) ? HUGE_VAL : error;
  }

  bool IsRight(size_t index, double error) {
    if (error == 0) return true;
    return std::isfinite(error) &&
           error <= tensor_.absoluteTolerance + tensor_.relativeTolerance * std::abs(expected_[index]);
  }

  std::vector<size_t> CoordinatesOf(size_t index) const {
    if (IsComplex(tensor_.type)) index /= 2;
    std::vector<size_t> coordinates(tensor_.shape.size());
    for (size_t axis = coordinates.size(); axis-- > 0; index /= tensor_.shape[axis]) {
      coordinates[axis] = index % tensor_.shape[axis];
    }
    return coordinates;
  }

  OutputRecord::Element ElementAt(size_t index) {
    const char* part = !IsComplex(tensor_.type) ? "" : index % 2 == 0 ? ".real" : ".imag";
    const int digits = IsInteger(tensor_.type) ? 20 : 9;
    OutputRecord::Element element{.index = CoordinatesOf(index),
                                  .value = fmt::format("{:.{}g}", actual_[index], digits),
                                  .expected = fmt::format("{:.{}g}", expected_[index], digits)};
    element.name = fmt::format("{}[{}]{}", tensor_.name, fmt::join(element.index, ", "), part);
    if (const LastWriters::Writer* writer = WriterOf(index)) {
      element.instruction = writer->instruction;
      element.core = writers_.CoreName(writer->core);
      element.cycle = writer->done;
    }
    return element;
  }

  static std::string Describe(const OutputRecord::Element& element) {
    return fmt::format("{} is {}, expected {}", element.name, element.value, element.expected);
  }

  static std::string Origin(const OutputRecord::Element& element) {
    if (element.instruction.empty()) return "no instruction wrote it";
    return fmt::format("written by {} on {} at cycle {}", element.instruction, element.core, element.cycle);
  }

  // The smallest box around the wrong values, and how they lie in memory.
  std::string Positions() const {
    if (wrong_.size() == tensor_.Numbers()) return "everywhere";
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
      return within + (wrong_.back() + 1 == tensor_.Numbers() ? ", one run to the end" : ", one run");

    const size_t length = wrong_.size() / runStarts.size();
    const size_t period = runStarts[1] - runStarts[0];
    bool isRegular = wrong_.size() % runStarts.size() == 0;
    for (size_t next = 0; isRegular && next < wrong_.size(); ++next) {
      isRegular = wrong_[next] == wrong_[0] + next / length * period + next % length;
    }
    if (!isRegular) return fmt::format("{}, {} irregular runs", within, runStarts.size());
    return fmt::format("{}, {} runs of {}, one every {} values", within, runStarts.size(), length, period);
  }

  std::string Symptoms() {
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
    return fmt::to_string(fmt::join(parts, ", "));
  }

  const TensorSpec& tensor_;
  Address address_;
  const LastWriters& writers_;
  TensorNumbers actual_;
  TensorNumbers expected_;
  std::vector<uint32_t> wrong_;
  double largestError_ = 0;
  size_t worst_ = 0;
};

}  // namespace

OutputVerdict JudgeOutput(const TensorSpec& tensor, Address actual, const TensorBytes& expected,
                          const LastWriters& writers, const Places& places) {
  OutputComparison comparison(tensor, actual, expected, writers);
  const OutputRecord record = comparison.Record(places);
  return {record, comparison.Text(record)};
}

}  // namespace ascsim
