#include "traces/listeners/recorder.h"

#include "traces/listeners/core_rows.h"

namespace ascsim {

Recorder::Recorder(Locator& locator, const Detail& detail, Hooks hooks)
    : locator_(locator),
      detail_(detail),

      hooks_(std::move(hooks)),
      source_(locator, hooks_.unitCost),
      buffers_(locator) {}

void Recorder::OnLaunchBegin(const LaunchInfo& launch) {
  recording_ = {.launch = {.kernel = launch.kernel, .blocks = launch.blocks}};
  if (hooks_.onBegin) hooks_.onBegin(launch);
  info_ = launch;
  if (detail_.source) entries_.Begin(launch);
  if (detail_.buffers) buffers_.Begin(launch);
  if (detail_.criticalPath) criticalPath_.Begin(launch);
}

void Recorder::OnInstruction(const InstructionEvent& event) {
  if (detail_.source) {
    source_.Add(event);
    entries_.Add(event);
  }
  if (detail_.buffers) buffers_.Add(event);
  if (detail_.criticalPath) criticalPath_.Add(event);
}

void Recorder::OnRegion(const RegionEvent& event) {
  if (detail_.source) entries_.Add(event, info_.meter->cores[event.core].tally.counts);
}

void Recorder::OnBuffer(const BufferEvent& event) {
  if (detail_.buffers) buffers_.Add(event);
}

void Recorder::OnProgress(Cycle now) {
  if (hooks_.onProgress) hooks_.onProgress(now);
}

void Recorder::OnFinding(const Finding& finding) {
  recording_.findings.push_back(locator_.Resolve(finding));
  recording_.findings.back().kernel = recording_.launch.kernel;
}

void Recorder::OnLaunchEnd(const LaunchResult& result) {
  LaunchRecord& launch = recording_.launch;
  // When a launch is cut short, some pipes have run ahead of the cycle at which it stopped.
  launch.cycles = result.cycles;
  for (const Meter::Core& core : info_.meter->cores) launch.cycles = std::max(launch.cycles, core.end);
  launch.timeUs = result.durationUs;
  launch.setupCycles = result.setupCycles;
  launch.completed = result.completed;
  AddCoreRows(info_.cores, *info_.meter, detail_.cores, launch);

  if (detail_.criticalPath) {
    CriticalPath::Result path = criticalPath_.Finish(launch.cycles);
    launch.criticalByPipe = path.byPipe;
    recording_.criticalSpans = std::move(path.spans);
    if (detail_.source) {
      for (const auto& [place, cycles] : path.byPlace) source_.AddCritical(place, cycles);
    }
  }
  if (detail_.source) {
    launch.regions = entries_.Finish();
    source_.Finish(launch);
  }
  if (detail_.buffers) buffers_.Finish(launch);
  hooks_.onRecorded(recording_);
}

}  // namespace ascsim
