#include "problem.h"

#include <cmath>

namespace kernels::gdr {
namespace {

constexpr uint32_t kMostTokens = 1 << 20;
// Together these keep the gap between a head's rows within a DMA's 16-bit field.
constexpr uint32_t kMostHeads = 1024;
constexpr uint32_t kMostColumns = 1024;

// Models normalise q and k, and that is what keeps the recurrence stable.
Array UnitRows(Random& random, const Shape& shape) {
  Array array(kFloat16, shape);
  std::vector<double> row(shape.back());
  for (size_t first = 0; first < array.Size(); first += row.size()) {
    double squares = 0;
    for (double& value : row) {
      value = random.Uniform(-1, 1);
      squares += value * value;
    }
    for (size_t i = 0; i < row.size(); ++i) array.Set(first + i, row[i] / std::sqrt(squares));
  }
  return array;
}

Problem Generate(const Options& options) {
  options.Exclude("lengths", {"tokens"});
  options.Exclude("no-g", {"decay"});
  const std::vector<uint32_t> lengths = options.Has("lengths") ? options.Integers("lengths", 1, kMostTokens)
                                                               : std::vector{options.Integer("tokens", 1, kMostTokens)};
  const size_t heads = options.Integer("heads", 1, kMostHeads);
  const size_t keyHeads = options.Has("key-heads") ? options.Integer("key-heads", 1, kMostHeads) : heads;
  const size_t dk = options.Integer("dk", 1, kMostColumns);
  const size_t dv = options.Integer("dv", 1, kMostColumns);
  Random random(options.Integer("seed", 0, UINT32_MAX));

  Problem problem;
  problem.lengths = Array(kInt32, {lengths.size()});
  size_t tokens = 0;
  for (size_t i = 0; i < lengths.size(); ++i) {
    problem.lengths.Set(i, lengths[i]);
    tokens += lengths[i];
  }
  problem.q = UnitRows(random, {tokens, keyHeads, dk});
  problem.k = UnitRows(random, {tokens, keyHeads, dk});
  problem.v = random.Uniform(kFloat16, {tokens, heads, dv}, -1, 1);
  problem.beta = random.Uniform(kFloat16, {tokens, heads}, 0, 1);
  problem.state = random.Uniform(kFloat16, {lengths.size(), heads, dv, dk}, -0.5, 0.5);
  if (options.Real("decay") < 0) Fail("--decay cannot be negative");
  if (!options.Has("no-g")) problem.g = random.Uniform(kFloat32, {tokens, heads}, -options.Real("decay"), 0);
  return problem;
}

Problem Load(const Options& options) {
  options.Exclude("load", {"tokens", "lengths", "heads", "key-heads", "dk", "dv", "decay", "seed"});
  const NpyFolder folder(options.Text("load"));
  Problem problem;
  problem.q = folder.Load("q", kFloat16, {0, 0, 0});
  problem.k = folder.Load("k", kFloat16, problem.q.shape);
  const size_t tokens = problem.q.shape[0];
  problem.v = folder.Load("v", kFloat16, {tokens, 0, 0});
  const size_t heads = problem.ValueHeads();
  problem.beta = folder.Load("beta", kFloat16, {tokens, heads});
  if (folder.Has("g") && !options.Has("no-g")) problem.g = folder.Load("g", kFloat32, {tokens, heads});
  problem.lengths = folder.Load("lengths", kInt32, {0});
  problem.state = folder.Load("state", kFloat16, {problem.lengths.Size(), heads, problem.Dv(), problem.Dk()});

  if (heads > kMostHeads || problem.Dk() > kMostColumns || problem.Dv() > kMostColumns) {
    Fail("the limits are %u heads, and %u for Dk and Dv", kMostHeads, kMostColumns);
  }
  double total = 0;
  for (const double length : problem.lengths.Values()) {
    if (length < 1) Fail("lengths.npy holds %.0f, but a sequence needs at least one token", length);
    total += length;
  }
  if (total != static_cast<double>(tokens)) Fail("lengths.npy sums to %.0f, but q.npy has %zu tokens", total, tokens);
  for (const double gate : problem.g.Values()) {
    if (gate > 0) Fail("g.npy holds %g, but g is the logarithm of a decay and cannot be above 0", gate);
  }
  return problem;
}

}  // namespace

std::vector<uint32_t> Problem::FirstTokens() const {
  std::vector<uint32_t> firsts = {0};
  for (const double length : lengths.Values()) firsts.push_back(firsts.back() + static_cast<uint32_t>(length));
  return firsts;
}

Problem MakeProblem(const Options& options) {
  Problem problem = options.Has("load") ? Load(options) : Generate(options);
  if (problem.ValueHeads() % problem.KeyHeads() != 0) {
    Fail("%u value heads are not a multiple of %u key heads", problem.ValueHeads(), problem.KeyHeads());
  }
  problem.scale = static_cast<float>(options.Has("scale") ? options.Real("scale") : 1 / std::sqrt(problem.Dk()));
  return problem;
}

void SaveInputs(const Problem& problem, const NpyFolder& folder) {
  folder.Save("q", problem.q);
  folder.Save("k", problem.k);
  folder.Save("v", problem.v);
  folder.Save("beta", problem.beta);
  folder.Save("g", problem.g);
  folder.Save("state", problem.state);
  folder.Save("lengths", problem.lengths);
}

Expected ComputeReference(const Problem& problem) {
  const size_t heads = problem.ValueHeads();
  const size_t dk = problem.Dk();
  const size_t dv = problem.Dv();
  const std::vector<uint32_t> firstTokens = problem.FirstTokens();
  const std::vector<double> queries = problem.q.Values();
  const std::vector<double> keys = problem.k.Values();
  Expected expected{std::vector<double>(problem.v.Size()), problem.state.Values()};

  for (size_t pair = 0; pair < problem.lengths.Size() * heads; ++pair) {
    for (size_t token = firstTokens[pair / heads]; token < firstTokens[pair / heads + 1]; ++token) {
      const size_t row = token * heads + pair % heads;
      const double* q = &queries[row / (heads / problem.KeyHeads()) * dk];
      const double* k = &keys[row / (heads / problem.KeyHeads()) * dk];
      const double decay = problem.g.IsEmpty() ? 1 : std::exp(problem.g.Get(row));
      const double beta = problem.beta.Get(row);
      for (size_t column = 0; column < dv; ++column) {
        double* s = &expected.finalState[(pair * dv + column) * dk];
        double recalled = 0;
        for (size_t d = 0; d < dk; ++d) recalled += k[d] * decay * s[d];
        const double correction = beta * (problem.v.Get(row * dv + column) - recalled);
        double out = 0;
        for (size_t d = 0; d < dk; ++d) {
          s[d] = decay * s[d] + k[d] * correction;
          out += q[d] * s[d];
        }
        expected.out[row * dv + column] = problem.scale * out;
      }
    }
  }
  return expected;
}

}  // namespace kernels::gdr
