#include "isa/cube/load_image.h"

#include <array>
#include <cstring>

#include "isa/cube/fill.h"
#include "isa/machine.h"
#include "isa/numbers/float_format.h"
#include "isa/plan.h"

namespace ascsim::cube {
namespace {

using enum ImageFormat;

const Opcode kLoadImage("LoadImageToLocal", "dma");

int64_t SourcePixelBytes(ImageFormat format) { return format == XRGB8888_U8 ? 4 : format == RGB888_U8 ? 3 : 1; }
uint64_t PixelBytes(const ImageSource& source) {
  return source.channelMode == 0 ? kBlockBytes : BytesOf(source.type, 4);
}
uint32_t Rows(const LoadImage& load) { return load.source.singleLine ? 1 : load.height; }

Operand PixelAt(const LoadImage& load, int64_t x, int64_t y) {
  return load.source.pixels + ((load.y + y) * load.sourceWidth + load.x + x) * SourcePixelBytes(load.source.format);
}

// Four pixels share one pair.
Operand ChromaAt(const LoadImage& load, int64_t x, int64_t y) {
  return load.source.chroma + ((load.y + y) / 2 * load.sourceWidth + (load.x + x) / 2 * 2);
}

// The coordinate inside [0, size) that a coordinate of the border copies.
int64_t Inside(int64_t at, int64_t size, uint32_t border) {
  if (at >= 0 && at < size) return at;
  if (border == ImageSource::kMirroredBlock) return at < 0 ? -1 - at : 2 * size - 1 - at;
  return std::clamp<int64_t>(at, 0, size - 1);
}

std::array<uint8_t, 3> ReadPixel(const LoadImage& load, const Machine& machine, int64_t x, int64_t y) {
  const ImageSource& source = load.source;
  const auto* pixel = machine.At<uint8_t>(PixelAt(load, x, y));
  if (source.format == YUV400_U8) return {pixel[0]};
  if (source.format == YUV420SP_U8) {
    const auto* pair = machine.At<uint8_t>(ChromaAt(load, x, y));
    return {pixel[0], pair[source.swapsUAndV ? 1 : 0], pair[source.swapsUAndV ? 0 : 1]};
  }
  if (source.format == XRGB8888_U8 && source.dropsFirstChannel) ++pixel;
  return {pixel[source.swapsRedAndBlue ? 2 : 0], pixel[1], pixel[source.swapsRedAndBlue ? 0 : 2]};
}

uint64_t Normalized(const ImageSource& source, size_t channel, uint8_t value) {
  if (source.type == DataType::U8) return value;
  const auto centred = static_cast<float>(value - source.means[channel]);
  if (source.type == DataType::I8) return static_cast<uint8_t>(static_cast<int>(std::clamp(centred, -128.0F, 127.0F)));
  return FromFloat(DataType::F16, (centred - source.minimums[channel]) * source.scales[channel]);
}

}  // namespace

void LoadImage::Describe(Plan& plan) const {
  const uint32_t rows = Rows(*this);
  const Shape written = {PixelBytes(source) * (left + width + right) * (top + rows + bottom)};
  const int64_t pixelBytes = SourcePixelBytes(source.format);
  plan.Transfer(kLoadImage, dstType, Space::Gm, SpaceOf(dst.address), written.bytes, rows);
  if (source.pixels.address == 0) return plan.Report(FindingKind::BadParameter, "SetAippFunctions was not called");
  if (dstType != source.type || (dstType != DataType::F16 && dstType != DataType::I8 && dstType != DataType::U8)) {
    return plan.Report(FindingKind::BadParameter,
                       "dst is {} and SetAippFunctions was given {}, but both must be one of half, int8 and uint8",
                       NameOf(dstType), NameOf(source.type));
  }
  if (source.border == ImageSource::kBlock) return plan.Unsupported("AIPP paddingMode 2 is not simulated");
  plan.RequireSpace("dst", dst, plan.arch == Arch::V3510 ? Space::Ub : Space::L1);
  plan.RequireAligned("dst", dst, kBlockBytes);
  plan.RequireRange("horizSize", width, 2, 4095);
  if (!source.singleLine) plan.RequireRange("vertSize", height, 2, 4095);
  plan.RequireRange("srcHorizSize", sourceWidth, 2, 4095);
  plan.RequireRange("paddingMode", source.border, 0, ImageSource::kMirroredBlock);
  plan.RequireRange("cPaddingMode", source.channelMode, 0, 1);
  const bool mirrors = source.border == ImageSource::kMirroredBlock;
  plan.RequireRange("leftPadSize or rightPadSize", std::max(left, right), 0, mirrors ? std::min<int>(width, 32) : 32);
  plan.RequireRange("topPadSize or botPadSize", std::max(top, bottom), 0,
                    source.border == ImageSource::kConstant ? 0
                    : mirrors                               ? std::min(rows, 32U)
                                                            : 32);
  const bool subsampled = source.format == YUV420SP_U8;
  if ((x | (subsampled ? y | sourceWidth : 0)) % 2 != 0) {
    plan.Report(FindingKind::BadParameter,
                "horizStartPos must be even, and for YUV420SP vertStartPos and srcHorizSize too");
  }
  if (subsampled) {
    if (source.chroma.address == 0) return plan.Report(FindingKind::BadParameter, "a YUV420SP image needs src1");
    plan.Read("src1", ChromaAt(*this, 0, 0), {RoundUp(width, 2), {(rows + 1) / 2, sourceWidth}});
  }
  plan.Read("src0", PixelAt(*this, 0, 0),
            {static_cast<uint64_t>(width * pixelBytes), {rows, sourceWidth * pixelBytes}});
  plan.Write("dst", dst, written);
}

void LoadImage::Execute(Machine& machine) const {
  const int64_t rows = Rows(*this);
  const size_t element = BytesOf(source.type);
  const size_t channels = source.format == YUV400_U8 ? 1 : 3;
  std::byte* to = machine.At(dst);
  for (int64_t row = -top; row < rows + bottom; ++row) {
    for (int64_t column = -left; column < width + right; ++column, to += PixelBytes(source)) {
      FillWith(source.type, source.channelValue, to, PixelBytes(source));
      const bool constant = source.border == ImageSource::kConstant && (column < 0 || column >= width);
      const auto pixel =
          ReadPixel(*this, machine, Inside(column, width, source.border), Inside(row, rows, source.border));
      for (size_t channel = 0; channel < (constant ? 4 : channels); ++channel) {
        const uint64_t value = constant ? source.borderValues[channel] : Normalized(source, channel, pixel[channel]);
        std::memcpy(to + channel * element, &value, element);
      }
    }
  }
}

const Family LoadImage::kFamily = SelfContainedFamilyOf<LoadImage>();

}  // namespace ascsim::cube
