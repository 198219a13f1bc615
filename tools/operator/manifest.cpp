#include "tools/operator/manifest.h"

#include <fmt/format.h>

#include <climits>
#include <nlohmann/json.hpp>
#include <numeric>

#include "isa/json_reader.h"
#include "kernels/common/npy_file.h"
#include "tools/operator/tensor_data.h"

namespace ascsim {
namespace {

namespace fs = std::filesystem;
using nlohmann::json;

constexpr uint64_t kMostElements = uint64_t{1} << 30;
constexpr double kLargestExtent = 0x1p63;
constexpr size_t kMostAxes = 32;
constexpr size_t kMostArguments = 128;
constexpr size_t kMostTensors = 4096;
constexpr uint64_t kMostTensorBytes = uint64_t{1} << 34;
constexpr size_t kMostFields = 8192;
constexpr size_t kLongestName = 256;
constexpr double kLargestNumber = std::numeric_limits<double>::max();

constexpr const char* kTaskTypes[] = {"AIV_ONLY",    "AIC_ONLY",    "MIX_AIV_1_0",
                                      "MIX_AIC_1_0", "MIX_AIC_1_1", "MIX_AIC_1_2"};

// These texts become C++, so they may hold only names and the given punctuation.
std::string CheckedName(JsonReader& reader, const std::string& key, const std::string& text,
                        std::string_view punctuation = "") {
  const auto isAllowed = [&](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_' || punctuation.find(static_cast<char>(letter)) != text.npos;
  };
  if (text.size() > kLongestName) reader.Fail(key, "has a name that is past the limit of 256 characters");
  if (text.empty() || !std::ranges::all_of(text, isAllowed)) {
    reader.Fail(key, fmt::format("has {}, which is not a C++ name", json(text).dump()));
  }
  return text;
}

ManifestNumber NumberIn(JsonReader& reader, const std::string& key, const json& value) {
  if (value.is_boolean()) return value.get<bool>() ? 1 : 0;
  if (value.is_number_unsigned()) return value.get<uint64_t>();
  if (value.is_number_integer()) return value.get<int64_t>();
  if (value.is_number()) return value.get<double>();
  if (value == "inf" || value == "-inf" || value == "nan") return std::stod(value.get<std::string>());
  reader.Fail(key, fmt::format("has {:.40}, which is not a number", value.dump()));
}

std::vector<size_t> ExtentsOf(const json& value) {
  std::vector<size_t> extents;
  for (const json* row = &value; row->is_array() && !row->empty(); row = &row->front()) extents.push_back(row->size());
  return extents;
}

// Row by row. The rows of one list must be equally long, so that none can shift the others.
std::vector<ManifestNumber> NumbersIn(JsonReader& reader, const std::string& key, const json& value) {
  if (!value.is_array()) return {NumberIn(reader, key, value)};
  std::vector<ManifestNumber> numbers;
  for (const json& row : value) {
    if (ExtentsOf(row) != ExtentsOf(value[0])) reader.Fail(key, "has rows of different lengths");
    std::ranges::copy(NumbersIn(reader, key, row), std::back_inserter(numbers));
  }
  return numbers;
}

// A list may merge neighbouring axes, but [3][2] is not the shape [2, 3].
bool RowsFit(const std::vector<size_t>& extents, const TensorSpec& tensor) {
  std::set<uint64_t> strides = {1};
  uint64_t stride = IsComplex(tensor.type) ? 2 : 1;
  strides.insert(stride);
  for (size_t axis = tensor.shape.size(); axis-- > 0;) strides.insert(stride *= tensor.shape[axis]);
  uint64_t row = 1;
  for (size_t axis = extents.size(); axis-- > 1;) {
    if (!strides.contains(row *= extents[axis])) return false;
  }
  return true;
}

// Puts the file and key before the message of an error in `work`.
template <class Work>
auto Blaming(JsonReader& reader, const std::string& key, Work work) {
  try {
    return work();
  } catch (const std::runtime_error& error) {
    reader.Fail(key, std::string("cannot be used: ") + error.what());
  }
}

class ManifestReader {
 public:
  explicit ManifestReader(const fs::path& file) { manifest_.file = file; }

  Manifest Read() {
    const json document = ReadJsonFile(manifest_.file);
    JsonReader reader(document, manifest_.file);
    if (reader.Value("format") != 1) reader.Fail("format", "must be 1, the only one that this ascsim reads");
    ReadBuild(reader);
    manifest_.blocks = static_cast<uint32_t>(reader.Whole("blocks", 1, 65535));
    for (JsonReader& input : Items(reader, "inputs")) ReadArgument(input, false);
    manifest_.inputs = manifest_.arguments.size();
    for (JsonReader& output : Items(reader, "outputs")) ReadArgument(output, true);
    if (manifest_.arguments.size() > kMostArguments) reader.Fail("inputs", "and the outputs are more than 128");
    if (reader.Has("scalars")) ReadScalars(reader);
    if (reader.Has("workspace")) manifest_.workspaceBytes = reader.Whole("workspace", 0, uint64_t{1} << 36);
    if (reader.Has("tiling")) ReadTiling(reader.Object("tiling"));
    reader.RejectOtherKeys();
    RequireSafeSaves();
    return manifest_;
  }

 private:
  fs::path Resolved(JsonReader& reader, const std::string& key, const std::string& path) const {
    if (path.size() > PATH_MAX || path.find('\0') != std::string::npos) reader.Fail(key, "is not a path");
    return fs::absolute(manifest_.file).parent_path() / path;
  }

  fs::path Existing(JsonReader& reader, const std::string& key, const std::string& text, bool isFolder = false) {
    const fs::path path = Resolved(reader, key, text);
    std::error_code unreadable;
    if (!(isFolder ? fs::is_directory(path, unreadable) : fs::is_regular_file(path, unreadable))) {
      reader.Fail(key, fmt::format("names {}, which is not a {}", path.string(), isFolder ? "folder" : "file"));
    }
    return read_.emplace_back(fs::canonical(path));
  }

  std::vector<JsonReader> Items(JsonReader& reader, const std::string& key, const std::string& parent = "") const {
    const json& list = reader.Value(key);
    if (!list.is_array() || !std::all_of(list.begin(), list.end(), [](const json& item) { return item.is_object(); })) {
      reader.Fail(key, "must be a list of objects");
    }
    if (list.size() > kMostTensors) reader.Fail(key, "is past the limit of 4,096 tensors");
    std::vector<JsonReader> items;
    for (const json& item : list)
      items.emplace_back(item, manifest_.file, fmt::format("{}{}[{}].", parent, key, items.size()));
    return items;
  }

  static std::vector<std::string> OptionalTexts(JsonReader& reader, const std::string& key) {
    return reader.Has(key) ? reader.Texts(key) : std::vector<std::string>{};
  }

  void ReadBuild(JsonReader& reader) {
    manifest_.source = Existing(reader, "source", reader.Text("source"));
    manifest_.entry = CheckedName(reader, "entry", reader.Text("entry"), ":");
    if (reader.Has("chip")) manifest_.chip = reader.Text("chip");
    if (manifest_.chip.ends_with(".json")) manifest_.chip = Existing(reader, "chip", manifest_.chip);
    if (reader.Has("auto_sync")) manifest_.autoSync = reader.Flag("auto_sync");
    for (const std::string& folder : OptionalTexts(reader, "include")) {
      manifest_.includeDirs.push_back(Existing(reader, "include", folder, true));
    }
    manifest_.defines = OptionalTexts(reader, "defines");
    if (reader.Has("kernel_type")) {
      manifest_.kernelType = kTaskTypes[reader.Choose("kernel_type", reader.Text("kernel_type"), kTaskTypes)];
    }
    if (reader.Has("tiling_key")) manifest_.tilingKey = reader.Whole("tiling_key", 0, UINT64_MAX);

    const std::string key = "template_arguments";
    if (!reader.Has(key)) return;
    if (!reader.Value(key).is_array()) reader.Fail(key, "must be a list");
    for (const json& value : reader.Value(key)) {
      const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
      manifest_.templateArguments.push_back(CheckedName(reader, key, text, ":<>, -"));
    }
  }

  TensorContents ReadContents(JsonReader& reader, const std::string& key) {
    const json& value = reader.Value(key);
    if (value.is_string()) return Existing(reader, key, value);
    if (value.is_array()) return NumbersIn(reader, key, value);
    if (!value.is_object()) return NumberIn(reader, key, value);
    JsonReader random = reader.Object(key);
    SeededValues seeded{random.Whole("seed", 0, UINT64_MAX), random.Number("low", -kLargestNumber, kLargestNumber)};
    seeded.high = random.Number("high", seeded.low, kLargestNumber);
    random.RejectOtherKeys();
    return seeded;
  }

  static std::array<std::pair<const char*, const TensorContents*>, 2> ContentsOf(const TensorSpec& tensor) {
    return {{{"data", &tensor.data}, {"expect", &tensor.expected}}};
  }

  static std::vector<size_t> ReadShape(JsonReader& reader, const TensorSpec& tensor) {
    if (!reader.Has("shape")) {
      for (const auto& [key, contents] : ContentsOf(tensor)) {
        const auto* file = std::get_if<fs::path>(contents);
        if (file != nullptr && ExtensionOf(*file) == ".npy") {
          return Blaming(reader, key, [&] { return kernels::NpyReader(*file).Extents(); });
        }
      }
    }
    const json& shape = reader.Value("shape");
    const auto isExtent = [](const json& extent) {
      return extent.is_number() && extent >= 0 && extent <= kLargestExtent && extent == extent.get<uint64_t>();
    };
    if (!shape.is_array() || !std::all_of(shape.begin(), shape.end(), isExtent)) {
      reader.Fail("shape", "must be a list of whole numbers");
    }
    return shape;
  }

  TensorSpec ReadTensor(JsonReader& reader, TensorSpec tensor, bool isOutput) {
    if (!isOutput || reader.Has("data")) tensor.data = ReadContents(reader, "data");
    if (reader.Has("expect")) tensor.expected = ReadContents(reader, "expect");
    if (reader.Has("save")) tensor.save = Resolved(reader, "save", reader.Text("save"));
    tensor.shape = ReadShape(reader, tensor);
    double elements = 1;
    for (const size_t extent : tensor.shape) elements *= static_cast<double>(std::max<size_t>(extent, 1));
    if (elements > kMostElements || tensor.shape.size() > kMostAxes) {
      reader.Fail("shape", "is past the limit of 2^30 elements or 32 axes");
    }
    tensorBytes_ += tensor.Bytes();
    if (++tensors_ > kMostTensors || tensorBytes_ > kMostTensorBytes) {
      reader.Fail("shape", "takes the manifest past the limit of 4,096 tensors or 16 GiB");
    }

    for (const auto& [key, contents] : ContentsOf(tensor)) {
      Blaming(reader, key, [&] { CheckContents(tensor, *contents); });
      const std::vector<size_t> extents = reader.Has(key) ? ExtentsOf(reader.Value(key)) : std::vector<size_t>{};
      if (!RowsFit(extents, tensor)) {
        reader.Fail(key, fmt::format("is laid out as [{}], but the shape is [{}]", fmt::join(extents, ", "),
                                     fmt::join(tensor.shape, ", ")));
      }
    }
    if (!tensor.save.empty()) Blaming(reader, "save", [&] { CheckSave(tensor); });
    return tensor;
  }

  static DataType ReadType(JsonReader& reader) {
    std::vector<const char*> names;
    for (const DataTypeInfo& type : kDataTypes) names.push_back(type.name);
    const std::string name = reader.Text("dtype");
    if (name == "float32") return DataType::F32;
    if (name == "float16") return DataType::F16;
    return static_cast<DataType>(reader.Choose("dtype", name, names));
  }

  // Rounding once more than the reference does stays within these.
  static double DefaultTolerance(DataType type) {
    if (type == DataType::Bf16) return 8e-3;
    if (type == DataType::F16 || type == DataType::Complex32) return 1e-3;
    return type >= DataType::F32 ? 1e-5 : 0;
  }

  size_t ReadSameAs(JsonReader& reader, const OperatorArgument& output) const {
    const auto& all = manifest_.arguments;
    const auto input = std::ranges::find(all, reader.Text("same_as"), &OperatorArgument::name);
    if (input == all.end()) reader.Fail("same_as", "names no input");
    const auto matches = [](const TensorSpec& in, const TensorSpec& out) {
      return in.type == out.type && in.shape == out.shape && std::holds_alternative<std::monostate>(out.data);
    };
    if (input->isList != output.isList || !std::ranges::equal(input->tensors, output.tensors, matches)) {
      reader.Fail("same_as", "needs the input's dtype and shape, and no data of its own");
    }
    return static_cast<size_t>(input - all.begin());
  }

  void ReadArgument(JsonReader& reader, bool isOutput) {
    OperatorArgument argument{CheckedName(reader, "name", reader.Text("name")), ReadType(reader)};
    if (reader.Has("layout")) {
      argument.format = kTensorFormats[reader.Choose("layout", reader.Text("layout"), kTensorFormats)];
    }
    TensorSpec tensor{argument.name, argument.type};
    const auto tolerance = [&](const char* key) {
      return reader.Has(key) ? reader.Number(key, 0, kLargestNumber) : DefaultTolerance(argument.type);
    };
    tensor.relativeTolerance = tolerance("rtol");
    tensor.absoluteTolerance = tolerance("atol");

    argument.isList = reader.Has("list");
    if (argument.isList) {
      for (JsonReader& item : Items(reader, "list", argument.name + '.')) {
        tensor.name = fmt::format("{}[{}]", argument.name, argument.tensors.size());
        argument.tensors.push_back(ReadTensor(item, tensor, isOutput));
        item.RejectOtherKeys();
      }
    } else if (!reader.Has("absent") || !reader.Flag("absent")) {
      argument.tensors = {ReadTensor(reader, tensor, isOutput)};
    }
    if (isOutput && reader.Has("same_as")) argument.sameAs = ReadSameAs(reader, argument);
    reader.RejectOtherKeys();
    manifest_.arguments.push_back(argument);
  }

  static void ReadField(JsonReader& reader, const std::string& key, const std::string& path, const json& value,
                        std::vector<FieldValue>& fields) {
    if (value.is_object()) {
      for (const auto& item : value.items()) {
        const std::string member = (path.empty() ? "" : path + '.') + CheckedName(reader, key, item.key());
        ReadField(reader, key, member, item.value(), fields);
      }
    } else if (value.is_array() && !value.empty() && value[0].is_structured()) {
      for (size_t row = 0; row < value.size(); ++row) {
        ReadField(reader, key, fmt::format("{}[{}]", path, row), value[row], fields);
      }
    } else {
      if (fields.size() == kMostFields) reader.Fail(key, "is past the limit of 8,192 fields");
      fields.push_back({path, NumbersIn(reader, key + '.' + path, value), value.is_array()});
    }
  }

  void ReadTiling(JsonReader reader) {
    manifest_.tilingStruct = CheckedName(reader, "struct", reader.Text("struct"), ":<>, ");
    for (const std::string& header : OptionalTexts(reader, "headers")) {
      manifest_.tilingHeaders.push_back(Existing(reader, "headers", header));
    }
    reader.Object("fields");
    ReadField(reader, "fields", "", reader.Value("fields"), manifest_.tiling);
    reader.RejectOtherKeys();
  }

  void ReadScalars(JsonReader& reader) {
    manifest_.scalarNames = reader.Object("scalars").Keys();
    ReadField(reader, "scalars", "", reader.Value("scalars"), manifest_.scalars);
  }

  void RequireSafeSaves() {
    read_.push_back(fs::canonical(manifest_.file));
    for (const OperatorArgument& argument : manifest_.arguments) {
      for (const TensorSpec& tensor : argument.tensors) {
        if (tensor.save.empty()) continue;
        const fs::path path = fs::weakly_canonical(tensor.save);
        if (std::ranges::count(read_, path) > 0 || (ExtensionOf(path) != ".npy" && ExtensionOf(path) != ".bin")) {
          throw std::runtime_error(
              fmt::format("{}: cannot save {} as {}: it must be a .npy or .bin file that this run "
                          "does not otherwise use",
                          manifest_.file.string(), tensor.name, path.string()));
        }
        read_.push_back(path);
      }
    }
  }

  Manifest manifest_;
  std::vector<fs::path> read_;
  size_t tensors_ = 0;
  uint64_t tensorBytes_ = 0;
};

}  // namespace

uint64_t TensorSpec::Elements() const {
  return std::accumulate(shape.begin(), shape.end(), uint64_t{1}, std::multiplies<>());
}

std::string ExtensionOf(const fs::path& file) {
  std::string extension = file.extension();
  std::ranges::transform(extension, extension.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return extension;
}

Manifest ReadManifest(const fs::path& file) {
  try {
    return ManifestReader(file).Read();
  } catch (const std::bad_alloc&) {
    throw std::runtime_error(file.string() + ": it does not fit in memory; put long lists of values in .npy files");
  }
}

}  // namespace ascsim
