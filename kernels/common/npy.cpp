#include "npy.h"

#include <sys/stat.h>

#include <cerrno>
#include <cmath>
#include <cstdio>
#include <cstring>

#include "npy_file.h"
#include "options.h"

namespace kernels {
namespace {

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

Array NpyFolder::Load(const char* name, const Format& format, const Shape& shape) const try {
  const std::string pathText = PathOf(name);
  const char* path = pathText.c_str();
  NpyReader reader(pathText);
  if (reader.Type() != format.npyType) {
    Fail("%s has dtype '%s', but %s is needed, as '%s'", path, reader.Type().c_str(), format.name, format.npyType);
  }
  CheckShape(path, reader.Extents(), shape);

  Array array(format, reader.Extents());
  reader.ReadElements(array.bytes.data(), array.bytes.size());
  for (size_t i = 0, size = array.Size(); i < size; ++i) {
    if (std::isnan(array.Get(i))) Fail("element %zu of %s is not a finite %s", i, path, format.name);
  }
  return array;
} catch (const std::runtime_error& error) {
  Fail("%s", error.what());
}

void NpyFolder::Save(const char* name, const Array& array) const {
  if (array.IsEmpty()) return;
  const std::string start = NpyPreamble(array.format->npyType, array.shape);

  const std::string path = PathOf(name);
  mkdir(path_.c_str(), 0777);
  FILE* file = std::fopen(path.c_str(), "wbx");
  if (file == nullptr || std::fwrite(start.data(), start.size(), 1, file) != 1 ||
      std::fwrite(array.bytes.data(), array.bytes.size(), 1, file) != 1 || std::fclose(file) != 0) {
    Fail("cannot write %s: %s", path.c_str(), std::strerror(errno));
  }
}

}  // namespace kernels
