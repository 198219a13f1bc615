#include "tools/sweep/journal.h"

#include <fmt/format.h>

#include <cstring>

#include "traces/json/archive.h"

namespace ascsim::sweep {
namespace {

std::string JournalName(const std::optional<Shard>& shard) {
  return shard ? fmt::format("shard-{}-of-{}.journal", shard->number, shard->count) : "sweep.journal";
}

// A point that finished, or that was given more time, says more than one that timed out.
bool Supersedes(const Result& result, const Result& other) {
  return other.timedOutAfter != 0 && (result.timedOutAfter == 0 || result.timedOutAfter > other.timedOutAfter);
}

}  // namespace

Results ReadJournals(const std::filesystem::path& folder) {
  Results results;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder)) {
    if (file.extension() != ".journal") continue;
    std::ifstream in(file);
    if (!in) throw std::runtime_error(fmt::format("cannot read {}: {}", file.string(), std::strerror(errno)));
    for (std::string line; std::getline(in, line);) {
      const Json entry = Json::parse(line, nullptr, /*allow_exceptions=*/false);
      if (entry.is_discarded()) continue;
      std::string key;
      Result result;
      try {
        JsonLoader loader(entry);
        loader("key", key);
        Fields(loader, result);
      } catch (const std::runtime_error& error) {
        throw std::runtime_error(fmt::format("{} is not a sweep's journal: {}", file.string(), error.what()));
      }
      Result& kept = results.try_emplace(key, result).first->second;
      if (Supersedes(result, kept)) kept = result;
    }
  }
  return results;
}

Journal::Journal(const Request& request)
    : path_(request.folder / JournalName(request.shard)),
      lock_(request.folder / "points" / (JournalName(request.shard) + ".lock"), false),
      out_(path_, std::ios::app) {
  if (!out_) throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
  if (!lock_.IsHeld())
    throw std::runtime_error("another sweep is writing " + path_.string() + "; choose another --out");
  if (std::filesystem::file_size(path_) > 0) out_ << '\n';  // Its last line may have been cut short.
}

void Journal::Add(const std::string& key, const Result& result) {
  Json entry = JsonWriter::Encode(result);
  entry["key"] = key;
  out_ << Dump(entry) << '\n' << std::flush;
  if (!out_) throw std::runtime_error(fmt::format("cannot write {}: {}", path_.string(), std::strerror(errno)));
}

}  // namespace ascsim::sweep
