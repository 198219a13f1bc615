#include <cmath>

#include "../common/npy.h"
#include "problem.h"

namespace kernels::matmul {
namespace {

// Two codes to a byte, the first in the low half. Each row starts a new byte.
Array PackFp4(const Array& codes) {
  const size_t width = codes.shape.back();
  const size_t pitch = DivideUp(width, 2);
  Array packed(kInt8, {codes.Size() / width, pitch});
  for (size_t i = 0; i < codes.Size(); ++i) {
    packed.bytes[i / width * pitch + i % width / 2] |= codes.bytes[i] << (i % width % 2 * 4);
  }
  return packed;
}

// The cube takes MX scales in pairs.
Array PadToPairs(const Array& scales) {
  const size_t width = scales.shape.back();
  const size_t pitch = RoundUp(width, 2);
  Array padded(kE8M0, {scales.Size() / width, pitch});
  for (size_t i = 0; i < scales.Size(); ++i) padded.bytes[i / width * pitch + i % width] = scales.bytes[i];
  return padded;
}

// Half a unit in the last place, with room for fp32's error in the sums and for the prologue's rounding to fp16.
Tolerance ToleranceOf(const Plan& plan) {
  const double ofLargest = plan.tiling.dequantiseB ? 2e-3 : 2e-5;
  switch (plan.tiling.output) {
    case Output::Int32: return {0, 0, 0};
    // Quantising goes through fp16, whose values below 128 are at most 1/16 apart.
    case Output::Int8: return {0, 4 * ofLargest, 0.5 + 0x1p-5};
    default: return {std::ldexp(0.5, -plan.OutputFormat().mantissaBits), ofLargest, 0x1p-24};
  }
}

int Run(const Options& options) {
  Device device;
  const Plan plan = MakePlan(options, device);
  const Shape shape = {plan.tiling.m, plan.OutputColumns()};
  const size_t outputBytes = CountElements(shape) * plan.tiling.outputBytes;
  const Problem problem = MakeProblem(options, plan);
  plan.Print();

  const bool isFp4 = plan.tiling.inputBits == 4;
  Buffers<uint8_t*> buffers{};
  buffers.a = device.Upload(isFp4 ? PackFp4(problem.a) : problem.a);
  buffers.b = device.Upload(isFp4 ? PackFp4(problem.b) : problem.b);
  buffers.aScale = plan.IsMx() ? device.Upload(PadToPairs(problem.aScale)) : nullptr;
  buffers.bScale = device.Upload(plan.IsMx() ? PadToPairs(problem.bScale) : problem.bScale);
  buffers.groupEnds = device.Upload(plan.groupEnds);
  buffers.rowScale = device.Upload(problem.rowScale);
  buffers.columnScale = device.Upload(problem.columnScale);
  buffers.bias = device.Upload(problem.bias);
  buffers.residual = device.Upload(problem.residual);
  buffers.workspace = device.Allocate(plan.WorkspaceBytes());
  buffers.c = device.Allocate(outputBytes);
  Launch(device.stream, buffers, plan.tiling);
  const Array c = device.Download(buffers.c, plan.OutputFormat(), shape);

  if (options.Has("save")) NpyFolder(options.Text("save")).Save("c", c);
  return Verdict(Compare("c", c, ComputeReference(problem, plan), ToleranceOf(plan)));
}

}  // namespace
}  // namespace kernels::matmul

int main(int argc, char** argv) {
  const char* summary = "C = epilogue(A B) on cube and vector cores, checked against a double-precision reference.";
  return kernels::matmul::Run(kernels::Options(summary, kernels::matmul::kOptions, argc, argv));
}
